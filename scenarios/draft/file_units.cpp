// The way back from SI units, for a draft that keeps tables written in others.
#include <algorithm>

#include "draft_parts.hpp"

namespace physbench {
namespace {

void convert_shape(const Units& to, Shape& shape) {
  shape.center = to.vector(shape.center);
  for (Vec2& vertex : shape.vertices) vertex = to.vector(vertex);
  for (double* length : {&shape.radius, &shape.corner_radius, &shape.surface_speed}) {
    *length = to.length(*length);
  }
}

void convert_body(const Units& to, Body& body) {
  for (Vec2* vector : {&body.position, &body.velocity, &body.center_of_mass}) {
    *vector = to.vector(*vector);
  }
  body.angle = to.angle(body.angle);
  body.angular_velocity = to.angle(body.angular_velocity);
  body.inertia = to.length(to.length(body.inertia));
  for (Shape& shape : body.shapes) convert_shape(to, shape);
}

void convert_joint(const Units& to, Joint& joint) {
  for (Vec2* vector :
       {&joint.anchor_a, &joint.anchor_b, &joint.ground_a, &joint.ground_b, &joint.target}) {
    *vector = to.vector(*vector);
  }
  joint.axis.y = to.angle(joint.axis.y);
  joint.reference_angle = to.angle(joint.reference_angle);
  joint.length = to.length(joint.length);
  joint.max_force = to.length(joint.max_force);
  if (joint.break_force) joint.break_force = to.length(*joint.break_force);
  if (auto& spring = joint.angular_spring) {
    spring = {std::abs(to.torque(spring->stiffness)), std::abs(to.torque(spring->damping))};
  }
  if (auto& limit = joint.limit) {
    const double scale = joint.kind == JointKind::Revolute ? to.angle(1) : to.meters;
    limit = {std::min(limit->lower * scale, limit->upper * scale),
             std::max(limit->lower * scale, limit->upper * scale)};
  }
  if (auto& motor = joint.motor) {
    motor = joint.kind == JointKind::Prismatic
                ? JointMotor{to.length(motor->speed), to.length(motor->max_force)}
                : JointMotor{to.angle(motor->speed), std::abs(to.torque(motor->max_force))};
  }
}

void convert_probe(const Units& to, Expectation& expectation) {
  const Quantity quantity = expectation.probe->quantity;
  double factor = to.meters;
  if (quantity == Quantity::Y || quantity == Quantity::Vy) factor = to.vector({0, 1}).y;
  if (quantity == Quantity::Angle || quantity == Quantity::AngularVelocity) factor = to.angle(1);
  if (expectation.min) *expectation.min *= factor;
  if (expectation.max) *expectation.max *= factor;
  if (factor < 0) std::swap(expectation.min, expectation.max);
}

}  // namespace

Draft in_file_units(Draft draft) {
  const Units to{1 / draft.scene.units.meters, draft.scene.units.y_down};
  World& world = draft.scene.world;
  world.gravity = to.vector(world.gravity);
  if (auto& box = world.bounds) {
    const Vec2 low = to.vector({box->left, box->bottom});
    const Vec2 high = to.vector({box->right, box->top});
    box = Bounds{low.x, low.y, high.x, high.y};
  }
  if (auto& force = world.central_force) {
    force = {to.vector(force->center), force->strength * to.meters * to.meters * to.meters};
  }
  draft.starts.jitter = to.length(draft.starts.jitter);
  for (DraftBody& one : draft.bodies) convert_body(to, one.body);
  for (DraftJoint& one : draft.joints) convert_joint(to, one.joint);
  for (Expectation& expectation : draft.scene.expectations) {
    if (expectation.probe) convert_probe(to, expectation);
  }
  return draft;
}

}  // namespace physbench
