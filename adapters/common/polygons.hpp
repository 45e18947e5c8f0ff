// What engines keep beside a polygon's corners, which are convex and counterclockwise.
#pragma once

#include <cstddef>
#include <vector>

#include "scenarios/geometry/geometry.hpp"

namespace physbench {

/// Unit and outward, of the edge that starts at corner `i`.
inline Vec2 edge_normal(const std::vector<Vec2>& corners, std::size_t i) {
  const Vec2 backward = corners[i] - corners[(i + 1) % corners.size()];
  return perpendicular(backward) / length(backward);
}

/// With every edge moved inward by `depth`, m.
inline std::vector<Vec2> inset(const std::vector<Vec2>& corners, double depth) {
  std::vector<Vec2> inner;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 before = edge_normal(corners, (i + corners.size() - 1) % corners.size());
    const Vec2 after = edge_normal(corners, i);
    inner.push_back(corners[i] - (before + after) * (depth / (1 + dot(before, after))));
  }
  return inner;
}

inline Vec2 polygon_centroid(const std::vector<Vec2>& corners) {
  Body body;
  body.shapes = {{.kind = ShapeKind::Polygon, .vertices = corners}};
  set_mass_from_shapes(body, 1);
  return body.center_of_mass;
}

}  // namespace physbench
