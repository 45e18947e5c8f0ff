// Joints hold together, in proportion to the bodies that they join.
#include <fmt/core.h>

#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/overlap/convex.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

constexpr double kShortestJoint = 0.08;  // m: a quarter of it is a few pixels.

class JointHoldJudge : public Judge {
 public:
  JointHoldJudge(const Scene& /*scene*/, const Evidence& evidence) : evidence_(evidence) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    while (lengths_.size() < moment.joints.size()) {
      lengths_.push_back(length_of(moment.joints[lengths_.size()].joint, moment));
    }
    for (JointId id = 0; id < moment.joints.size(); ++id) {
      if (!moment.joints[id].alive) continue;
      const Joint& joint = moment.joints[id].joint;
      const Trace& a = evidence_[joint.a];
      const Trace& b = evidence_[joint.b];
      if (!(a.is_dynamic() || b.is_dynamic()) ||
          moment.time < std::max(a.mending_until, b.mending_until)) {
        continue;
      }
      const JointError& given = evidence_.given_error(id);
      const JointError error = evidence_.error(moment, id);
      const double gap = error.gap - given.gap;
      const double twist = error.twist - given.twist;
      if (gap / lengths_[id] > opening_.value) {
        opening_.offer({gap / lengths_[id], moment.step, joint.b, joint.a, id});
      }
      if (twist > bend_.value) bend_.offer({twist, moment.step, joint.b, joint.a, id});
    }
  }

  Measurements conclude(const Moment& last) override {
    if (last.joints.empty()) return {};
    const double widest = opening_.joint ? opening_.value * lengths_[*opening_.joint] : 0;
    opening_.explain(fmt::format("at worst a joint is {:.3g} m open", widest));
    return {{"joint_opening", opening_}, {"joint_bend", bend_}};
  }

 private:
  // The shorter dynamic body, with the arm to its anchor; or the joint itself, if that is longer.
  double length_of(const Joint& joint, const Moment& moment) const {
    double shortest = kInfinity;
    for (const auto& [id, anchor] :
         {std::pair(joint.a, joint.anchor_a), std::pair(joint.b, joint.anchor_b)}) {
      if (!evidence_[id].is_dynamic()) continue;
      const double arm = length(anchor - moment.bodies[id].body.center_of_mass);
      shortest = std::min(shortest, std::max(2 * evidence_[id].reach, arm));
    }
    if (shortest == kInfinity) shortest = 2 * evidence_[joint.b].reach;
    return std::max({shortest, joint.length, kShortestJoint});
  }

  const Evidence& evidence_;
  std::vector<double> lengths_;
  Largest opening_;
  Largest bend_;
};

}  // namespace

JudgeKind joint_hold_judge() {
  return {.metrics = {{"joint_opening", "joint opening", "share",
                       "The farthest that a joint came apart, over its shorter body's length.",
                       Worse::Higher, 0.05},
                      {"joint_bend", "joint bend", "rad",
                       "The farthest that a joint turned beyond what it allows, less what the "
                       "scene began with.",
                       Worse::Higher, 0.1}},
          .seat = seat<JointHoldJudge>};
}

}  // namespace physbench
