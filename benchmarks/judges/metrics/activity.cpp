// Whether enough happens for a pass to mean something.
#include <fmt/core.h>

#include "benchmarks/judges/joint_errors.hpp"
#include "benchmarks/judges/judge.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

constexpr double kLeastTurn = 0.05;  // rad or m

class ActivityJudge : public Judge {
 public:
  ActivityJudge(const Scene& /*scene*/, const Evidence& evidence) : evidence_(evidence) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    const std::vector<BodyId>& bodies = evidence_.dynamics();
    any_body_ |= !bodies.empty();
    if (moment.step > 0 && std::none_of(bodies.begin(), bodies.end(),
                                        [&](BodyId id) { return evidence_[id].now.awake; })) {
      ++sleeping_steps_;
    }
    for (const Overlap& pair : evidence_.near()) {
      if (touched_) break;
      const auto struck = [&](BodyId id) {
        const Trace& trace = evidence_[id];
        return length(trace.now.velocity - trace.launch.velocity) >
               length(trace.launch.velocity) / 2;
      };
      touched_ = pair.depth > -Evidence::kContactRange || struck(pair.a) || struck(pair.b);
    }
    if (!motor_turned_) watch_motors(moment);
  }

  Measurements conclude(const Moment& /*last*/) override { return {}; }

  void remark(const Moment& last, std::vector<std::string>& remarks) const override {
    if (!any_body_) return (void)remarks.emplace_back("no body is dynamic, so this proves little");
    if (2 * sleeping_steps_ > last.step) {
      remarks.push_back(fmt::format("the world sleeps for {} of {} steps, which prove little",
                                    sleeping_steps_, last.step));
    }
    if (!touched_) remarks.emplace_back("nothing touches, so no collision is tested");
    if (any_motor_ && !motor_turned_) {
      remarks.emplace_back("no motor ever turns, so the machine is tested only at rest");
    }
  }

 private:
  void watch_motors(const Moment& moment) {
    motor_starts_.resize(moment.joints.size());
    for (JointId id = 0; id < moment.joints.size(); ++id) {
      const Joint& joint = moment.joints[id].joint;
      if (!moment.joints[id].alive || !joint.motor || joint.motor->max_force == 0) continue;
      any_motor_ = true;
      if (joint.motor->speed == 0) continue;  // It is a brake.
      const auto place = joint.kind == JointKind::Prismatic ? travel_of : angle_of;
      const double now = place(joint, evidence_[joint.a].now, evidence_[joint.b].now);
      if (!motor_starts_[id]) motor_starts_[id] = now;
      motor_turned_ |= std::abs(now - *motor_starts_[id]) > kLeastTurn;
    }
  }

  const Evidence& evidence_;
  bool any_body_ = false;
  int sleeping_steps_ = 0;
  bool touched_ = false;
  bool any_motor_ = false;
  bool motor_turned_ = false;
  std::vector<std::optional<double>> motor_starts_;
};

}  // namespace

JudgeKind activity_judge() { return {.seat = seat<ActivityJudge>}; }

}  // namespace physbench
