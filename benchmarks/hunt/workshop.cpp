#include "workshop.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "benchmarks/judges/overlap/overlap_finder.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

constexpr double kThinnest = 0.1;  // m: the least that Box2D's manual advises for a moving body.

BodyState placed_as(const Body& body) { return {body.id, body.position, body.angle}; }

Shape snapped_box(double width, double height) {
  return box_shape(round_to_digits(std::max(width, kThinnest), 3),
                   round_to_digits(std::max(height, kThinnest), 3));
}

}  // namespace

double snapped(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }
Vec2 snapped(Vec2 value) { return {snapped(value.x), snapped(value.y)}; }

Workshop::Workshop(std::uint64_t seed) : random_(seed) {}

double Workshop::between(double low, double high) {
  return round_to_digits(random_.uniform(low, high), 3);
}

double Workshop::magnitude(double low, double high) {
  return round_to_digits(low * std::pow(high / low, random_.uniform()), 3);
}

std::vector<Shape> Workshop::any_shapes(double reach) {
  const int kind = whole(0, extended ? 11 : 8);
  if (kind < 3) return {circle_shape(snapped(reach))};
  const double slant = between(0.2, 1.2);  // Of a box's diagonal.
  const Vec2 size{2 * reach * std::cos(slant), 2 * reach * std::sin(slant)};
  if (kind < 6) return {snapped_box(size.x, size.y)};
  if (kind < 8) {
    Shape polygon = snapped_box(1, 1);
    polygon.vertices.clear();
    for (int i = 0, sides = whole(3, 8); i < sides; ++i) {
      const double turns = (i + between(-0.25, 0.25)) / sides;
      polygon.vertices.push_back(snapped(rotated({reach, 0}, 2 * std::numbers::pi * turns)));
    }
    return {polygon};
  }
  if (kind == 8) {  // A hammer, which is concave.
    Shape head = snapped_box(0.5 * reach, 1.1 * reach);
    for (Vec2& vertex : head.vertices) vertex = snapped(vertex + Vec2{0.5 * reach, 0});
    return {snapped_box(1.8 * reach, 0.4 * reach), head};
  }
  if (kind == 9) {
    Shape rounded = snapped_box(0.6 * size.x, 0.6 * size.y);
    rounded.corner_radius = snapped(0.25 * reach);
    return {rounded};
  }
  return {{.kind = ShapeKind::Capsule,
           .radius = snapped(0.4 * reach),
           .vertices = {snapped(Vec2{-0.6 * reach, 0}), snapped(Vec2{0.6 * reach, 0})}}};
}

Shape Workshop::limb(double length, double width) {
  width = std::max(width, kThinnest);
  if (!extended || length < 1.5 * width || chance(0.5)) return snapped_box(length, width);
  const double half = snapped((length - width) / 2);
  return {.kind = ShapeKind::Capsule,
          .radius = snapped(width / 2),
          .vertices = {{-half, 0}, {half, 0}}};
}

void Workshop::begin_group(const std::string& name) {
  group_name_ = name;
  group_start_ = draft.bodies.size();
  group_joints_ = draft.joints.size();
  ++groups_;
  surface_ = {};
  if (chance(0.5)) surface_.friction = chance(0.2) ? 0 : between(0.1, 1);
  if (chance(0.25)) surface_.restitution = between(0.1, 0.9);
  // Games have fully elastic balls, and there any energy that a bounce adds stays to be seen.
  if (surface_.restitution > 0.8) surface_.restitution = 1;
  density_ = magnitude(0.5, 3);
}

BodyId Workshop::add(BodyType type, std::vector<Shape> shapes, Vec2 position, double angle) {
  for (Shape& shape : shapes) {
    shape.friction = surface_.friction;
    shape.restitution = surface_.restitution;
  }
  Body made{.id = static_cast<BodyId>(draft.bodies.size()),
            .type = type,
            .position = snapped(position),
            .angle = snapped(angle),
            .shapes = std::move(shapes)};
  if (density_of(made) > 0) set_mass_from_shapes(made, chance(0.2) ? magnitude(0.5, 5) : density_);
  const BodyId id = made.id;
  draft.bodies.push_back({std::move(made), {fmt::format("{}_{}", group_name_, id)}});
  return id;
}

void Workshop::weight(BodyId id, double reach) {
  Body& weighted = body(id);
  weighted.center_of_mass = snapped(rotated({between(0.2, 1) * reach, 0}, between(0, 6.28)));
  weighted.inertia = round_to_digits(weighted.inertia * between(0.4, 1), 4);
}

Joint& Workshop::join(JointKind kind, BodyId a, BodyId b, Vec2 on_a, Vec2 on_b) {
  const auto local = [&](BodyId id, Vec2 point) {
    return snapped(rotated(point - body(id).position, -body(id).angle));
  };
  Joint joint{.kind = kind, .a = a, .b = b, .anchor_a = local(a, on_a), .anchor_b = local(b, on_b)};
  if (kind == JointKind::Distance || kind == JointKind::Spring) {
    joint.length = snapped(length(on_b - on_a));
  } else if (kind != JointKind::Wheel) {
    joint.reference_angle = body(b).angle - body(a).angle;
  }
  draft.joints.push_back({static_cast<JointId>(draft.joints.size()), joint});
  return draft.joints.back().joint;
}

void Workshop::join_somehow(JointKind kind, BodyId a, BodyId b, Vec2 on_a, Vec2 on_b) {
  Joint& joint = join(kind, a, b, on_a, on_b);
  const Body& moved = body(body(b).type == BodyType::Dynamic ? b : a);
  const double weight = 10 * moved.mass;  // N.
  const double omega = 2 * std::numbers::pi * magnitude(0.5, 4);
  const double ratio = chance(0.3) ? 0 : between(0.1, 0.8);
  if (kind == JointKind::Revolute) {
    if (chance(0.3)) joint.limit = {between(-1.5, -0.1), between(0.1, 1.5)};
    if (chance(0.15))
      joint.motor = {between(-4, 4), round_to_digits(weight * scale * magnitude(0.3, 5), 3)};
    if (extended && !joint.motor && chance(0.3)) {
      joint.angular_spring = {round_to_digits(moved.inertia * omega * omega, 3),
                              round_to_digits(2 * ratio * moved.inertia * omega, 3)};
    }
  } else if (kind == JointKind::Prismatic) {
    joint.axis = one_of<Vec2>({{1, 0}, {0, 1}, {0.6, 0.8}, {-0.8, 0.6}});
    joint.limit = {between(-scale, 0), between(0.1 * scale, scale)};
    if (chance(0.3)) joint.motor = {between(-2, 2), round_to_digits(weight * magnitude(0.3, 5), 3)};
  } else if (kind == JointKind::Spring) {
    joint.stiffness = round_to_digits(moved.mass * omega * omega, 3);
    joint.damping = round_to_digits(2 * ratio * moved.mass * omega, 3);
  } else if (kind == JointKind::Distance && chance(0.3)) {
    joint.limit = {0, snapped(joint.length * between(1, 1.3))};
  }
}

Bounds Workshop::group_box() const {
  Bounds box{1e30, 1e30, -1e30, -1e30};
  for (std::size_t i = group_start_; i < draft.bodies.size(); ++i) {
    const Body& part = draft.bodies[i].body;
    for (const Shape& shape : part.shapes) box = including(box, shape, placed_as(part));
  }
  return box;
}

void Workshop::move_group(Vec2 offset) {
  offset = snapped(offset);
  for (std::size_t i = group_start_; i < draft.bodies.size(); ++i) {
    draft.bodies[i].body.position = snapped(draft.bodies[i].body.position + offset);
  }
}

void Workshop::excuse_overlaps() {
  const auto joined = [&](BodyId a, BodyId b) {
    return std::any_of(draft.joints.begin() + static_cast<std::ptrdiff_t>(group_joints_),
                       draft.joints.end(), [&](const DraftJoint& one) {
                         return std::minmax(one.joint.a, one.joint.b) == std::minmax(a, b);
                       });
  };
  bool overlapping = false;
  for (std::size_t i = group_start_; i < draft.bodies.size() && !overlapping; ++i) {
    for (std::size_t k = group_start_; k < i && !overlapping; ++k) {
      const Body& a = draft.bodies[i].body;
      const Body& b = draft.bodies[k].body;
      overlapping = !a.shapes.empty() && !b.shapes.empty() &&
                    penetration(a, placed_as(a), b, placed_as(b)) > -0.02 && !joined(a.id, b.id);
    }
  }
  for (std::size_t i = group_start_; overlapping && i < draft.bodies.size(); ++i) {
    for (Shape& shape : draft.bodies[i].body.shapes)
      shape.filter.group = static_cast<std::int16_t>(-groups_);
  }
}

void Workshop::throw_group(Vec2 velocity, double spin) {
  const Vec2 pivot = draft.bodies[group_start_].body.position;
  for (std::size_t i = group_start_; i < draft.bodies.size(); ++i) {
    Body& part = draft.bodies[i].body;
    const Vec2 arm = to_world(placed_as(part), part.center_of_mass) - pivot;
    part.velocity = snapped(velocity + spin * perpendicular(arm));
    part.angular_velocity = spin;
  }
}

}  // namespace physbench
