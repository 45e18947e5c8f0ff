#include "convex.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

#include "geometry.hpp"

namespace physbench {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

/// The widest gap between an edge of `shape` and `points`; negative if no edge separates them.
double separation(std::span<const Vec2> shape, std::span<const Vec2> points) {
  double widest = -kEndless;
  Vec2 from = shape.back();
  for (const Vec2 to : shape) {
    const Vec2 edge = to - from;
    double nearest = kEndless;
    for (const Vec2 point : points) nearest = std::min(nearest, cross(point - from, edge));
    if (const double size = length(edge); size > 0) widest = std::max(widest, nearest / size);
    from = to;
  }
  return widest;
}

/// From a point to a polygon's or segment's outline; negative inside.
double signed_distance(std::span<const Vec2> shape, Vec2 point) {
  double nearest = kEndless;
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

/// The gap between a segment and `points`, along the segment.
double lengthwise_gap(std::span<const Vec2> segment, std::span<const Vec2> points) {
  const double size = length(segment[1] - segment[0]);
  if (size == 0) return -kEndless;
  const Vec2 along = (segment[1] - segment[0]) / size;
  const double start = dot(segment[0], along);
  return std::max(-support({points}, -along) - (start + size), start - support({points}, along));
}

/// Between two sets of corners whose insides do not meet.
double distance_apart(std::span<const Vec2> a, std::span<const Vec2> b) {
  double nearest = kEndless;
  for (const Vec2 point : a) nearest = std::min(nearest, signed_distance(b, point));
  for (const Vec2 point : b) nearest = std::min(nearest, signed_distance(a, point));
  return nearest;
}

}  // namespace

bool is_well_formed(const Shape& shape) {
  const auto finite = [](Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); };
  if (!finite({shape.radius, shape.corner_radius}) || !finite(shape.center) ||
      !std::all_of(shape.vertices.begin(), shape.vertices.end(), finite)) {
    return false;
  }
  switch (shape.kind) {
    case ShapeKind::Circle:
      return shape.radius > 0;
    case ShapeKind::Polygon:
      return shape.vertices.size() >= 3 && shape.corner_radius >= 0;
    case ShapeKind::Capsule:
      return shape.vertices.size() == 2 && shape.radius > 0;
    case ShapeKind::Chain:
      return shape.vertices.size() >= 2;
  }
  return false;
}

Convex placed(Convex part, const BodyState& state, std::vector<Vec2>& storage) {
  storage.clear();
  for (const Vec2 point : part.points) storage.push_back(to_world(state, point));
  part.points = storage;
  return part;
}

double depth_between(const Convex& a, const Convex& b) {
  if (a.points.size() > b.points.size()) return depth_between(b, a);
  const double radii = a.radius + b.radius;
  if (b.is_circle()) return radii - length(a.points[0] - b.points[0]);
  if (is_behind(a, b) || is_behind(b, a)) return -kEndless;
  if (a.is_circle()) return radii - signed_distance(b.points, a.points[0]);
  // The shortest way out of a convex polygon is along the normal of an edge of one of the two.
  double gap = std::max(separation(a.points, b.points), separation(b.points, a.points));
  // Two segments on one line have no such edge between them.
  if (b.points.size() == 2) gap = std::max(gap, lengthwise_gap(a.points, b.points));
  return radii - (gap > 0 && radii > 0 ? distance_apart(a.points, b.points) : gap);
}

double support(const Convex& part, Vec2 direction) {
  double reach = -kEndless;
  for (const Vec2 point : part.points) reach = std::max(reach, dot(point, direction));
  return reach + part.radius;
}

double width_of(const Convex& part) {
  if (part.points.size() <= 2) return 2 * part.radius;
  double narrowest = kEndless;
  Vec2 from = part.points.back();
  for (const Vec2 to : part.points) {
    double widest = 0;
    for (const Vec2 point : part.points) widest = std::max(widest, cross(to - from, point - from));
    narrowest = std::min(narrowest, widest / length(to - from));
    from = to;
  }
  return narrowest + 2 * part.radius;
}

Bounds including(Bounds box, const Shape& shape, const BodyState& state) {
  for_each_part(shape, [&](const Convex& part) {
    for (const Vec2 point : part.points) {
      const Vec2 at = to_world(state, point);
      box = {std::min(box.left, at.x - part.radius), std::min(box.bottom, at.y - part.radius),
             std::max(box.right, at.x + part.radius), std::max(box.top, at.y + part.radius)};
    }
  });
  return box;
}

std::vector<Vec2> boundary_of(const Convex& part) {
  if (part.radius == 0) return {part.points.begin(), part.points.end()};
  constexpr double kTurn = 2 * std::numbers::pi;
  std::vector<Vec2> boundary;
  const std::size_t count = part.points.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 corner = part.points[i];
    const Vec2 in = corner - part.points[(i + count - 1) % count];
    const Vec2 out = part.points[(i + 1) % count] - corner;
    const double start = std::atan2(-in.x, in.y);
    const double arc = count == 1 ? kTurn : std::atan2(std::abs(cross(in, out)), dot(in, out));
    const int pieces = 1 + static_cast<int>(32 * arc / kTurn);
    for (int piece = 0; piece <= pieces - (count == 1 ? 1 : 0); ++piece) {
      boundary.push_back(corner + rotated({part.radius, 0}, start + arc * piece / pieces));
    }
  }
  return boundary;
}

}  // namespace physbench
