#include <chipmunk/chipmunk.h>
// Must follow chipmunk.h. Only the fields tell the direction of a constraint's impulse.
#include <chipmunk/chipmunk_structs.h>

#include "adapters/common/survey.hpp"
#include "translation.hpp"

namespace physbench::chipmunk {
namespace {

/// A groove must end somewhere: how far a joint with no limit can travel, m.
constexpr double kEndlessTravel = 1e5;

/// Chipmunk aborts on a groove of no length.
cpConstraint* groove_or_pivot(cpBody* rail, cpBody* slider, Vec2 start, Vec2 end, Vec2 anchor) {
  if (length(end - start) < 1e-9) {
    return cpPivotJointNew2(rail, slider, to_engine(start), to_engine(anchor));
  }
  return cpGrooveJointNew(rail, slider, to_engine(start), to_engine(end), to_engine(anchor));
}

/// Makes the constraints that together are one of our joints.
class JointMaker {
 public:
  JointMaker(const Joint& joint, cpBody* a, cpBody* b)
      : joint_(joint),
        a_(a),
        b_(b),
        anchor_a_(to_engine(joint.anchor_a)),
        anchor_b_(to_engine(joint.anchor_b)),
        travel_(joint.limit.value_or(JointLimit{-kEndlessTravel, kEndlessTravel})) {}

  JointParts make() {
    if (std::isfinite(cpBodyGetMoment(a_)) || std::isfinite(cpBodyGetMoment(b_))) add_angular();
    if (std::isfinite(cpBodyGetMass(a_)) || std::isfinite(cpBodyGetMass(b_))) add_linear();
    return parts_;
  }

 private:
  cpConstraint* add(cpConstraint* part) { return parts_.all.emplace_back(part); }

  void add_angular() {
    const double rest = joint_.reference_angle;
    if (const auto& spring = joint_.angular_spring) {
      // Chipmunk's rest angle is that of a relative to b.
      add(cpDampedRotarySpringNew(a_, b_, -rest, spring->stiffness, spring->damping));
    }
    switch (joint_.kind) {
      case JointKind::Weld:
      case JointKind::Prismatic:
        if (!joint_.angular_spring) add(cpGearJointNew(a_, b_, rest, 1));
        return;
      case JointKind::Revolute:
      case JointKind::Wheel:
        if (joint_.motor) parts_.motor = add(cpSimpleMotorNew(a_, b_, 0));
        if (joint_.limit && joint_.kind == JointKind::Revolute) {
          add(cpRotaryLimitJointNew(a_, b_, rest + travel_.lower, rest + travel_.upper));
        }
        return;
      case JointKind::Gear:
        // Chipmunk keeps ratio × b's angle − a's angle at the phase.
        add(cpGearJointNew(a_, b_, -joint_.ratio * cpBodyGetAngle(b_) - cpBodyGetAngle(a_),
                           -joint_.ratio));
        return;
      case JointKind::Distance:
      case JointKind::Spring:
      case JointKind::Pulley:
      case JointKind::Target:
        return;
    }
  }

  void add_linear() {
    switch (joint_.kind) {
      case JointKind::Revolute:
      case JointKind::Weld:
        add(cpPivotJointNew2(a_, b_, anchor_a_, anchor_b_));
        return;
      case JointKind::Prismatic:
        if (joint_.motor) parts_.motor = add(cpPinJointNew(a_, b_, far_behind(), anchor_b_));
        return add_slider();
      case JointKind::Wheel:
        add(cpDampedSpringNew(a_, b_, far_behind(), anchor_b_, 2 * kEndlessTravel, joint_.stiffness,
                              joint_.damping));
        add(groove_or_pivot(a_, b_, along(travel_.lower), along(travel_.upper), joint_.anchor_b));
        return;
      case JointKind::Distance:
      case JointKind::Spring:
        return add_distance();
      case JointKind::Target:
        return add_target();
      case JointKind::Gear:
      case JointKind::Pulley:
        return;
    }
  }

  Vec2 along(double travel) const { return joint_.anchor_a + joint_.axis * travel; }
  /// A rod or a spring from here acts along the axis.
  cpVect far_behind() const { return to_engine(along(-2 * kEndlessTravel)); }

  /// Chipmunk's groove joint drifts off its line when the slider's anchor has a lever arm. As the
  /// two bodies cannot turn against each other, the same joint is made from the other's groove and
  /// the center of gravity of the body that turns more easily.
  void add_slider() {
    const bool b_slides = cpBodyGetMoment(b_) <= cpBodyGetMoment(a_);
    cpBody* slider = b_slides ? b_ : a_;
    const Vec2 center = from_engine(cpBodyGetCenterOfGravity(slider));
    // Where the slider's center lies in the rail's frame.
    const auto center_at = [&](double travel) {
      return b_slides ? along(travel) + rotated(center - joint_.anchor_b, joint_.reference_angle)
                      : joint_.anchor_b + rotated(center - along(travel), -joint_.reference_angle);
    };
    add(groove_or_pivot(b_slides ? a_ : b_, slider, center_at(travel_.lower),
                        center_at(travel_.upper), center));
  }

  void add_distance() {
    const bool spring = joint_.kind == JointKind::Spring;
    if (spring) {
      add(cpDampedSpringNew(a_, b_, anchor_a_, anchor_b_, joint_.length, joint_.stiffness,
                            joint_.damping));
    }
    if (joint_.limit) {
      add(cpSlideJointNew(a_, b_, anchor_a_, anchor_b_, travel_.lower, travel_.upper));
    } else if (!spring && joint_.length == 0) {
      add(cpPivotJointNew2(a_, b_, anchor_a_, anchor_b_));
    } else if (!spring) {
      cpPinJointSetDist(add(cpPinJointNew(a_, b_, anchor_a_, anchor_b_)), joint_.length);
    }
  }

  /// As Chipmunk's demos drag a body. A damped spring closes a gap at the rate k/c.
  void add_target() {
    cpConstraint* pivot = add(cpPivotJointNew2(a_, b_, to_engine(joint_.target), anchor_b_));
    cpConstraintSetMaxForce(pivot, joint_.max_force);
    cpConstraintSetErrorBias(pivot,
                             joint_.damping > 0 ? std::exp(-joint_.stiffness / joint_.damping) : 0);
  }

  const Joint& joint_;
  cpBody* a_;
  cpBody* b_;
  cpVect anchor_a_;
  cpVect anchor_b_;
  JointLimit travel_;
  JointParts parts_;
};

/// On its own second body.
cpVect impulse_of(const cpConstraint* part) {
  if (cpConstraintIsPivotJoint(part)) return reinterpret_cast<const cpPivotJoint*>(part)->jAcc;
  if (cpConstraintIsGrooveJoint(part)) return reinterpret_cast<const cpGrooveJoint*>(part)->jAcc;
  if (cpConstraintIsPinJoint(part)) {
    const auto* rod = reinterpret_cast<const cpPinJoint*>(part);
    return cpvmult(rod->n, rod->jnAcc);
  }
  if (cpConstraintIsSlideJoint(part)) {
    const auto* rope = reinterpret_cast<const cpSlideJoint*>(part);
    return cpvmult(rope->n, rope->jnAcc);
  }
  if (!cpConstraintIsDampedSpring(part)) return cpvzero;
  const auto* spring = reinterpret_cast<const cpDampedSpring*>(part);
  return cpvmult(spring->n, spring->jAcc);
}

/// Whether a joint's lever is so long that its mass matrix rounds to a singular one, on which
/// Chipmunk aborts.
bool is_singular(const World& world, BodyId id, Vec2 anchor) {
  const Body& body = world.bodies[id];
  const Vec2 lever = anchor - body.center_of_mass;
  return may_be_dynamic(world, body) && !body.fixed_rotation &&
         body.mass * dot(lever, lever) > 1e14 * body.inertia;
}

/// Chipmunk's gear ties two bodies' angles in the world, and knows nothing of their joints.
bool can_drive_gear(const World& world, JointId id) {
  if (world.joints[id].kind != JointKind::Revolute) return false;
  const Body& frame = world.bodies[world.joints[id].a];
  return may_be_dynamic(world, frame) ? frame.fixed_rotation : frame.type == BodyType::Static;
}

}  // namespace

JointParts new_constraints(const Joint& joint, cpBody* a, cpBody* b, double recovery) {
  JointParts parts = JointMaker(joint, a, b).make();
  for (cpConstraint* part : parts.all) {
    cpConstraintSetCollideBodies(part, joint.collide);
    if (recovery != kShippedRecovery && joint.kind != JointKind::Target) {
      cpConstraintSetErrorBias(part, bias_of(recovery));
    }
  }
  if (joint.motor) set_motor(parts, *joint.motor);
  return parts;
}

void set_motor(const JointParts& parts, const JointMotor& motor) {
  if (!parts.motor) return;
  cpConstraintSetMaxForce(parts.motor, motor.max_force);
  // Chipmunk's rate is that of a relative to b.
  if (cpConstraintIsSimpleMotor(parts.motor))
    return cpSimpleMotorSetRate(parts.motor, -motor.speed);
  // Chipmunk's servo idiom: a rod far from its length, which corrects itself no faster than this.
  cpPinJointSetDist(parts.motor, motor.speed > 0 ? 4 * kEndlessTravel : 0);
  cpConstraintSetMaxBias(parts.motor, std::abs(motor.speed));
}

Vec2 linear_impulse(const JointParts& parts, const cpBody* b) {
  Vec2 sum;
  for (const cpConstraint* part : parts.all) {
    sum += from_engine(impulse_of(part)) * (cpConstraintGetBodyB(part) == b ? 1 : -1);
  }
  return sum;
}

void declare_joints(const World& world, Differences& differences) {
  if (std::ranges::any_of(world.joints, [&](const Joint& joint) {
        return is_singular(world, joint.a, joint.anchor_a) ||
               is_singular(world, joint.b, joint.anchor_b);
      })) {
    throw Unsupported("a joint's anchor is too far from its body");
  }
  if (any_joint(world, [&](const Joint& joint) {
        return joint.kind == JointKind::Gear &&
               (is_arrival(world, joint) || !can_drive_gear(world, joint.joint_a) ||
                !can_drive_gear(world, joint.joint_b));
      })) {
    throw Unsupported("gears only hinges on bodies that cannot turn");
  }
  if (has_joint(world, JointKind::Target)) {
    differences.approximations.emplace_back(
        "target joint: a pivot of limited force, and no spring (within 100%)");
  }
  declare_jointed_awake(world, differences);
}

}  // namespace physbench::chipmunk
