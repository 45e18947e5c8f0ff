#include "cast.hpp"

#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

// Lets a ray through the very joint of two edges hit one of them, whatever the rounding.
constexpr double kEdgeOverhang = 1e-9;

double ray_to_disc(Vec2 offset, Vec2 way, double radius) {
  const double aside = cross(way, offset);
  const double room = dot(way, way) * radius * radius - aside * aside;
  if (radius == 0 || room < 0) return kInfinity;
  const double share = (-dot(offset, way) - std::sqrt(room)) / dot(way, way);
  return share >= 0 ? share : kInfinity;
}

// To the side that faces the ray, of the band within `radius` of an edge from the origin.
double ray_to_edge(Vec2 from, Vec2 way, Vec2 edge, double radius) {
  const double slant = cross(way, edge);
  if (slant == 0) return kInfinity;
  const double share = (cross(edge, from) - std::copysign(radius * length(edge), slant)) / slant;
  const double along = dot(from + share * way, edge) / dot(edge, edge);
  return share >= 0 && along >= -kEdgeOverhang && along <= 1 + kEdgeOverhang ? share : kInfinity;
}

// Of rays from each of `points` to all within `radius` of an outline.
double rays_to_outline(std::span<const Vec2> points, Vec2 offset, Vec2 way,
                       std::span<const Vec2> outline, double radius) {
  double first = kInfinity;
  Vec2 last = outline.back();
  for (const Vec2 corner : outline) {
    for (const Vec2 point : points) {
      const Vec2 from = point + offset - corner;
      first = std::min(
          {first, ray_to_disc(from, way, radius), ray_to_edge(from, way, last - corner, radius)});
    }
    last = corner;
  }
  return first;
}

}  // namespace

// Two convex parts first touch with a corner of one on the outline of the other.
double first_touch(const Convex& mover, Vec2 offset, Vec2 way, const Convex& target) {
  const double radius = mover.radius + target.radius;
  const double forward = rays_to_outline(mover.points, offset, way, target.points, radius);
  if (mover.points.size() == 1) return forward;
  return std::min(forward, rays_to_outline(target.points, -offset, -way, mover.points, radius));
}

}  // namespace physbench
