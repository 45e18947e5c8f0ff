// Every shape is made of convex parts, each some points with a radius. All geometry is written
// over those, so for_each_part() is the one place in it that knows the kinds of shapes.
#pragma once

#include <span>
#include <vector>

#include "physbench/world.hpp"

namespace physbench {

/// All within `radius` of one point, of the segment between two, or of a counterclockwise polygon.
struct Convex {
  std::span<const Vec2> points;
  double radius = 0;
  bool one_sided = false;  ///< Of a segment: solid only to the right of its direction.

  bool is_circle() const { return points.size() == 1; }
  /// A link of a chain, which has no inside.
  bool is_segment() const { return points.size() == 2 && radius == 0; }
};

/// Calls `visit` with each part, in the body's frame: the shape itself, or a chain's segments.
template <typename Visit>
void for_each_part(const Shape& shape, Visit visit) {
  switch (shape.kind) {
    case ShapeKind::Circle:
      visit(Convex{{&shape.center, 1}, shape.radius});
      break;
    case ShapeKind::Polygon:
      visit(Convex{shape.vertices, shape.corner_radius});
      break;
    case ShapeKind::Capsule:
      visit(Convex{shape.vertices, shape.radius});
      break;
    case ShapeKind::Chain:
      for (std::size_t count = shape.vertices.size(), i = shape.loop ? 0 : 1; i < count; ++i) {
        const Vec2 ends[] = {shape.vertices[(i + count - 1) % count], shape.vertices[i]};
        visit(Convex{ends, 0, shape.one_sided});
      }
      break;
  }
}

/// Whether its numbers are finite, and it has as many points as its kind needs, and a size.
bool is_well_formed(const Shape& shape);

/// A body's part in the world. Its points are kept in `storage`.
Convex placed(Convex part, const BodyState& state, std::vector<Vec2>& storage);

/// The shortest move, in meters, that parts the two. If they are apart it is negative, and they are
/// at least that far apart. A one-sided segment meets only a part whose center is on its solid
/// side.
double depth_between(const Convex& a, const Convex& b);

/// How far it reaches along a unit vector, from the origin.
double support(const Convex& part, Vec2 direction);
/// Where it is narrowest: a circle's diameter, a plank's thickness.
double width_of(const Convex& part);
/// The smallest upright box around `box` and a shape of a body.
Bounds including(Bounds box, const Shape& shape, const BodyState& state);

/// Points along its boundary, counterclockwise. A whole turn of arc has 32 or more.
std::vector<Vec2> boundary_of(const Convex& part);

}  // namespace physbench
