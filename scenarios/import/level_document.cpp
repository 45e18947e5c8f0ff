// Writes a level with the keys of a scene file, leaving out those that have their default.
#include <algorithm>

#include "level.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/model/kinds.hpp"

namespace physbench {
namespace {

void put(Node& table, std::string_view key, double value, double usual = 0) {
  if (value != usual) table.set(key, number_node(value));
}

void put(Node& table, std::string_view key, Vec2 value) {
  if (value != Vec2{}) table.set(key, vector_node(value));
}

void put_flag(Node& table, std::string_view key, bool value, bool usual = false) {
  if (value != usual) table.set(key, boolean_node(value));
}

// The size of an outline that is an upright rectangle around the body's origin.
std::optional<Vec2> box_size(const Shape& shape) {
  if (shape.kind != ShapeKind::Polygon || shape.vertices.size() != 4) return std::nullopt;
  const Vec2 size{2 * std::abs(shape.vertices[0].x), 2 * std::abs(shape.vertices[0].y)};
  const std::vector<Vec2> corners = box_shape(size.x, size.y).vertices;
  if (!std::is_permutation(corners.begin(), corners.end(), shape.vertices.begin())) return {};
  return size;
}

void put_points(Node& table, std::string_view key, const Shape& shape) {
  Node& points = table.set(key, list_node());
  for (const Vec2 vertex : shape.vertices) points.items.push_back(vector_node(vertex));
}

void put_outline(Node& table, const Shape& shape) {
  switch (shape.kind) {
    case ShapeKind::Circle:
      put(table, "circle", shape.radius);
      put(table, "offset", shape.center);
      break;
    case ShapeKind::Polygon:
      if (const std::optional<Vec2> size = box_size(shape)) {
        put(table, "box", *size);
      } else {
        put_points(table, "polygon", shape);
      }
      put(table, "corner_radius", shape.corner_radius);
      break;
    case ShapeKind::Capsule: {
      Node& capsule = table.set("capsule", table_node(table.line));
      capsule.set("from", vector_node(shape.vertices[0]));
      capsule.set("to", vector_node(shape.vertices[1]));
      put(capsule, "radius", shape.radius);
      break;
    }
    case ShapeKind::Chain:
      put_points(table, "chain", shape);
      put_flag(table, "loop", shape.loop);
      put_flag(table, "one_sided", shape.one_sided);
      break;
  }
}

void put_shape(Node& table, const LevelShape& part, const LevelBody& owner) {
  const Shape usual;
  const Shape& shape = part.shape;
  put_outline(table, shape);
  const bool spreads_mass = !owner.mass || owner.shapes.size() > 1;
  if (owner.body.type == BodyType::Dynamic && spreads_mass) put(table, "density", part.density, 1);
  put(table, "friction", shape.friction, usual.friction);
  put(table, "restitution", shape.restitution);
  put_flag(table, "sensor", shape.sensor);
  put_flag(table, "one_way", shape.one_way);
  put(table, "surface_speed", shape.surface_speed);
  put(table, "rolling_resistance", shape.rolling_resistance);
  put(table, "category", shape.filter.category, usual.filter.category);
  put(table, "mask", shape.filter.mask, usual.filter.mask);
  put(table, "group", shape.filter.group);
}

void put_spring(Node& table, const LevelJoint& entry) {
  if (entry.joint.stiffness > 0) {
    put(table, "stiffness", entry.joint.stiffness);
    put(table, "damping", entry.joint.damping);
  } else if (entry.frequency > 0) {
    put(table, "frequency", entry.frequency);
    put(table, "damping_ratio", entry.damping_ratio);
  }
}

void put_ends(Node& table, const Joint& joint, const Level& level) {
  const bool two = joint.kind != JointKind::Target;
  if (two) table.set("a", literal_node(level.bodies[joint.a].name));
  table.set("b", literal_node(level.bodies[joint.b].name));
  if (two) table.set("local_anchor_a", vector_node(joint.anchor_a));
  table.set("local_anchor_b", vector_node(joint.anchor_b));
}

Node joint_node(const LevelJoint& entry, const Level& level) {
  const Joint& joint = entry.joint;
  Node table = table_node(entry.line);
  if (!entry.name.empty()) table.set("name", literal_node(entry.name));
  table.set("kind", text_node(std::string(name_of(joint.kind))));
  if (joint.kind != JointKind::Gear) put_ends(table, joint, level);
  switch (joint.kind) {
    case JointKind::Prismatic:
      table.set("local_axis", vector_node(joint.axis));
      [[fallthrough]];
    case JointKind::Revolute:
    case JointKind::Weld:
      put(table, "reference_angle", joint.reference_angle,
          level.bodies[joint.b].body.angle - level.bodies[joint.a].body.angle);
      break;
    case JointKind::Wheel:
      table.set("local_axis", vector_node(joint.axis));
      break;
    case JointKind::Pulley:
      table.set("ground_a", vector_node(joint.ground_a));
      table.set("ground_b", vector_node(joint.ground_b));
      put(table, "ratio", joint.ratio, 1);
      put(table, "length", joint.length);
      break;
    case JointKind::Distance:
    case JointKind::Spring:
      table.set("length", number_node(joint.length));
      break;
    case JointKind::Gear:
      table.set("joint_a", literal_node(level.joints[joint.joint_a].name));
      table.set("joint_b", literal_node(level.joints[joint.joint_b].name));
      put(table, "ratio", joint.ratio, 1);
      break;
    case JointKind::Target:
      table.set("target", vector_node(joint.target));
      put(table, "max_force", joint.max_force);
      break;
  }
  put_spring(table, entry);
  if (joint.limit) table.set("limit", vector_node({joint.limit->lower, joint.limit->upper}));
  if (joint.motor) {
    Node& motor = table.set("motor", table_node(entry.line));
    motor.set("speed", number_node(joint.motor->speed));
    motor.set("max_force", number_node(joint.motor->max_force));
  }
  put_flag(table, "collide", joint.collide);
  return table;
}

}  // namespace

Node body_node(const LevelBody& entry) {
  const Body& body = entry.body;
  Node table = table_node(entry.line);
  table.set("name", literal_node(entry.name));
  for (const std::string& tag : entry.tags) table.append("tags", literal_node(tag));
  if (body.type != BodyType::Dynamic) {
    table.set("type", text_node(body.type == BodyType::Static ? "static" : "kinematic"));
  }
  put(table, "position", body.position);
  put(table, "angle", body.angle);
  put(table, "velocity", body.velocity);
  put(table, "angular_velocity", body.angular_velocity);
  if (body.type == BodyType::Dynamic) {
    put(table, "mass", entry.mass.value_or(0));
    put(table, "inertia", entry.inertia.value_or(0));
    if (entry.center_of_mass) table.set("center_of_mass", vector_node(*entry.center_of_mass));
    put(table, "linear_damping", body.linear_damping);
    put(table, "angular_damping", body.angular_damping);
    put(table, "gravity_scale", body.gravity_scale, 1);
    put_flag(table, "fixed_rotation", body.fixed_rotation);
    put_flag(table, "bullet", body.bullet);
    put_flag(table, "awake", body.awake, true);
  }
  for (const LevelShape& part : entry.shapes) {
    Node shape = table_node(entry.line);
    put_shape(entry.shapes.size() == 1 ? table : shape, part, entry);
    if (entry.shapes.size() > 1) table.append("shape", std::move(shape));
  }
  return table;
}

Node literal_node(std::string_view text) {
  std::string escaped;
  for (const char letter : text) escaped.append(letter == '{' || letter == '}' ? 2 : 1, letter);
  return text_node(std::move(escaped));
}

Node vector_node(Vec2 value) { return list_node({number_node(value.x), number_node(value.y)}); }

Node to_document(const Level& level, const std::string& name) {
  Node root = table_node();
  root.set("format", number_node(1));
  root.set("name", text_node(name));
  root.set("purpose", text_node("A level imported from " + level.source + "."));
  root.set("laws", boolean_node(true));
  if (level.pixels_per_meter != 1 || level.y_down) {
    Node& units = root.set("units", table_node());
    put(units, "pixels_per_meter", level.pixels_per_meter, 1);
    put_flag(units, "y_down", level.y_down);
  }
  Node& world = root.set("world", table_node());
  if (level.gravity) world.set("gravity", vector_node(*level.gravity));
  world.set("hz", number_node(level.hz));
  world.set("duration", number_node(10));
  world.set("sleep", boolean_node(level.sleep));
  root.set("ensemble", table_node()).set("size", number_node(5));
  for (const LevelBody& body : level.bodies) root.append("body", body_node(body));
  for (const LevelJoint& joint : level.joints) root.append("joint", joint_node(joint, level));
  for (const Node& action : level.actions) root.append("action", action);
  return root;
}

}  // namespace physbench
