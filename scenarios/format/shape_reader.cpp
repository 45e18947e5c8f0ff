#include "shape_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "keys.hpp"
#include "quantities.hpp"
#include "scenarios/formula/portable_math.hpp"
#include "scenarios/geometry/convex_parts.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/model/kinds.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"
#include "table_source.hpp"

namespace physbench {
namespace {

Table named_material(const Table& table, std::string_view key) {
  const Table materials = table_at(table, table.source().document->root).table("material");
  return materials.table(materials.keys()[table.choice(key, materials.keys())]);
}

Outline regular_polygon(const Table& table, const Units& units) {
  table.allow_only({"sides", "radius"});
  const int sides = table.integer("sides", 3, limits::kPolygonVertices);
  const Vec2 down{0, -units.length(table.positive("radius"))};
  Outline outline;
  for (int i = 0; i < sides; ++i) {
    outline.push_back(portable::rotated(down, std::numbers::pi * (2 * i + 1) / sides));
  }
  return outline;
}

// In SI units, before the shape's own angle and offset.
Outline read_points(const Table& table, const std::string& key, const Units& units) {
  if (key == "circle") return {Vec2{}};
  if (key == "capsule") {
    const Table capsule = table.table(key);
    capsule.allow_only({"from", "to", "radius"});
    return {units.vector(capsule.vec2("from")), units.vector(capsule.vec2("to"))};
  }
  if (key == "regular_polygon") return regular_polygon(table.table(key), units);
  if (key == "box") {
    const Vec2 size = table.vec2(key);
    if (size.x <= 0 || size.y <= 0) {
      table.fail(key, fmt::format("the size must be positive, not {} by {}", size.x, size.y));
    }
    return box_shape(units.length(size.x), units.length(size.y)).vertices;
  }
  Outline points = table.points(key);
  for (Vec2& point : points) point = units.vector(point);
  return points;
}

Shape read_chain(const Table& table, Shape shape, Outline points) {
  shape.kind = ShapeKind::Chain;
  shape.loop = table.boolean("loop", false);
  shape.one_sided = table.boolean("one_sided", false);
  if (shape.one_sided && shape.one_way) table.fail("one_sided", "give either this or one_way");
  if (shape.loop && points.size() > 1 && points.front() == points.back()) points.pop_back();
  if (points.size() < (shape.loop ? 3U : 2U)) {
    table.fail("chain", shape.loop ? "a loop needs 3 or more points" : "needs 2 or more points");
  }
  for (std::size_t i = 0; i < points.size() - (shape.loop ? 0 : 1); ++i) {
    const std::size_t next = (i + 1) % points.size();
    if (!far_enough(points[i], points[next])) {
      table.fail("chain", fmt::format("points {} and {} must be over 5 mm apart", i + 1, next + 1));
    }
  }
  shape.vertices = std::move(points);
  return shape;
}

double read_radius(const Table& table, std::string_view key, const Units& units) {
  const double radius = table.number(key);
  if (radius <= 0) table.fail(key, fmt::format("the radius must be positive, not {}", radius));
  return within(table, key, units.length(radius), limits::kSmallestRadius, limits::kShapeReach);
}

Shape read_capsule(const Table& table, Shape shape, Outline ends, const Units& units) {
  shape.kind = ShapeKind::Capsule;
  shape.radius = read_radius(table.table("capsule"), "radius", units);
  if (!far_enough(ends[0], ends[1])) {
    table.fail("capsule", "its two ends must be over 5 mm apart; use a circle");
  }
  shape.vertices = std::move(ends);
  return shape;
}

std::vector<Shape> read_polygon(const Table& table, const std::string& key, Shape shape,
                                Outline points, const Units& units) {
  shape.kind = ShapeKind::Polygon;
  shape.corner_radius =
      within(table, "corner_radius", units.length(table.non_negative("corner_radius", 0)), 0,
             limits::kShapeReach);
  std::vector<Shape> parts;
  try {
    for (Outline& part : convex_parts(std::move(points))) {
      parts.emplace_back(shape).vertices = std::move(part);
    }
  } catch (const ShapeError& error) {
    table.fail(key, error.what());
  }
  return parts;
}

bool is_written_by(ShapeKind kind, std::string_view key) {
  switch (kind) {
    case ShapeKind::Circle:
    case ShapeKind::Capsule:
    case ShapeKind::Chain:
      break;
    case ShapeKind::Polygon:
      return key == "box" || key.ends_with("polygon");
  }
  return key == name_of(kind);
}

// Of one of keys::kOutlines.
ShapeKind kind_of_outline(std::string_view key) {
  static const std::vector<ShapeKind> kKinds = all_values<ShapeKind>();
  return *std::ranges::find_if(kKinds, [&](ShapeKind kind) { return is_written_by(kind, key); });
}

}  // namespace

Layers Layers::under(const Table& table, std::string_view material_key) const {
  Layers layers;
  layers.tables_.push_back(table);
  if (table.has(material_key)) layers.tables_.push_back(named_material(table, material_key));
  layers.tables_.insert(layers.tables_.end(), tables_.begin(), tables_.end());
  return layers;
}

const Table& Layers::giving(std::string_view key) const {
  for (const Table& table : tables_) {
    if (table.has(key)) return table;
  }
  return tables_.front();
}

Shape read_surface(const Layers& layers, const Units& units, const Shape& fallback) {
  const auto number = [&](std::string_view key, double otherwise, double highest) {
    const Table& table = layers.giving(key);
    return within(table, key, table.non_negative(key, otherwise), 0, highest);
  };
  const auto bits = [&](std::string_view key, int otherwise) {
    return static_cast<std::uint16_t>(layers.giving(key).integer(key, 0, 0xFFFF, otherwise));
  };
  Shape shape;
  shape.friction = number("friction", fallback.friction, 1e6);
  shape.restitution = number("restitution", fallback.restitution, 100);
  shape.rolling_resistance = number("rolling_resistance", fallback.rolling_resistance, 1e6);
  shape.sensor = layers.giving("sensor").boolean("sensor", false);
  shape.filter.category = bits("category", fallback.filter.category);
  shape.filter.mask = bits("mask", fallback.filter.mask);
  shape.filter.group = static_cast<std::int16_t>(
      layers.giving("group").integer("group", -32768, 32767, fallback.filter.group));
  if (shape.sensor) return shape;
  shape.one_way = layers.giving("one_way").boolean("one_way", fallback.one_way);
  // Clockwise as seen, with y up or down, so the top of a belt runs toward +x in both.
  const Table& belt = layers.giving("surface_speed");
  shape.surface_speed =
      belt.has("surface_speed")
          ? bounded(belt, "surface_speed", units.length(belt.number("surface_speed")))
          : fallback.surface_speed;
  return shape;
}

std::vector<Shape> read_outline(const Table& table, const Shape& surface, double angle,
                                const Units& units) {
  std::string key;
  for (const std::string& candidate : keys::kOutlines) {
    if (!table.has(candidate)) continue;
    if (!key.empty()) {
      table.fail(candidate, fmt::format("there is a {} already; for several shapes, use "
                                        "[[body.shape]] tables",
                                        key));
    }
    key = candidate;
  }
  for (const char* flag : {"loop", "one_sided"}) {
    if (key != "chain" && table.has(flag)) table.fail(flag, "applies only to a chain");
  }
  if (table.has("corner_radius") && !is_written_by(ShapeKind::Polygon, key)) {
    table.fail("corner_radius", "applies only to a box or a polygon");
  }
  if (key.empty()) {
    if (table.has("offset")) table.fail("offset", "there is no shape here to move");
    return {};
  }

  Outline points = read_points(table, key, units);
  const Vec2 offset = read_vector(table, "offset", units);
  for (Vec2& point : points) {
    point = portable::rotated(point, angle) + offset;
    within(table, key, point.x, -limits::kShapeReach, limits::kShapeReach);
    within(table, key, point.y, -limits::kShapeReach, limits::kShapeReach);
  }
  if (surface.sensor && table.boolean("one_way", false)) {
    table.fail("one_way", "a sensor is solid from no side");
  }
  Shape shape = surface;
  switch (kind_of_outline(key)) {
    case ShapeKind::Circle:
      shape.radius = read_radius(table, key, units);
      shape.center = points[0];
      break;
    case ShapeKind::Polygon:
      return read_polygon(table, key, shape, std::move(points), units);
    case ShapeKind::Capsule:
      return {read_capsule(table, shape, std::move(points), units)};
    case ShapeKind::Chain:
      return {read_chain(table, shape, std::move(points))};
  }
  return {shape};
}

}  // namespace physbench
