#include <box2d/b2_distance_joint.h>
#include <box2d/b2_gear_joint.h>
#include <box2d/b2_mouse_joint.h>
#include <box2d/b2_prismatic_joint.h>
#include <box2d/b2_pulley_joint.h>
#include <box2d/b2_revolute_joint.h>
#include <box2d/b2_weld_joint.h>
#include <box2d/b2_wheel_joint.h>

#include <algorithm>

#include "adapters/common/survey.hpp"
#include "translation.hpp"

namespace physbench::box2d {
namespace {

/// Box2D skips the damper when the stiffness is 0.
float stiffness_of(const Joint& joint) {
  return narrow(std::max(joint.stiffness, joint.damping * 1e-9));
}

/// Fills in the definition of each kind of joint, and makes it.
class JointMaker {
 public:
  JointMaker(b2World& world, const Joint& joint, b2Body* a, b2Body* b)
      : world_(world), joint_(joint), a_(a), b_(b) {}

  b2Joint* revolute() const {
    auto definition = anchored<b2RevoluteJointDef>();
    definition.referenceAngle = narrow(joint_.reference_angle);
    definition.enableMotor = joint_.motor.has_value();
    if (joint_.limit) {
      definition.enableLimit = true;
      definition.lowerAngle = narrow(joint_.limit->lower);
      definition.upperAngle = narrow(joint_.limit->upper);
    }
    return world_.CreateJoint(&definition);
  }

  b2Joint* prismatic() const {
    auto definition = sliding<b2PrismaticJointDef>();
    definition.referenceAngle = narrow(joint_.reference_angle);
    return world_.CreateJoint(&definition);
  }

  b2Joint* wheel() const {
    auto definition = sliding<b2WheelJointDef>();
    definition.stiffness = stiffness_of(joint_);
    definition.damping = narrow(joint_.damping);
    return world_.CreateJoint(&definition);
  }

  /// A rod, a rope or a spring: the length is free only if the least is below the greatest.
  b2Joint* distance() const {
    auto definition = anchored<b2DistanceJointDef>();
    definition.length = narrow(joint_.length);
    if (joint_.kind == JointKind::Spring) {
      definition.stiffness = stiffness_of(joint_);
      definition.damping = narrow(joint_.damping);
    } else {
      definition.minLength = definition.maxLength = definition.length;
    }
    if (joint_.limit) {
      definition.minLength = narrow(joint_.limit->lower);
      definition.maxLength = narrow(joint_.limit->upper);
    }
    return world_.CreateJoint(&definition);
  }

  b2Joint* weld() const {
    auto definition = anchored<b2WeldJointDef>();
    definition.referenceAngle = narrow(joint_.reference_angle);
    if (const auto& spring = joint_.angular_spring) {
      definition.stiffness = narrow(spring->stiffness);
      definition.damping = narrow(spring->damping);
    }
    return world_.CreateJoint(&definition);
  }

  b2Joint* gear(const Links<JointParts>& links) const {
    auto definition = between<b2GearJointDef>();
    definition.joint1 = links.find(joint_.joint_a)->parts.main;
    definition.joint2 = links.find(joint_.joint_b)->parts.main;
    definition.ratio = narrow(joint_.ratio);
    return world_.CreateJoint(&definition);
  }

  /// Box2D keeps only lengthA + ratio·lengthB.
  b2Joint* pulley() const {
    auto definition = anchored<b2PulleyJointDef>();
    definition.groundAnchorA = to_engine(joint_.ground_a);
    definition.groundAnchorB = to_engine(joint_.ground_b);
    definition.lengthA = narrow(joint_.length);
    definition.ratio = narrow(joint_.ratio);
    return world_.CreateJoint(&definition);
  }

  b2Joint* target() const {
    auto definition = between<b2MouseJointDef>();
    // A mouse joint takes hold where its first target is.
    definition.target = b_->GetWorldPoint(to_engine(joint_.anchor_b));
    definition.stiffness = narrow(joint_.stiffness);
    definition.damping = narrow(joint_.damping);
    definition.maxForce = saturated(joint_.max_force);
    b2Joint* handle = world_.CreateJoint(&definition);
    move_target(*handle, joint_.target);
    return handle;
  }

 private:
  template <class Definition>
  Definition between() const {
    Definition definition;
    definition.bodyA = a_;
    definition.bodyB = b_;
    definition.collideConnected = joint_.collide;
    return definition;
  }

  template <class Definition>
  Definition anchored() const {
    auto definition = between<Definition>();
    definition.localAnchorA = to_engine(joint_.anchor_a);
    definition.localAnchorB = to_engine(joint_.anchor_b);
    return definition;
  }

  template <class Definition>
  Definition sliding() const {
    auto definition = anchored<Definition>();
    definition.localAxisA = to_engine(joint_.axis);
    definition.enableMotor = joint_.motor.has_value();
    if (joint_.limit) {
      definition.enableLimit = true;
      definition.lowerTranslation = narrow(joint_.limit->lower);
      definition.upperTranslation = narrow(joint_.limit->upper);
    }
    return definition;
  }

  b2World& world_;
  const Joint& joint_;
  b2Body* a_;
  b2Body* b_;
};

}  // namespace

JointParts add_joint(b2World& world, const Joint& joint, b2Body* a, b2Body* b,
                     const Links<JointParts>& links) {
  const JointMaker make(world, joint, a, b);
  JointParts parts;
  switch (joint.kind) {
    case JointKind::Revolute:
      parts = {make.revolute(), joint.angular_spring ? make.weld() : nullptr};
      break;
    case JointKind::Prismatic:
      parts.main = make.prismatic();
      break;
    case JointKind::Distance:
    case JointKind::Spring:
      return {make.distance()};
    case JointKind::Weld:
      return {make.weld()};
    case JointKind::Wheel:
      parts.main = make.wheel();
      break;
    case JointKind::Gear:
      return {make.gear(links)};
    case JointKind::Pulley:
      return {make.pulley()};
    case JointKind::Target:
      return {make.target()};
  }
  if (joint.motor) set_motor(*parts.main, joint.kind, *joint.motor);
  return parts;
}

void set_motor(b2Joint& handle, JointKind kind, const JointMotor& motor) {
  const float speed = narrow(motor.speed);
  const float most = narrow(motor.max_force);
  switch (kind) {
    case JointKind::Revolute:
      static_cast<b2RevoluteJoint&>(handle).SetMotorSpeed(speed);
      return static_cast<b2RevoluteJoint&>(handle).SetMaxMotorTorque(most);
    case JointKind::Prismatic:
      static_cast<b2PrismaticJoint&>(handle).SetMotorSpeed(speed);
      return static_cast<b2PrismaticJoint&>(handle).SetMaxMotorForce(most);
    case JointKind::Wheel:
      static_cast<b2WheelJoint&>(handle).SetMotorSpeed(speed);
      return static_cast<b2WheelJoint&>(handle).SetMaxMotorTorque(most);
    case JointKind::Distance:
    case JointKind::Spring:
    case JointKind::Weld:
    case JointKind::Gear:
    case JointKind::Pulley:
    case JointKind::Target:
      return;
  }
}

void move_target(b2Joint& handle, Vec2 target) {
  static_cast<b2MouseJoint&>(handle).SetTarget(to_engine(target));
}

void declare_joints(const World& world, Differences& differences) {
  if (has_joint(world, JointKind::Gear) && may_command(world, CommandKind::SetType)) {
    throw Unsupported("a geared body must stay dynamic");
  }
  if (has_joint(world, JointKind::Pulley)) {
    differences.approximations.emplace_back(
        "pulley joint: its rope never goes slack, and may push (within 100%)");
  }
  declare_dragged_spin(world, differences);
  declare_shortest_length(world, b2_linearSlop, differences);
}

}  // namespace physbench::box2d
