// An engine's speed limit shows as a body in free flight that slows down and keeps its heading.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/joint_errors.hpp"
#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/overlap/convex.hpp"

namespace physbench {
namespace {

constexpr double kLowestCap = 1;       // m/s
constexpr double kLeastCut = 0.01;     // Of the speed.
constexpr double kMostTurn = 0.01;     // rad
constexpr double kContactRange = 0.1;  // m: engines act on contacts before they close.

/// All that the body may have touched in the last step, whether or not it was stopped.
Box swept_box(const Moment& moment, const BodyState& state) {
  const Body& body = moment.bodies[state.id].body;
  const BodyState* found = find_body(moment.previous, state.id);
  const BodyState& before = found != nullptr ? *found : state;
  BodyState unhindered = before;
  unhindered.position += moment.dt * before.velocity;
  Box box;
  for (const BodyState& at : {before, unhindered, state}) {
    box.grow({-support(body, at, {-1, 0}), -support(body, at, {0, -1})}, kContactRange);
    box.grow({support(body, at, {1, 0}), support(body, at, {0, 1})}, kContactRange);
  }
  return box;
}

bool flew_free(const Moment& moment, const BodyState& state) {
  const Box path = swept_box(moment, state);
  return std::none_of(moment.frame.begin(), moment.frame.end(), [&](const BodyState& other) {
    return other.id != state.id && path.meets(swept_box(moment, other));
  });
}

class SpeedCapJudge : public Judge {
 public:
  SpeedCapJudge(const Scene& scene, const Evidence& evidence)
      : world_(scene.world), evidence_(evidence), untouched_start_(scene.settling.steps == 0) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    if (cap_ || moment.step == 0) return;
    // A capped body is as fast as any, so only the fastest is suspected.
    const BodyState* fastest = nullptr;
    double most = kLowestCap * kLowestCap;
    for (const BodyState& state : moment.frame) {
      if (!evidence_.is_dynamic(state.id)) continue;
      if (const double squared = dot(state.velocity, state.velocity); squared > most) {
        most = squared;
        fastest = &state;
      }
    }
    if (fastest != nullptr && was_cut(moment, *fastest) && flew_free(moment, *fastest)) {
      cap_ = {std::sqrt(most), moment.step, fastest->id};
    }
  }

  Measurements conclude(const Moment& /*last*/) override {
    if (!cap_) return {{"speed_capped", {0}}};
    Measurement capped{1, cap_->step, cap_->body};
    capped.detail = fmt::format("its speed was cut to {:.0f} m/s", cap_->value);
    return {{"speed_capped", capped}, {"speed_cap", *cap_}};
  }

 private:
  bool was_cut(const Moment& moment, const BodyState& state) const {
    const Body& body = moment.bodies[state.id].body;
    const BodyState* before = find_body(moment.previous, state.id);
    const auto holds_it = [&](const LabeledJoint& each) {
      return (each.joint.a == state.id || each.joint.b == state.id) && acted(moment, each);
    };
    if (before == nullptr || std::ranges::any_of(moment.joints, holds_it)) return false;
    // The scene's own figure, in case the engine caps a body as it creates it.
    Vec2 free = moment.step == 1 && untouched_start_ ? body.velocity : before->velocity;
    for (const Command& command : moment.commands) {
      if (command.kind == CommandKind::Remove) return false;  // It may have been in the way.
      if (command.body != state.id) continue;
      if (command.kind == CommandKind::SetVelocity) free = command.linear;
      if (command.kind == CommandKind::Impulse) free += command.linear / body.mass;
      if (command.kind == CommandKind::Force) free += moment.dt / body.mass * command.linear;
      if (command.kind == CommandKind::SetPose || command.kind == CommandKind::SetType)
        return false;
    }
    // Integrators differ in when gravity and drag act, so allow for the whole of both.
    const double pull = moment.dt * length(acceleration_of(world_, body, center_of(body, state)));
    const double slowest =
        (length(free) - pull) * (1 - kLeastCut - body.linear_damping * moment.dt);
    const double speed = length(state.velocity);
    return speed < slowest && dot(free, state.velocity) > 0 &&
           std::abs(cross(free, state.velocity)) <= (kMostTurn * length(free) + pull) * speed;
  }

  const World& world_;
  const Evidence& evidence_;
  bool untouched_start_;
  std::optional<Measurement> cap_;
};

}  // namespace

JudgeKind speed_cap_judge() {
  return {.metrics = {{"speed_capped", "speed capped", "",
                       "1 if the engine cut the speed of a body in free flight, else 0."},
                      {"speed_cap", "speed cap", "m/s",
                       "The speed that it was cut to; absent if it was not.", Worse::Lower, 0.5}},
          .seat = seat<SpeedCapJudge>};
}

}  // namespace physbench
