// Whether bodies with nothing to hold them fall, so that doing nothing passes no user's scene.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/overlap/overlap_finder.hpp"

namespace physbench {
namespace {

constexpr double kClearance = 0.05;  // m around a free body: well beyond any engine's skin.
constexpr double kFall = 0.02;       // m

class FallJudge : public Judge {
 public:
  explicit FallJudge(const Scene& scene) : world_(scene.world) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    if (moment.step == 0) find_free_bodies(moment);
    std::erase_if(waiting_, [&](Candidate& candidate) {
      const BodyState* state = find_body(moment.frame, candidate.id);
      if (state == nullptr || was_commanded(moment, candidate.id)) return true;
      const double depth = dot(center_of(moment.bodies[candidate.id].body, *state), candidate.down);
      candidate.top = std::min(candidate.top, depth);
      if (depth - candidate.top < kFall) return false;
      ++fallen_;
      return true;
    });
  }

  Measurements conclude(const Moment& last) override {
    std::erase_if(waiting_, [&](const Candidate& candidate) { return candidate.due > last.time; });
    if (waiting_.empty()) return {{"fall_share", {1}}};
    const double share = fallen_ / (fallen_ + static_cast<double>(waiting_.size()));
    return {{"fall_share", {share, last.step, waiting_.front().id}}};
  }

 private:
  struct Candidate {
    BodyId id = 0;
    Vec2 down;
    double top = 0;  ///< Its highest place so far, along `down`.
    double due = 0;  ///< The time by which a free flight has fallen well beyond kFall.
  };

  void find_free_bodies(const Moment& start) {
    if (world_.gravity == Vec2{} || world_.central_force) return;
    std::vector<bool> held(start.bodies.size());
    for (const Joint& joint : world_.joints) held[joint.a] = held[joint.b] = true;
    OverlapFinder finder;
    for (const Overlap& near : finder.find(start, kClearance)) held[near.a] = held[near.b] = true;
    if (finder.crowded()) return;
    for_each_dynamic(start, [&](const Body& body, const BodyState& state) {
      const Vec2 gravity = body.gravity_scale * world_.gravity;
      const double g = length(gravity);
      if (held[state.id] || !body.awake || g == 0) return;
      const Vec2 down = gravity / g;
      const double rise_time = std::max(0.0, -dot(state.velocity, down)) / g;
      const double fall_time = std::sqrt(2 * kClearance / g) + kClearance * body.linear_damping / g;
      waiting_.push_back({state.id, down, dot(center_of(body, state), down),
                          rise_time + fall_time + 2 * world_.dt});
    });
  }

  const World& world_;
  std::vector<Candidate> waiting_;
  double fallen_ = 0;
};

}  // namespace

JudgeKind fall_judge() {
  return {.metrics = {{"fall_share", "free bodies that fell", "share",
                       "Of the bodies that start in mid-air, those that fall; 1 if there are none.",
                       Worse::Lower, 0.01}},
          .seat = seat<FallJudge>};
}

}  // namespace physbench
