#include "translation.hpp"

#include "common/settings.hpp"

namespace physbench::tuned_adapter {
namespace {

/// For enumerations that list the same things in the same order.
template <auto kLast, auto kLastTranslated>
auto same_position(decltype(kLast) value) {
  static_assert(static_cast<int>(kLast) == static_cast<int>(kLastTranslated));
  return static_cast<decltype(kLastTranslated)>(value);
}

tuned::ShapeDef translate_shape(const Shape& shape) {
  tuned::ShapeDef def;
  std::vector<tuned::Vec2> points;
  for (const Vec2 vertex : shape.vertices) points.push_back(translate(vertex));
  switch (shape.kind) {
    case ShapeKind::Circle:
      def.geometry = tuned::Circle{shape.radius, translate(shape.center)};
      break;
    case ShapeKind::Polygon:
      def.geometry = tuned::Polygon{std::move(points)};
      break;
    case ShapeKind::Chain:
      def.geometry = tuned::Chain{std::move(points), shape.loop, shape.one_sided};
      break;
    case ShapeKind::Capsule:
      break;  // Not in its greeting, so never sent.
  }
  def.friction = shape.friction;
  def.restitution = shape.restitution;
  def.sensor = shape.sensor;
  def.filter = {shape.filter.category, shape.filter.mask, shape.filter.group};
  return def;
}

}  // namespace

tuned::BodyType translate(BodyType type) {
  return same_position<BodyType::Dynamic, tuned::BodyType::Dynamic>(type);
}

tuned::Settings translate(const World& world, const Settings& settings) {
  constexpr auto mixing = same_position<Mixing::Average, tuned::Mixing::Average>;
  tuned::Settings result;
  result.gravity = translate(world.gravity);
  result.substeps = count_of(settings, "substeps");
  result.slop = number_of(settings, "slop");
  result.contact_hertz = number_of(settings, "contact_hertz");
  result.sleep = world.sleep;
  result.time_to_sleep = number_of(settings, "time_to_sleep");
  result.report_contacts = world.contacts;
  result.friction_mixing = mixing(world.friction_mixing);
  result.restitution_mixing = mixing(world.restitution_mixing);
  return result;
}

tuned::BodyDef translate(const Body& body) {
  tuned::BodyDef def{
      .type = translate(body.type),
      .position = translate(body.position),
      .angle = body.angle,
      .velocity = translate(body.velocity),
      .angular_velocity = body.angular_velocity,
      .mass = tuned::Mass{body.mass, body.inertia, translate(body.center_of_mass)},
      .linear_damping = body.linear_damping,
      .angular_damping = body.angular_damping,
      .gravity_scale = body.gravity_scale,
      .fixed_rotation = body.fixed_rotation,
      .bullet = body.bullet,
      .awake = body.awake,
      .tag = body.id,
  };
  for (const Shape& shape : body.shapes) def.shapes.push_back(translate_shape(shape));
  return def;
}

tuned::JointDef translate(const Joint& joint, tuned::BodyId a, tuned::BodyId b) {
  tuned::JointDef def{
      .kind = same_position<JointKind::Weld, tuned::JointKind::Weld>(joint.kind),
      .a = a,
      .b = b,
      .anchor_a = translate(joint.anchor_a),
      .anchor_b = translate(joint.anchor_b),
      .axis = translate(joint.axis),
      .reference_angle = joint.reference_angle,
      .length = joint.length,
      .stiffness = joint.stiffness,
      .damping = joint.damping,
      .collide = joint.collide,
  };
  if (joint.limit) def.limit = {joint.limit->lower, joint.limit->upper};
  if (joint.motor) def.motor = {joint.motor->speed, joint.motor->max_force};
  return def;
}

}  // namespace physbench::tuned_adapter
