// What engines keep beside a polygon's corners, which are convex and counterclockwise.
#pragma once

#include <cstddef>
#include <vector>

#include "scenarios/geometry.hpp"

namespace physbench {

/// Unit and outward, of the edge that starts at corner `i`.
inline Vec2 edge_normal(const std::vector<Vec2>& corners, std::size_t i) {
  const Vec2 backward = corners[i] - corners[(i + 1) % corners.size()];
  return perpendicular(backward) / length(backward);
}

inline Vec2 polygon_centroid(const std::vector<Vec2>& corners) {
  Body body;
  body.shapes = {{.kind = ShapeKind::Polygon, .vertices = corners}};
  set_mass_from_shapes(body, 1);
  return body.center_of_mass;
}

}  // namespace physbench
