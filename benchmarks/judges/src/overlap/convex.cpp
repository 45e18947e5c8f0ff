#include "overlap/convex.hpp"

#include "judges/overlap.hpp"
#include "scenarios/geometry.hpp"

namespace physbench {
namespace {

/// The widest gap between an edge of `shape` and `points`; negative if no edge separates them.
double separation(std::span<const Vec2> shape, std::span<const Vec2> points) {
  double widest = -kInfinity;
  Vec2 from = shape.back();
  for (const Vec2 to : shape) {
    const Vec2 edge = to - from;
    double nearest = kInfinity;
    for (const Vec2 point : points) nearest = std::min(nearest, cross(point - from, edge));
    if (const double size = length(edge); size > 0) widest = std::max(widest, nearest / size);
    from = to;
  }
  return widest;
}

/// From a point to a polygon's or segment's outline; negative inside.
double signed_distance(std::span<const Vec2> shape, Vec2 point) {
  double nearest = kInfinity;
  bool inside = shape.size() > 2;
  Vec2 from = shape.back();
  for (const Vec2 to : shape) {
    const Vec2 edge = to - from;
    const Vec2 offset = point - from;
    const double along = dot(offset, edge);
    const Vec2 rest = along <= 0 ? offset : offset - std::min(1.0, along / dot(edge, edge)) * edge;
    nearest = std::min(nearest, dot(rest, rest));
    inside = inside && cross(edge, offset) >= 0;
    from = to;
  }
  return inside ? -std::sqrt(nearest) : std::sqrt(nearest);
}

bool is_behind(const Convex& segment, const Convex& other) {
  if (!segment.one_sided) return false;
  double side = 0;
  for (const Vec2 point : other.points) {
    side += cross(segment.points[1] - segment.points[0], point - segment.points[0]);
  }
  return side > 0;
}

Convex placed(Convex part, const BodyState& state, std::vector<Vec2>& storage) {
  storage.clear();
  for (const Vec2 point : part.points) storage.push_back(to_world(state, point));
  part.points = storage;
  return part;
}

}  // namespace

double depth_between(const Convex& a, const Convex& b) {
  if (a.points.size() > b.points.size()) return depth_between(b, a);
  if (b.points.size() == 1) return a.radius + b.radius - length(a.points[0] - b.points[0]);
  if (is_behind(a, b) || is_behind(b, a)) return -kInfinity;
  if (a.points.size() == 1) return a.radius - signed_distance(b.points, a.points[0]);
  if (b.points.size() == 2) return -kInfinity;
  // The shortest way out of a convex polygon is along the normal of an edge of one of the two.
  return -std::max(separation(a.points, b.points), separation(b.points, a.points));
}

double penetration(const Shape& a, const BodyState& at_a, const Shape& b, const BodyState& at_b) {
  double deepest = -kInfinity;
  std::vector<Vec2> points_a;
  std::vector<Vec2> points_b;
  for_each_part(a, [&](const Convex& part_a) {
    const Convex first = placed(part_a, at_a, points_a);
    for_each_part(b, [&](const Convex& part_b) {
      deepest = std::max(deepest, depth_between(first, placed(part_b, at_b, points_b)));
    });
  });
  return deepest;
}

double penetration(const Body& a, const BodyState& at_a, const Body& b, const BodyState& at_b) {
  double deepest = -kInfinity;
  for (const Shape& first : a.shapes) {
    for (const Shape& second : b.shapes) {
      deepest = std::max(deepest, penetration(first, at_a, second, at_b));
    }
  }
  return deepest;
}

}  // namespace physbench
