// How far joints give where they should hold.
#include "bodies.hpp"
#include "judge.hpp"
#include "window.hpp"

namespace physbench {
namespace {

double beyond(double value, const std::optional<JointLimit>& limit) {
  return limit ? std::max({0.0, limit->lower - value, value - limit->upper}) : 0;
}

/// Meters from where the joint allows its second anchor to be.
double gap_of(const Joint& joint, const BodyState& a, const BodyState& b) {
  const Vec2 apart = to_world(b, joint.anchor_b) - to_world(a, joint.anchor_a);
  switch (joint.kind) {
    case JointKind::Distance:
      return beyond(length(apart), joint.limit.value_or(JointLimit{joint.length, joint.length}));
    case JointKind::Spring:
      return beyond(length(apart), joint.limit);
    case JointKind::Pulley: {
      const double rope = length(to_world(a, joint.anchor_a) - joint.ground_a) +
                          joint.ratio * length(to_world(b, joint.anchor_b) - joint.ground_b);
      return std::max(0.0, rope - joint.length);
    }
    case JointKind::Gear:
    case JointKind::Target:
      return 0;
    case JointKind::Wheel:
    case JointKind::Prismatic: {
      const Vec2 axis = rotated(joint.axis, a.angle);
      return std::hypot(cross(axis, apart), beyond(dot(axis, apart), joint.limit));
    }
    case JointKind::Revolute:
    case JointKind::Weld:
      break;
  }
  return length(apart);
}

/// Radians from the angles that the joint allows.
double twist_of(const Joint& joint, const BodyState& a, const BodyState& b) {
  const double angle = b.angle - a.angle - joint.reference_angle;
  if (joint.kind == JointKind::Revolute) return beyond(angle, joint.limit);
  return joint.kind == JointKind::Weld || joint.kind == JointKind::Prismatic ? std::abs(angle) : 0;
}

class JointsJudge : public Judge {
 public:
  JointsJudge(const Scene& scene, const Table& table)
      : joints_(scene.world.joints), window_(scene, table) {
    if (joints_.empty()) table.fail("kind", "the scene has no joint to measure");
  }

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    if (!window_.contains(moment.step)) return;
    double sum = 0;
    for (const Joint& joint : joints_) {
      const BodyState* a = find_body(moment.frame, joint.a);
      const BodyState* b = find_body(moment.frame, joint.b);
      if (a == nullptr || b == nullptr) continue;
      const double gap = gap_of(joint, *a, *b);
      sum += gap;
      gap_.offer(gap, moment.step, joint.b);
      twist_.offer(twist_of(joint, *a, *b), moment.step, joint.b);
    }
    stretch_.offer(sum, moment.step);
  }

  Measurements conclude(const Moment& /*last*/) override {
    return {{"joint_gap", gap_}, {"joint_twist", twist_}, {"stretch", stretch_}};
  }

 private:
  const std::vector<Joint>& joints_;
  Window window_;
  Largest gap_;
  Largest twist_;
  Largest stretch_;
};

}  // namespace

JudgeKind joints_judge() {
  return {
      .measure = "joints",
      .keys = {"from", "until"},
      .metrics = {{"joint_gap", "joint gap", "m",
                   "The farthest that a joint came apart, or passed its length or travel.",
                   Worse::Higher, 0.005},
                  {"joint_twist", "joint twist", "rad",
                   "The farthest that a joint turned beyond what it allows.", Worse::Higher, 0.02},
                  {"stretch", "stretch", "m",
                   "The largest sum of all joints' gaps: for a rope, its gain in length.",
                   Worse::Higher, 0.02}},
      .seat = seat<JointsJudge>};
}

}  // namespace physbench
