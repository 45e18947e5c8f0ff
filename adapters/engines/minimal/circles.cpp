#include <algorithm>
#include <cmath>
#include <limits>

#include "adapters/common/chains.hpp"
#include "description.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

constexpr double kBeadRadius = 0.05;
constexpr double kMostCircles = 20000;  // For one shape; a step then takes about a second.

Shape circle_at(const Shape& material, Vec2 center, double radius) {
  Shape circle;
  circle.center = center;
  circle.radius = radius;
  circle.friction = material.friction;
  circle.restitution = material.restitution;
  circle.sensor = material.sensor;
  circle.filter = material.filter;
  return circle;
}

int checked_count(double count) {
  if (!(count <= kMostCircles)) throw Unsupported("a long, thin shape needs too many circles");
  return static_cast<int>(count);
}

/// The distance from a point inside a polygon to its nearest edge.
double clearance(const std::vector<Vec2>& corners, Vec2 point) {
  double nearest = std::numeric_limits<double>::infinity();
  Vec2 from = corners.back();
  for (const Vec2 to : corners) {
    nearest = std::min(nearest, cross(to - from, point - from) / length(to - from));
    from = to;
  }
  return nearest;
}

Shape inscribed_circle(const Shape& polygon) {
  Vec2 sum;
  for (const Vec2 corner : polygon.vertices) sum += corner;
  const Vec2 center = sum / static_cast<double>(polygon.vertices.size());
  return circle_at(polygon, center, clearance(polygon.vertices, center));
}

/// Touching circles along the polygon's longest edge, for as long as they fit inside it.
void add_row(const Shape& polygon, std::vector<Shape>& circles) {
  Vec2 longest;
  Vec2 from = polygon.vertices.back();
  for (const Vec2 to : polygon.vertices) {
    if (length(to - from) > length(longest)) longest = to - from;
    from = to;
  }
  const Shape middle = inscribed_circle(polygon);
  circles.push_back(middle);
  const Vec2 stride = longest * (2 * middle.radius / length(longest));
  const int most = checked_count(length(longest) / (2 * middle.radius));
  for (int i = 1; i <= most; ++i) {
    for (const int side : {i, -i}) {
      const Vec2 center = middle.center + stride * side;
      if (clearance(polygon.vertices, center) >= middle.radius * (1 - 1e-9)) {
        circles.push_back(circle_at(polygon, center, middle.radius));
      }
    }
  }
}

void add_beads(const Shape& chain, std::vector<Shape>& circles) {
  const std::vector<Edge> edges = edges_of(chain);
  double total = 0;
  for (const Edge& edge : edges) {
    const double count = std::ceil(length(edge.to - edge.from) / (2 * kBeadRadius));
    checked_count(total += count);
    for (int i = 0; i < static_cast<int>(count); ++i) {
      const Vec2 center = edge.from + (edge.to - edge.from) * (i / count);
      circles.push_back(circle_at(chain, center, kBeadRadius));
    }
  }
  if (!chain.loop) circles.push_back(circle_at(chain, chain.vertices.back(), kBeadRadius));
}

}  // namespace

std::vector<Shape> circles_for(const Body& body, BodyType type) {
  const bool dynamic = type == BodyType::Dynamic;
  std::vector<Shape> circles;
  for (const Shape& shape : body.shapes) {
    switch (shape.kind) {
      case ShapeKind::Circle:
        circles.push_back(shape);
        break;
      case ShapeKind::Chain:
        if (!dynamic) add_beads(shape, circles);
        break;
      case ShapeKind::Polygon:
        dynamic ? circles.push_back(inscribed_circle(shape)) : add_row(shape, circles);
        break;
      case ShapeKind::Capsule:
        throw Unsupported("has no capsules");
    }
  }
  if (!dynamic) return circles;
  if (circles.empty()) {
    // A point that touches nothing carries the body's motion.
    Shape point;
    point.filter.mask = 0;
    return {point};
  }
  // A solid circle outranks any sensor.
  return {*std::max_element(circles.begin(), circles.end(), [](const Shape& a, const Shape& b) {
    return a.sensor != b.sensor ? a.sensor : a.radius < b.radius;
  })};
}

}  // namespace physbench
