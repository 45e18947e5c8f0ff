// Nothing jumps: a body goes only as far as some speed explains.
#include <fmt/core.h>

#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/joint_errors.hpp"
#include "benchmarks/judges/judge.hpp"

namespace physbench {
namespace {

constexpr double kFlightShare = 0.02;  // Of the way flown, for an engine's rounding.
constexpr double kLeastJump = 0.01;    // Of a body's span. Less is not worth tracing.

class JumpJudge : public Judge {
 public:
  JumpJudge(const Scene& /*scene*/, const Evidence& evidence) : evidence_(evidence) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    if (moment.step == 0) return;
    flights_.resize(moment.bodies.size());
    pushes_.clear();
    for (const BodyId id : evidence_.dynamics()) {
      const Trace& trace = evidence_[id];
      if (trace.touched || trace.group >= 0 || trace.placed) {
        flights_[id] = {};
        judge_pushed(moment, trace);
      } else {
        judge_flight(moment, trace);
      }
    }
  }

  Measurements conclude(const Moment& /*last*/) override { return {{"jump", jump_}}; }

 private:
  struct Flight {
    Vec2 drift;
    double slack = 0;
  };

  void offer(const Moment& moment, const Trace& trace, double meters, const char* what) {
    if (meters <= std::max(jump_.value, kLeastJump) * trace.span()) return;
    jump_.offer({.value = meters / trace.span(),
                 .step = moment.step,
                 .body = trace.now.id,
                 .detail = fmt::format("it {} {:.3g} m", what, meters)});
  }

  // With nothing near, its velocity tells its way exactly, so small errors add up.
  void judge_flight(const Moment& moment, const Trace& trace) {
    Flight& flight = flights_[trace.now.id];
    const Vec2 way = trace.center - trace.launch_center;
    const Vec2 from = trace.launch.velocity;
    const Vec2 to = trace.now.velocity;
    flight.drift += way - moment.dt / 2 * (from + to);
    // Integrators take anything from the first velocity to the last. A force, which counts as an
    // impulse at the start, may really have been spread over the step.
    const BodyState* before = find_body(moment.previous, trace.now.id);
    const double pushed = before != nullptr ? length(from - before->velocity) : 0;
    flight.slack += moment.dt * (length(to - from) / 2 + pushed) + kFlightShare * length(way);
    offer(moment, trace, length(flight.drift) - flight.slack,
          "strayed from its velocity's path by");
  }

  void judge_pushed(const Moment& moment, const Trace& trace) {
    const Vec2 way = trace.center - trace.launch_center;
    const double least = std::max(jump_.value, kLeastJump) * trace.span();
    const double swing = trace.round || trace.placed
                             ? 0
                             : std::abs(trace.now.angle - trace.launch.angle) * trace.reach;
    if (dot(way, way) <= least * least && swing <= least) return;
    const double moved = std::max(length(way), std::min(swing, 2 * trace.reach));
    const double own = moment.dt * trace.pace() + trace.launch_overlap + Evidence::kContactRange;
    if (moved - own <= least || moment.time < trace.mending_until || evidence_.finder().crowded()) {
      return;
    }
    if (pushes_.empty()) find_pushes(moment);
    offer(moment, trace, moved - own - pushes_[trace.now.id], "jumped");
  }

  // How far its neighbors can have moved each body. One that is struck may reach twice the speed
  // of what strikes it, and be stopped again within the step.
  void find_pushes(const Moment& moment) {
    pushes_.assign(evidence_.body_count(), 0);
    const auto push = [&](BodyId from, BodyId to) {
      const Trace& pusher = evidence_[from];
      const double given = std::max(pusher.given_overlap, evidence_[to].given_overlap);
      // Overlaps that the scene made may add up along a row.
      const double meters = given > 0             ? 10 * given
                            : pusher.is_dynamic() ? pusher.launch_overlap
                                                  : 0;
      pushes_[to] = std::max(pushes_[to], 2 * moment.dt * pusher.pace() + meters);
    };
    for (const Overlap& pair : evidence_.near()) push(pair.a, pair.b), push(pair.b, pair.a);
    for (const LabeledJoint& each : moment.joints) {
      if (acted(moment, each)) push(each.joint.a, each.joint.b), push(each.joint.b, each.joint.a);
    }
    for (const JointedGroup& group : evidence_.groups()) {
      double most = 0;
      for (const BodyId id : group.bodies) most = std::max(most, pushes_[id]);
      for (const BodyId id : group.bodies) pushes_[id] = most;
    }
  }

  const Evidence& evidence_;
  std::vector<Flight> flights_;
  std::vector<double> pushes_;  ///< m, by id. Empty until a body of this step needs it.
  Largest jump_;
};

}  // namespace

JudgeKind jump_judge() {
  return {.metrics = {{"jump", "jump", "share",
                       "The farthest that a body moved beyond what any speed explains, over its "
                       "size.",
                       Worse::Higher, 0.25}},
          .seat = seat<JumpJudge>};
}

}  // namespace physbench
