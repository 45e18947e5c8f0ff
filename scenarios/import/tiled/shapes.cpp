#include "shapes.hpp"

#include <algorithm>
#include <numbers>

#include "scenarios/formula/portable_math.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/import/raster.hpp"

namespace physbench::tiled {
namespace {

constexpr int kRoundSides = 16;

// An ellipse with these radii, whose halves are pulled apart `along` by twice `stretch`.
std::vector<Vec2> round_outline(Vec2 center, Vec2 radii, double stretch = 0, Vec2 along = {1, 0}) {
  std::vector<Vec2> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    for (int i = 0; i <= kRoundSides / 4; ++i) {
      const Vec2 unit =
          portable::rotated({1, 0}, std::numbers::pi * (quarter / 2.0 + 2.0 * i / kRoundSides));
      const double x = unit.x * radii.x + (quarter % 3 == 0 ? stretch : -stretch);
      const Vec2 point = tidy(center + x * along + unit.y * radii.y * perpendicular(along));
      if (points.empty() || point != points.back()) points.push_back(point);
    }
  }
  return points;
}

// For a circle or a capsule that is to be stretched.
Shape as_polygon(const Shape& round) {
  const Vec2 from = round.vertices.empty() ? round.center : round.vertices[0];
  const Vec2 span = round.vertices.empty() ? Vec2{} : round.vertices[1] - from;
  return {.kind = ShapeKind::Polygon,
          .vertices = round_outline(from + span / 2, {round.radius, round.radius}, length(span) / 2,
                                    span == Vec2{} ? Vec2{1, 0} : span / length(span))};
}

Shape rectangle(Vec2 size) {
  Shape shape = box_shape(size.x, size.y);
  translate(shape, size / 2);
  return shape;
}

template <typename Map>
void transform(Shape& shape, Map map) {
  if (shape.kind == ShapeKind::Circle) shape.center = map(shape.center);
  for (Vec2& vertex : shape.vertices) vertex = map(vertex);
}

}  // namespace

double Object::angle() const { return (*this)["rotation"].number(0) / 180 * std::numbers::pi; }

std::optional<Shape> object_shape(const Object& object, const std::string& name, Losses& losses) {
  const Vec2 size = object.size();
  const Field polyline = object["polyline"];
  if (const Field points = polyline ? polyline : object["polygon"]) {
    Shape shape{.kind = polyline ? ShapeKind::Chain : ShapeKind::Polygon};
    for (const Field& point : points.items()) {
      shape.vertices.push_back({point["x"].number(), point["y"].number()});
    }
    shape.loop =
        polyline && shape.vertices.size() > 3 && shape.vertices[0] == shape.vertices.back();
    if (!shape.vertices.empty()) return shape;
  }
  if (size.x < 0 || size.y < 0)
    object[size.x < 0 ? "width" : "height"].fail("must not be negative");
  if (object["text"] || object["point"].boolean() || size == Vec2{}) return std::nullopt;
  const bool capsule = object["capsule"].boolean();
  if (!capsule && !object["ellipse"].boolean()) return rectangle(size);
  if (size.x == size.y) return Shape{.center = size / 2, .radius = size.x / 2};
  if (capsule) {
    const double radius = std::min(size.x, size.y) / 2;
    const Vec2 first{radius, radius};
    return Shape{.kind = ShapeKind::Capsule, .radius = radius, .vertices = {first, size - first}};
  }
  losses.changed("ellipse, made a polygon", name);
  return Shape{.kind = ShapeKind::Polygon, .vertices = round_outline(size / 2, size / 2)};
}

std::vector<LevelShape> tile_shapes(const PlacedTile& placed, Vec2 size,
                                    const Properties& inherited, const Properties& own,
                                    Losses& losses) {
  const Tile& tile = *placed.tile;
  if (!(tile.size.x >= 1 && tile.size.y >= 1)) {
    losses.left_out("tile with no size", tile.type);
    return {};
  }
  Vec2 scale{size.x / tile.size.x, size.y / tile.size.y};
  if (placed.tileset->keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
  const Vec2 offset = placed.tileset->offset;
  Vec2 middle = size / 2 + Vec2{offset.x * scale.x, offset.y * scale.y};
  // A tile that is turned on its side keeps its bottom left corner.
  if (placed.flip_diagonal) middle += Vec2{1, 1} * ((size.y - size.x) / 2);
  const auto draw = [&](Vec2 point) {
    point = {(point.x - tile.size.x / 2) * scale.x, (point.y - tile.size.y / 2) * scale.y};
    if (placed.flip_diagonal) std::swap(point.x, point.y);
    return middle + Vec2{placed.flip_x ? -point.x : point.x, placed.flip_y ? -point.y : point.y};
  };

  std::vector<LevelShape> parts;
  const auto add = [&](Shape shape, const Properties& properties, Sense sense) {
    if (shape.radius > 0 && std::abs(scale.x - scale.y) > 1e-6 * scale.x) {
      losses.changed("stretched circle or capsule, made a polygon", tile.type);
      shape = as_polygon(shape);
    }
    shape.radius *= scale.x;
    shape.sensor = sense == Sense::Zone;
    shape.one_way = sense == Sense::OneWay;
    transform(shape, draw);
    parts.push_back({std::move(shape)});
    inherited.under(tile.properties).under(properties).under(own).apply(parts.back());
  };
  for (const TileShape& source : tile.shapes) {
    const Object object{source.object};
    if (source.properties.solid() == false && own.solid() != true) continue;
    if (object["gid"] || object["template"]) {
      losses.left_out("tile or template among a tile's collision shapes", tile.type);
    } else if (std::optional<Shape> shape = object_shape(object, object["name"].text(), losses)) {
      const Vec2 position = object.position();
      const double angle = object.angle();
      transform(*shape, [&](Vec2 point) { return position + portable::rotated(point, angle); });
      add(std::move(*shape), source.properties, source.sense);
    }
  }
  if (tile.shapes.empty()) add(rectangle(tile.size), {}, Sense::Unknown);
  return parts;
}

Vec2 tidy(Vec2 point) { return {std::round(point.x * 1e6) / 1e6, std::round(point.y * 1e6) / 1e6}; }

void translate(Shape& shape, Vec2 offset) {
  transform(shape, [&](Vec2 point) { return tidy(point + offset); });
}

Bounds extent(const Shape& shape) {
  const Vec2 first = shape.vertices.empty() ? shape.center : shape.vertices[0];
  Bounds box = united(kNoBounds, first);
  for (const Vec2 point : shape.vertices) box = united(box, point);
  return grown(box, shape.radius);
}

bool is_upright_rectangle(const Shape& shape) {
  if (shape.kind != ShapeKind::Polygon || shape.vertices.size() != 4) return false;
  const auto [left, bottom, right, top] = extent(shape);
  const std::vector<Vec2> corners = {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
  return left < right && bottom < top &&
         std::is_permutation(corners.begin(), corners.end(), shape.vertices.begin());
}

}  // namespace physbench::tiled
