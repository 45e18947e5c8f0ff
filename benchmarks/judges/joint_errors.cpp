#include "joint_errors.hpp"

#include <algorithm>

#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

double beyond(double value, const std::optional<JointLimit>& limit) {
  return limit ? std::max({0.0, limit->lower - value, value - limit->upper}) : 0;
}

}  // namespace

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

double twist_of(const Joint& joint, const BodyState& a, const BodyState& b) {
  switch (joint.kind) {
    case JointKind::Revolute:
      return beyond(angle_of(joint, a, b), joint.limit);
    case JointKind::Weld:
    case JointKind::Prismatic:
      return joint.angular_spring ? 0 : std::abs(angle_of(joint, a, b));
    case JointKind::Distance:
    case JointKind::Spring:
    case JointKind::Wheel:
    case JointKind::Gear:
    case JointKind::Pulley:
    case JointKind::Target:
      break;
  }
  return 0;
}

double travel_of(const Joint& joint, const BodyState& a, const BodyState& b) {
  return dot(rotated(joint.axis, a.angle),
             to_world(b, joint.anchor_b) - to_world(a, joint.anchor_a));
}

double spring_energy(const Joint& joint, const BodyState& a, const BodyState& b) {
  double stretch = 0;
  if (joint.kind == JointKind::Wheel) stretch = travel_of(joint, a, b);
  if (joint.kind == JointKind::Spring) {
    stretch = length(to_world(b, joint.anchor_b) - to_world(a, joint.anchor_a)) - joint.length;
  }
  const double angle = angle_of(joint, a, b);
  return (joint.stiffness * stretch * stretch +
          (joint.angular_spring ? joint.angular_spring->stiffness * angle * angle : 0)) /
         2;
}

}  // namespace physbench
