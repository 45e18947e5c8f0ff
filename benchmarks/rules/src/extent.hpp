#pragma once

#include <algorithm>

#include "scenarios/geometry.hpp"

namespace physbench {

/// The smallest upright box around `box` and a shape of a body.
inline Bounds including(Bounds box, const Shape& shape, const BodyState& state) {
  const auto include = [&](Vec2 local, double radius) {
    const Vec2 at = to_world(state, local);
    box = {std::min(box.left, at.x - radius), std::min(box.bottom, at.y - radius),
           std::max(box.right, at.x + radius), std::max(box.top, at.y + radius)};
  };
  if (shape.kind == ShapeKind::Circle) include(shape.center, shape.radius);
  for (const Vec2 vertex : shape.vertices) include(vertex, 0);
  return box;
}

}  // namespace physbench
