#include "adapters/common/chains.hpp"
#include "adapters/common/polygons.hpp"
#include "translation.hpp"

namespace physbench::chipmunk {
namespace {

/// The largest share of an edge that moving all edges inward by `depth` takes away.
double greatest_loss(const std::vector<Vec2>& corners, double depth) {
  const std::vector<Vec2> inner = inset(corners, depth);
  double loss = 0;
  for (std::size_t i = 0, last = corners.size() - 1; i < corners.size(); last = i++) {
    const Vec2 edge = corners[i] - corners[last];
    loss = std::max(loss, 1 - dot(inner[i] - inner[last], edge) / dot(edge, edge));
  }
  return loss;
}

/// A bevel keeps the polygon's size, and at least half of each edge.
cpShape* new_polygon(cpBody* body, const Shape& shape, double bevel) {
  const bool beveled = bevel > 0 && shape.corner_radius == 0;
  const double radius = beveled ? bevel / std::max(1.0, 2 * greatest_loss(shape.vertices, bevel))
                                : shape.corner_radius;
  std::vector<cpVect> corners;
  for (const Vec2 corner : beveled ? inset(shape.vertices, radius) : shape.vertices) {
    corners.push_back(to_engine(corner));
  }
  return cpPolyShapeNewRaw(body, static_cast<int>(corners.size()), corners.data(), radius);
}

std::vector<cpShape*> new_segments(cpBody* body, const Shape& shape) {
  std::vector<cpShape*> segments;
  for (const Edge& edge : edges_of(shape)) {
    segments.push_back(cpSegmentShapeNew(body, to_engine(edge.from), to_engine(edge.to), 0));
    // A free end is its own neighbor, which leaves its cap solid.
    cpSegmentShapeSetNeighbors(segments.back(),
                               to_engine(edge.before == edge.to ? edge.from : edge.before),
                               to_engine(edge.after == edge.from ? edge.to : edge.after));
  }
  return segments;
}

}  // namespace

std::vector<cpShape*> new_shapes(cpBody* body, const Shape& shape, double bevel) {
  switch (shape.kind) {
    case ShapeKind::Circle:
      return {cpCircleShapeNew(body, shape.radius, to_engine(shape.center))};
    case ShapeKind::Polygon:
      return {new_polygon(body, shape, bevel)};
    case ShapeKind::Capsule:
      return {cpSegmentShapeNew(body, to_engine(shape.vertices[0]), to_engine(shape.vertices[1]),
                                shape.radius)};
    case ShapeKind::Chain:
      break;
  }
  return new_segments(body, shape);
}

cpShapeFilter filter_of(const Filter& filter) {
  if (filter.group > 0) return CP_SHAPE_FILTER_ALL;
  return {static_cast<cpGroup>(-filter.group), filter.category, filter.mask};
}

}  // namespace physbench::chipmunk
