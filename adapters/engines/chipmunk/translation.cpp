#include "translation.hpp"

#include <cmath>

#include "common/chains.hpp"
#include "scenarios/geometry.hpp"

namespace physbench::chipmunk {
namespace {

/// A groove must end somewhere: how far a prismatic joint with no limit can travel, m.
constexpr double kEndlessTravel = 1e5;

/// Chipmunk's groove joint drifts off its line when the slider's anchor has a lever arm. As the
/// two bodies cannot turn against each other, the same joint is made from the other's groove and
/// the center of gravity of the body that turns more easily.
cpConstraint* groove(const Joint& joint, cpBody* a, cpBody* b) {
  const JointLimit travel = joint.limit.value_or(JointLimit{-kEndlessTravel, kEndlessTravel});
  const bool b_slides = cpBodyGetMoment(b) <= cpBodyGetMoment(a);
  cpBody* rail = b_slides ? a : b;
  cpBody* slider = b_slides ? b : a;
  const cpVect center = cpBodyGetCenterOfGravity(slider);
  // Where the slider's center lies in the rail's frame, at a given travel.
  const auto center_at = [&](double distance) {
    const Vec2 meeting = joint.anchor_a + joint.axis * distance;
    const Vec2 local = from_engine(center);
    return to_engine(b_slides ? meeting + rotated(local - joint.anchor_b, joint.reference_angle)
                              : joint.anchor_b + rotated(local - meeting, -joint.reference_angle));
  };
  const cpVect start = center_at(travel.lower);
  const cpVect end = center_at(travel.upper);
  if (cpvnear(start, end, 1e-9)) return cpPivotJointNew2(rail, slider, start, center);
  return cpGrooveJointNew(rail, slider, start, end, center);
}

/// Chipmunk's servo idiom: a rod along the axis, far from its length, which corrects itself no
/// faster than the motor's speed and with no more than its force.
cpConstraint* linear_motor(const Joint& joint, cpBody* a, cpBody* b) {
  const Vec2 far_behind = joint.anchor_a - joint.axis * (2 * kEndlessTravel);
  cpConstraint* rod = cpPinJointNew(a, b, to_engine(far_behind), to_engine(joint.anchor_b));
  cpPinJointSetDist(rod, joint.motor->speed > 0 ? 4 * kEndlessTravel : 0);
  cpConstraintSetMaxBias(rod, std::abs(joint.motor->speed));
  cpConstraintSetMaxForce(rod, joint.motor->max_force);
  return rod;
}

void add_linear(const Joint& joint, cpBody* a, cpBody* b, std::vector<cpConstraint*>& parts) {
  const cpVect anchor_a = to_engine(joint.anchor_a);
  const cpVect anchor_b = to_engine(joint.anchor_b);
  if (joint.kind == JointKind::Revolute || joint.kind == JointKind::Weld) {
    return parts.push_back(cpPivotJointNew2(a, b, anchor_a, anchor_b));
  }
  if (joint.kind == JointKind::Prismatic) {
    if (joint.motor) parts.push_back(linear_motor(joint, a, b));
    return parts.push_back(groove(joint, a, b));
  }
  if (joint.kind == JointKind::Spring) {
    parts.push_back(
        cpDampedSpringNew(a, b, anchor_a, anchor_b, joint.length, joint.stiffness, joint.damping));
  }
  if (joint.limit) {
    parts.push_back(
        cpSlideJointNew(a, b, anchor_a, anchor_b, joint.limit->lower, joint.limit->upper));
  } else if (joint.kind == JointKind::Distance && joint.length == 0) {
    parts.push_back(cpPivotJointNew2(a, b, anchor_a, anchor_b));
  } else if (joint.kind == JointKind::Distance) {
    parts.push_back(cpPinJointNew(a, b, anchor_a, anchor_b));
    cpPinJointSetDist(parts.back(), joint.length);
  }
}

void add_angular(const Joint& joint, cpBody* a, cpBody* b, std::vector<cpConstraint*>& parts) {
  if (joint.kind == JointKind::Weld || joint.kind == JointKind::Prismatic) {
    parts.push_back(cpGearJointNew(a, b, joint.reference_angle, 1));
  }
  if (joint.kind != JointKind::Revolute) return;
  if (joint.motor) {
    // Chipmunk's rate is that of a relative to b.
    parts.push_back(cpSimpleMotorNew(a, b, -joint.motor->speed));
    cpConstraintSetMaxForce(parts.back(), joint.motor->max_force);
  }
  if (joint.limit) {
    parts.push_back(cpRotaryLimitJointNew(a, b, joint.reference_angle + joint.limit->lower,
                                          joint.reference_angle + joint.limit->upper));
  }
}

}  // namespace

std::vector<cpShape*> new_shapes(cpBody* body, const Shape& shape) {
  if (shape.kind == ShapeKind::Circle) {
    return {cpCircleShapeNew(body, shape.radius, to_engine(shape.center))};
  }
  if (shape.kind == ShapeKind::Polygon) {
    std::vector<cpVect> corners;
    for (const Vec2 corner : shape.vertices) corners.push_back(to_engine(corner));
    return {cpPolyShapeNewRaw(body, static_cast<int>(corners.size()), corners.data(), 0)};
  }
  std::vector<cpShape*> segments;
  for (const Edge& edge : edges_of(shape)) {
    segments.push_back(cpSegmentShapeNew(body, to_engine(edge.from), to_engine(edge.to), 0));
    // A free end is its own neighbor, which leaves its cap solid.
    cpSegmentShapeSetNeighbors(segments.back(),
                               to_engine(edge.before == edge.to ? edge.from : edge.before),
                               to_engine(edge.after == edge.from ? edge.to : edge.after));
  }
  return segments;
}

std::vector<cpConstraint*> new_constraints(const Joint& joint, cpBody* a, cpBody* b) {
  std::vector<cpConstraint*> parts;
  if (std::isfinite(cpBodyGetMoment(a)) || std::isfinite(cpBodyGetMoment(b))) {
    add_angular(joint, a, b, parts);
  }
  if (std::isfinite(cpBodyGetMass(a)) || std::isfinite(cpBodyGetMass(b))) {
    add_linear(joint, a, b, parts);
  }
  for (cpConstraint* part : parts) cpConstraintSetCollideBodies(part, joint.collide);
  return parts;
}

std::optional<double> Factoring::factor(double value, bool dynamic) const {
  if (rule_ == Mixing::Multiply) return value;
  if (rule_ == Mixing::GeometricMean) return std::sqrt(value);
  if (dynamic && value != common_) return std::nullopt;
  const double dynamic_factor = std::sqrt(common_);
  if (dynamic) return dynamic_factor;
  const double pair = mix(rule_, common_, value);
  if (pair == 0) return 0.0;
  if (dynamic_factor == 0) return std::nullopt;
  return pair / dynamic_factor;
}

}  // namespace physbench::chipmunk
