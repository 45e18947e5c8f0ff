#include <algorithm>
#include <numbers>

#include "common/survey.hpp"
#include "translation.hpp"

namespace physbench::box2d3 {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
/// Box2D takes a revolute limit of under half a turn on each side of the reference angle.
constexpr double kWidestLimit = 0.989 * std::numbers::pi;

float wrapped(double angle) { return narrow(std::remainder(angle, kTurn)); }

template <class Definition>
Definition joining(Definition definition, const Joint& joint, b2BodyId a, b2BodyId b) {
  definition.bodyIdA = a;
  definition.bodyIdB = b;
  definition.localAnchorA = to_engine(joint.anchor_a);
  definition.localAnchorB = to_engine(joint.anchor_b);
  definition.collideConnected = joint.collide;
  return definition;
}

void add_revolute(b2WorldId world, const Joint& joint, b2RevoluteJointDef definition) {
  definition.referenceAngle = wrapped(joint.reference_angle);
  if (const auto& limit = joint.limit) {
    // Measured from the middle of the range, any range of under a turn fits.
    definition.referenceAngle = wrapped(joint.reference_angle + (limit->lower + limit->upper) / 2);
    definition.enableLimit = true;
    definition.upperAngle = narrow(std::min((limit->upper - limit->lower) / 2, kWidestLimit));
    definition.lowerAngle = -definition.upperAngle;
  }
  definition.enableMotor = joint.motor.has_value();
  definition.motorSpeed = narrow(joint.motor.value_or(JointMotor{}).speed);
  definition.maxMotorTorque = narrow(joint.motor.value_or(JointMotor{}).max_force);
  b2CreateRevoluteJoint(world, &definition);
}

void add_prismatic(b2WorldId world, const Joint& joint, b2PrismaticJointDef definition) {
  const JointLimit limit = joint.limit.value_or(JointLimit{});
  const JointMotor motor = joint.motor.value_or(JointMotor{});
  definition.referenceAngle = wrapped(joint.reference_angle);
  definition.localAxisA = to_engine(joint.axis);
  definition.enableLimit = joint.limit.has_value();
  definition.lowerTranslation = narrow(limit.lower);
  definition.upperTranslation = narrow(limit.upper);
  definition.enableMotor = joint.motor.has_value();
  definition.motorSpeed = narrow(motor.speed);
  definition.maxMotorForce = narrow(motor.max_force);
  b2CreatePrismaticJoint(world, &definition);
}

/// The inverse of the mass that a body shows to a push along `axis` at `point`.
double mobility(b2BodyId body, b2Vec2 point, b2Vec2 axis) {
  const b2MassData data = b2Body_GetMassData(body);
  const double lever = b2Cross(point - b2Body_GetWorldCenterOfMass(body), axis);
  return (data.mass > 0 ? 1.0 / data.mass : 0) +
         (data.rotationalInertia > 0 ? lever * lever / data.rotationalInertia : 0);
}

/// Box2D takes a frequency and a damping ratio: ω = √(k/m), ζ = c / (2·m·ω).
void tune_spring(const Joint& joint, b2DistanceJointDef& definition) {
  const b2Vec2 a = b2Body_GetWorldPoint(definition.bodyIdA, definition.localAnchorA);
  const b2Vec2 b = b2Body_GetWorldPoint(definition.bodyIdB, definition.localAnchorB);
  const b2Vec2 axis = b2Normalize(b - a);
  const double inverse_mass =
      mobility(definition.bodyIdA, a, axis) + mobility(definition.bodyIdB, b, axis);
  // At a frequency of 0 Box2D would skip the damper too.
  const double omega = std::max(std::sqrt(joint.stiffness * inverse_mass), 1e-5);
  definition.hertz = narrow(omega / kTurn);
  definition.dampingRatio = narrow(joint.damping * inverse_mass / (2 * omega));
}

void add_distance(b2WorldId world, const Joint& joint, b2DistanceJointDef definition) {
  const bool spring = joint.kind == JointKind::Spring;
  definition.length = narrow(std::max(joint.length, kShortest));
  // A rope is a spring of no stiffness between its limits.
  definition.enableSpring = spring || joint.limit;
  if (spring) tune_spring(joint, definition);
  if (const auto& limit = joint.limit) {
    definition.enableLimit = true;
    definition.minLength = narrow(std::max(limit->lower, kShortest));
    definition.maxLength = narrow(std::max(limit->upper, kShortest));
    // With equal limits, Box2D holds `length` rigidly.
    if (definition.minLength == definition.maxLength) definition.length = definition.minLength;
  }
  b2CreateDistanceJoint(world, &definition);
}

/// Whether the mass that a spring's frequency was worked out for can change.
bool mass_varies(const World& world, const Joint& joint) {
  const auto has_lever = [&world](BodyId id, Vec2 anchor) {
    const Body& body = world.bodies[id];
    return body.type == BodyType::Dynamic && !body.fixed_rotation &&
           length(anchor - body.center_of_mass) > 1e-6;
  };
  return may_command(world, CommandKind::SetType) || has_lever(joint.a, joint.anchor_a) ||
         has_lever(joint.b, joint.anchor_b);
}

}  // namespace

void add_joint(b2WorldId world, const Joint& joint, b2BodyId a, b2BodyId b) {
  // Box2D 3.1.1 leaves the islands of two sleeping bodies half merged, and may crash on them later.
  b2Body_SetAwake(a, true);
  b2Body_SetAwake(b, true);
  if (joint.kind == JointKind::Revolute) {
    add_revolute(world, joint, joining(b2DefaultRevoluteJointDef(), joint, a, b));
  } else if (joint.kind == JointKind::Prismatic) {
    add_prismatic(world, joint, joining(b2DefaultPrismaticJointDef(), joint, a, b));
  } else if (joint.kind == JointKind::Weld) {
    b2WeldJointDef definition = joining(b2DefaultWeldJointDef(), joint, a, b);
    definition.referenceAngle = wrapped(joint.reference_angle);
    b2CreateWeldJoint(world, &definition);
  } else {
    add_distance(world, joint, joining(b2DefaultDistanceJointDef(), joint, a, b));
  }
}

void declare_joints(const World& world, Differences& differences) {
  bool narrowed = false;
  bool detuned = false;
  for (const Joint& joint : world.joints) {
    narrowed |= joint.kind == JointKind::Revolute && joint.limit &&
                joint.limit->upper - joint.limit->lower > 2 * kWidestLimit;
    detuned |= joint.kind == JointKind::Spring && mass_varies(world, joint);
  }
  auto& declared = differences.approximations;
  if (narrowed) declared.emplace_back("revolute joint: a limit spans under one turn");
  if (detuned) declared.emplace_back("spring joint: keeps its frequency, not its stiffness");
  declare_shortest_length(world, kShortest, differences);
  declare_jointed_awake(world, differences);
}

}  // namespace physbench::box2d3
