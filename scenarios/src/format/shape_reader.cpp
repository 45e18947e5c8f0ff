#include "format/shape_reader.hpp"

#include <fmt/core.h>

#include <numbers>

#include "format/keys.hpp"
#include "format/quantities.hpp"
#include "format/table_source.hpp"
#include "formula/portable_math.hpp"
#include "geometry/convex_parts.hpp"
#include "scenarios/geometry.hpp"
#include "scenarios/text.hpp"
#include "support/limits.hpp"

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

Shape read_surface(const Layers& layers) {
  const auto number = [&](std::string_view key, double fallback, double highest) {
    const Table& table = layers.giving(key);
    return within(table, key, table.non_negative(key, fallback), 0, highest);
  };
  const auto bits = [&](std::string_view key, int fallback) {
    return static_cast<std::uint16_t>(layers.giving(key).integer(key, 0, 0xFFFF, fallback));
  };
  Shape shape;
  shape.friction = number("friction", shape.friction, 1e6);
  shape.restitution = number("restitution", shape.restitution, 100);
  shape.sensor = layers.giving("sensor").boolean("sensor", false);
  shape.filter.category = bits("category", shape.filter.category);
  shape.filter.mask = bits("mask", shape.filter.mask);
  shape.filter.group =
      static_cast<std::int16_t>(layers.giving("group").integer("group", -32768, 32767, 0));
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
  if (key == "chain") return {read_chain(table, surface, std::move(points))};
  Shape shape = surface;
  if (key == "circle") {
    const double radius = table.number(key);
    if (radius <= 0) table.fail(key, fmt::format("the radius must be positive, not {}", radius));
    shape.radius =
        within(table, key, units.length(radius), limits::kSmallestRadius, limits::kShapeReach);
    shape.center = points[0];
    return {shape};
  }
  shape.kind = ShapeKind::Polygon;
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

}  // namespace physbench
