// The convex parts of shapes, and the depth of one in another.
#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "physbench/world.hpp"

namespace physbench {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Aligned with the axes; empty until it is grown.
struct Box {
  Vec2 low{kInfinity, kInfinity};
  Vec2 high{-kInfinity, -kInfinity};

  void grow(const Box& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
  void grow(Vec2 point, double radius) {
    grow({{point.x - radius, point.y - radius}, {point.x + radius, point.y + radius}});
  }
  bool meets(const Box& other) const {
    return std::min(std::min(other.high.x - low.x, high.x - other.low.x),
                    std::min(other.high.y - low.y, high.y - other.low.y)) >= 0;
  }
  double half_perimeter() const { return high.x - low.x + high.y - low.y; }
};

/// One point is a circle, two are a segment, more are a counterclockwise polygon.
struct Convex {
  std::span<const Vec2> points;
  double radius = 0;       ///< Of a circle.
  bool one_sided = false;  ///< Of a segment: solid only to the right of its direction.
};

/// See penetration() of shapes.
double depth_between(const Convex& a, const Convex& b);

/// Calls `visit` with each part, in the body's frame: the shape itself, or a chain's segments.
template <typename Visit>
void for_each_part(const Shape& shape, Visit visit) {
  if (shape.kind == ShapeKind::Circle) return visit(Convex{{&shape.center, 1}, shape.radius});
  if (shape.kind == ShapeKind::Polygon) return visit(Convex{shape.vertices});
  const std::size_t count = shape.vertices.size();
  for (std::size_t i = shape.loop ? 0 : 1; i < count; ++i) {
    const Vec2 ends[] = {shape.vertices[(i + count - 1) % count], shape.vertices[i]};
    visit(Convex{ends, 0, shape.one_sided});
  }
}

}  // namespace physbench
