// Bodies that leave the container, or fall out of a level that has none.
#include <fmt/core.h>

#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/overlap/convex.hpp"
#include "scenarios/support/disjoint_sets.hpp"

namespace physbench {
namespace {

constexpr double kFarBelow = 2;  // m

/// By id, whether a run of joints ties the body to the world, or to one that is not dynamic.
std::vector<bool> tethered_bodies(const World& world) {
  DisjointSets sets(world.bodies.size());
  for (const Joint& joint : world.joints) sets.join(joint.a, joint.b);
  std::vector<bool> tethered(world.bodies.size());
  for (const Joint& joint : world.joints) {
    const bool grounded = joint.kind == JointKind::Pulley || joint.kind == JointKind::Target;
    for (const BodyId id : {joint.a, joint.b}) {
      if (grounded || world.bodies[id].type != BodyType::Dynamic) tethered[sets.root(id)] = true;
    }
  }
  for (BodyId id = 0; id < tethered.size(); ++id) tethered[id] = tethered[sets.root(id)];
  return tethered;
}

class EscapeJudge : public Judge {
 public:
  EscapeJudge(const Scene& scene, const Evidence& evidence)
      : evidence_(evidence),
        bounds_(scene.world.bounds),
        down_(down_of(scene.world)),
        tethered_(tethered_bodies(scene.world)) {
    double lowest = -kInfinity;
    for (const Body& body : scene.world.bodies) {
      if (body.type == BodyType::Dynamic || !is_solid(body)) continue;
      lowest = std::max(lowest, support(body, initial_state(body), down_));
    }
    if (lowest > -kInfinity) abyss_ = lowest + kFarBelow;
  }

  void observe(const Moment& moment, FrameMarks& marks) override {
    history_.resize(moment.bodies.size(), History::NeverInside);
    for (const BodyId id : evidence_.dynamics()) {
      History& history = history_[id];
      if (is_inside(id, evidence_[id].center)) {
        if (history == History::NeverInside) history = History::Inside;
        continue;
      }
      if (history == History::NeverInside) continue;
      marks.escaped.push_back(id);
      if (history == History::Escaped) continue;
      history = History::Escaped;
      if (escaped_.value == 0) escaped_ = {0, moment.step, id};
      ++escaped_.value;
    }
  }

  Measurements conclude(const Moment& /*last*/) override { return {{"escaped", escaped_}}; }

  void remark(const Moment& last, std::vector<std::string>& remarks) const override {
    if (bounds_ || escaped_.value == 0) return;
    remarks.push_back(fmt::format(
        "{} falls off the level at step {}{}", last.bodies[*escaped_.body].label.name,
        *escaped_.step,
        escaped_.value > 1 ? fmt::format(", and {} more after it", escaped_.value - 1) : ""));
  }

 private:
  enum class History : char { NeverInside, Inside, Escaped };

  bool is_inside(BodyId id, Vec2 center) const {
    if (bounds_) return contains(*bounds_, center);
    return dot(center, down_) <= abyss_ || (id < tethered_.size() && tethered_[id]);
  }

  const Evidence& evidence_;
  std::optional<Bounds> bounds_;
  Vec2 down_;
  std::vector<bool> tethered_;
  double abyss_ = kInfinity;  ///< Along `down_`.
  std::vector<History> history_;
  Measurement escaped_;
};

}  // namespace

JudgeKind escaped_judge() {
  return {.metrics = {{"escaped", "escaped", "",
                       "Bodies that ever left the container or, without one, fell 2 m below all "
                       "scenery."}},
          .seat = seat<EscapeJudge>};
}

}  // namespace physbench
