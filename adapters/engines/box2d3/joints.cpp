#include <algorithm>
#include <numbers>

#include "adapters/common/survey.hpp"
#include "translation.hpp"

namespace physbench::box2d3 {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
/// Box2D takes a revolute limit of under half a turn on each side of the reference angle.
constexpr double kWidestLimit = 0.989 * std::numbers::pi;

/// Box2D takes a frequency and a damping ratio: ω = √(k/m), ζ = c / (2·m·ω).
Softness softness(double stiffness, double damping, double inverse_mass) {
  // At a frequency of 0 Box2D would skip the damper too.
  const double omega = std::max(std::sqrt(stiffness * inverse_mass), 1e-5);
  return {narrow(omega / kTurn), narrow(damping * inverse_mass / (2 * omega))};
}

double inverse(double mass) { return mass > 0 ? 1 / mass : 0; }

/// The inverse of the mass that a body shows to a push along a unit `axis` at `point`.
double mobility(b2BodyId body, Vec2 point, Vec2 axis) {
  const double lever = cross(point - center_of(body), axis);
  return inverse(b2Body_GetMass(body)) + lever * lever * inverse(b2Body_GetRotationalInertia(body));
}

Vec2 world_point(b2BodyId body, Vec2 local) {
  return from_engine(b2Body_GetWorldPoint(body, to_engine(local)));
}

/// For a spring that acts at b's anchor along an axis of the world.
Softness linear_softness(const Joint& joint, const Frames& frames, Vec2 axis) {
  const Vec2 point = world_point(frames.b, frames.anchor_b);
  return softness(joint.stiffness, joint.damping,
                  mobility(frames.a, point, axis) + mobility(frames.b, point, axis));
}

Softness angular_softness(const AngularSpring& spring, const Frames& frames) {
  return softness(spring.stiffness, spring.damping,
                  inverse(b2Body_GetRotationalInertia(frames.a)) +
                      inverse(b2Body_GetRotationalInertia(frames.b)));
}

template <class Definition>
void enable_spring(Definition& definition, Softness spring) {
  definition.enableSpring = true;
  definition.hertz = spring.hertz;
  definition.dampingRatio = spring.damping_ratio;
}

/// The limit of a prismatic or wheel joint.
template <class Definition>
Definition with_travel(Definition definition, const Joint& joint) {
  definition.enableLimit = joint.limit.has_value();
  definition.lowerTranslation = narrow(joint.limit.value_or(JointLimit{}).lower);
  definition.upperTranslation = narrow(joint.limit.value_or(JointLimit{}).upper);
  definition.enableMotor = joint.motor.has_value();
  return definition;
}

b2JointId add_revolute(b2WorldId world, const Joint& joint, Frames frames) {
  b2RevoluteJointDef definition = b2DefaultRevoluteJointDef();
  if (const auto& limit = joint.limit) {
    // Measured from the middle of the range, any range of under a turn fits.
    const double middle = (limit->lower + limit->upper) / 2;
    frames.reference_angle += middle;
    definition.targetAngle = narrow(std::remainder(-middle, kTurn));
    definition.enableLimit = true;
    definition.upperAngle = narrow(std::min((limit->upper - limit->lower) / 2, kWidestLimit));
    definition.lowerAngle = -definition.upperAngle;
  }
  if (const auto& spring = joint.angular_spring) {
    enable_spring(definition, angular_softness(*spring, frames));
  }
  definition.enableMotor = joint.motor.has_value();
  return create_joint(world, frames, definition);
}

b2JointId add_weld(b2WorldId world, const Joint& joint, const Frames& frames) {
  b2WeldJointDef definition = b2DefaultWeldJointDef();
  if (joint.angular_spring) {
    const Softness spring = angular_softness(*joint.angular_spring, frames);
    definition.angularHertz = spring.hertz;
    definition.angularDampingRatio = spring.damping_ratio;
  }
  return create_joint(world, frames, definition);
}

b2JointId add_wheel(b2WorldId world, const Joint& joint, const Frames& frames) {
  b2WheelJointDef definition = with_travel(b2DefaultWheelJointDef(), joint);
  const Vec2 axis = from_engine(b2Body_GetWorldVector(frames.a, to_engine(frames.axis)));
  enable_spring(definition, linear_softness(joint, frames, axis));
  return create_joint(world, frames, definition);
}

b2JointId add_distance(b2WorldId world, const Joint& joint, const Frames& frames) {
  b2DistanceJointDef definition = b2DefaultDistanceJointDef();
  definition.length = narrow(std::max(joint.length, kShortest));
  if (joint.kind == JointKind::Spring) {
    const Vec2 span =
        world_point(frames.b, frames.anchor_b) - world_point(frames.a, frames.anchor_a);
    enable_spring(definition,
                  linear_softness(joint, frames, from_engine(b2Normalize(to_engine(span)))));
  }
  if (const auto& limit = joint.limit) {
    // A rope is a spring of no stiffness between its limits.
    definition.enableSpring = true;
    definition.enableLimit = true;
    definition.minLength = narrow(std::max(limit->lower, kShortest));
    definition.maxLength = narrow(std::max(limit->upper, kShortest));
    // With equal limits, Box2D holds `length` rigidly.
    if (definition.minLength == definition.maxLength) definition.length = definition.minLength;
  }
  return create_joint(world, frames, definition);
}

b2JointId create(b2WorldId world, const Joint& joint, b2BodyId a, b2BodyId b) {
  Frames frames{a, b, joint.anchor_a, joint.anchor_b, {1, 0}, joint.reference_angle, joint.collide};
  switch (joint.kind) {
    case JointKind::Revolute:
      return add_revolute(world, joint, frames);
    case JointKind::Distance:
    case JointKind::Spring:
      return add_distance(world, joint, frames);
    case JointKind::Prismatic:
      frames.axis = joint.axis;
      return create_joint(world, frames, with_travel(b2DefaultPrismaticJointDef(), joint));
    case JointKind::Weld:
      return add_weld(world, joint, frames);
    case JointKind::Wheel:
      frames.axis = joint.axis;
      return add_wheel(world, joint, frames);
    case JointKind::Target:
      frames.anchor_a = joint.target;
      return create_target(world, frames,
                           softness(joint.stiffness, joint.damping, inverse(b2Body_GetMass(b))),
                           saturated(joint.max_force));
    case JointKind::Gear:
    case JointKind::Pulley:
      break;
  }
  throw Unsupported("Box2D 3 has no gear or pulley joint");
}

}  // namespace

b2JointId add_joint(b2WorldId world, const Joint& joint, b2BodyId a, b2BodyId b) {
  // Box2D 3.1.1 leaves the islands of two sleeping bodies half merged, and may crash on them later.
  b2Body_SetAwake(a, true);
  b2Body_SetAwake(b, true);
  const b2JointId handle = create(world, joint, a, b);
  if (joint.motor) set_motor(handle, joint.kind, *joint.motor);
  return handle;
}

void set_motor(b2JointId handle, JointKind kind, const JointMotor& motor) {
  const float speed = narrow(motor.speed);
  const float most = narrow(motor.max_force);
  switch (kind) {
    case JointKind::Revolute:
      b2RevoluteJoint_SetMotorSpeed(handle, speed);
      return b2RevoluteJoint_SetMaxMotorTorque(handle, most);
    case JointKind::Prismatic:
      b2PrismaticJoint_SetMotorSpeed(handle, speed);
      return b2PrismaticJoint_SetMaxMotorForce(handle, most);
    case JointKind::Wheel:
      b2WheelJoint_SetMotorSpeed(handle, speed);
      return b2WheelJoint_SetMaxMotorTorque(handle, most);
    case JointKind::Distance:
    case JointKind::Spring:
    case JointKind::Weld:
    case JointKind::Gear:
    case JointKind::Pulley:
    case JointKind::Target:
      return;
  }
}

void declare_joints(const World& world, Differences& differences) {
  const auto declare = [&](const char* text, JointKind kind, auto test) {
    if (any_joint(world, [&](const Joint& joint) { return joint.kind == kind && test(joint); })) {
      differences.approximations.emplace_back(text);
    }
  };
  declare("revolute joint: a limit spans under one turn", JointKind::Revolute,
          [](const Joint& joint) {
            return joint.limit && joint.limit->upper - joint.limit->lower > 2 * kWidestLimit;
          });
  // A frequency is right only for the mass that it was worked out for.
  const bool retyped = may_command(world, CommandKind::SetType);
  const auto detuned = [&](const Joint& joint) {
    return retyped || is_arrival(world, joint) || has_lever(world.bodies[joint.b], joint.anchor_b);
  };
  declare("spring joint: keeps its frequency, not its stiffness", JointKind::Spring,
          [&](const Joint& joint) {
            return detuned(joint) || has_lever(world.bodies[joint.a], joint.anchor_a);
          });
  declare("wheel joint: keeps its frequency, not its stiffness", JointKind::Wheel, detuned);
  declare("target joint: softer across the arm from its anchor to the center of mass",
          JointKind::Target, detuned);
  if (!kIs32) declare_dragged_spin(world, differences);
  if (retyped && any_joint(world, [](const Joint& joint) { return !!joint.angular_spring; })) {
    differences.approximations.emplace_back(
        "angular spring: keeps its frequency, not its stiffness");
  }
  declare_shortest_length(world, kShortest, differences);
  declare_jointed_awake(world, differences);
}

}  // namespace physbench::box2d3
