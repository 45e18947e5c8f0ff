#include "translation.hpp"

#include "adapters/common/settings.hpp"

namespace physbench::tuned_adapter {
namespace {

/// For enumerations that list the same things in the same order.
template <auto kLast, auto kLastTranslated>
auto same_position(decltype(kLast) value) {
  static_assert(static_cast<int>(kLast) == static_cast<int>(kLastTranslated));
  return static_cast<decltype(kLastTranslated)>(value);
}

tuned::JointKind translate_kind(JointKind kind) {
  switch (kind) {
    case JointKind::Revolute:
      break;
    case JointKind::Distance:
      return tuned::JointKind::Distance;
    case JointKind::Spring:
      return tuned::JointKind::Spring;
    case JointKind::Prismatic:
      return tuned::JointKind::Prismatic;
    case JointKind::Weld:
      return tuned::JointKind::Weld;
    case JointKind::Wheel:
      return tuned::JointKind::Wheel;
    case JointKind::Gear:
      return tuned::JointKind::Gear;
    case JointKind::Pulley:
      return tuned::JointKind::Pulley;
    case JointKind::Target:
      return tuned::JointKind::Target;
  }
  return tuned::JointKind::Revolute;
}

std::string name_of_rule(Mixing rule) {
  switch (rule) {
    case Mixing::GeometricMean:
      break;
    case Mixing::Min:
      return "Min";
    case Mixing::Max:
      return "Max";
    case Mixing::Multiply:
      return "Multiply";
    case Mixing::Average:
      return "Average";
  }
  return "GeometricMean";
}

}  // namespace

tuned::ShapeDef translate(const Shape& shape, ShapeIndex index) {
  tuned::ShapeDef def{.friction = shape.friction,
                      .restitution = shape.restitution,
                      .sensor = shape.sensor,
                      .filter = translate(shape.filter),
                      .one_way = shape.one_way,
                      .surface_speed = shape.surface_speed,
                      .rolling_resistance = shape.rolling_resistance,
                      .tag = index};
  std::vector<tuned::Vec2> points;
  for (const Vec2 vertex : shape.vertices) points.push_back(translate(vertex));
  switch (shape.kind) {
    case ShapeKind::Circle:
      def.geometry = tuned::Circle{shape.radius, translate(shape.center)};
      break;
    case ShapeKind::Polygon:
      def.geometry = tuned::Polygon{std::move(points), shape.corner_radius};
      break;
    case ShapeKind::Capsule:
      def.geometry = tuned::capsule(points.at(0), points.at(1), shape.radius);
      break;
    case ShapeKind::Chain:
      def.geometry = tuned::Chain{std::move(points), shape.loop, shape.one_sided};
      break;
  }
  return def;
}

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
  for (ShapeIndex i = 0; i < body.shapes.size(); ++i)
    def.shapes.push_back(translate(body.shapes[i], i));
  return def;
}

tuned::JointDef translate(const Joint& joint) {
  tuned::JointDef def{
      .kind = translate_kind(joint.kind),
      .anchor_a = translate(joint.anchor_a),
      .anchor_b = translate(joint.anchor_b),
      .axis = translate(joint.axis),
      .reference_angle = joint.reference_angle,
      .length = joint.length,
      .stiffness = joint.stiffness,
      .damping = joint.damping,
      .collide = joint.collide,
      .break_force = joint.break_force,
      .ratio = joint.ratio,
      .ground_a = translate(joint.ground_a),
      .ground_b = translate(joint.ground_b),
      .target = translate(joint.target),
      .max_force = joint.max_force,
  };
  if (joint.limit) def.limit = {joint.limit->lower, joint.limit->upper};
  if (joint.motor) def.motor = {joint.motor->speed, joint.motor->max_force};
  if (const auto& spring = joint.angular_spring)
    def.angular_spring = {spring->stiffness, spring->damping};
  return def;
}

std::vector<std::string> setup_of(const World& world) {
  std::vector<std::string> lines;
  if (!world.sleep) lines.emplace_back("settings.sleep = false;");
  if (world.contacts) lines.emplace_back("settings.report_contacts = true;");
  if (world.friction_mixing != Mixing::GeometricMean) {
    lines.push_back("settings.friction_mixing = Mixing::" + name_of_rule(world.friction_mixing) +
                    ";");
  }
  if (world.restitution_mixing != Mixing::Max) {
    lines.push_back(
        "settings.restitution_mixing = Mixing::" + name_of_rule(world.restitution_mixing) + ";");
  }
  lines.emplace_back("world.step(dt);");
  return lines;
}

}  // namespace physbench::tuned_adapter
