// Axis-aligned boxes: the overlap test, and a mover built on it. It knows no slopes, and a box that
// clears a wall within one step passes through.
#pragma once

#include <array>
#include <cmath>
#include <span>

namespace physbench::dedicated {

struct Aabb {
  std::array<double, 2> center{};  ///< x and y.
  std::array<double, 2> half{};    ///< Half the width and height.
};

/// How far two boxes reach into each other along an axis; negative if they are apart.
inline double depth(const Aabb& a, const Aabb& b, std::size_t axis) {
  return a.half[axis] + b.half[axis] - std::abs(a.center[axis] - b.center[axis]);
}

/// Boxes that only touch do not overlap, even after rounding.
inline bool overlaps(const Aabb& a, const Aabb& b) {
  constexpr double kTouching = 1e-9;
  return depth(a, b, 0) > kTouching && depth(a, b, 1) > kTouching;
}

/// Moves along x and then along y, each time backing out of any wall and stopping on that axis.
/// Taking the axes in turn is what keeps the seams between tiles from catching the box.
inline void move_and_collide(Aabb& box, std::array<double, 2>& velocity,
                             std::span<const Aabb> walls, double dt) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const double travel = velocity[axis] * dt;
    if (travel == 0) continue;
    box.center[axis] += travel;
    for (const Aabb& wall : walls) {
      if (!overlaps(box, wall)) continue;
      box.center[axis] =
          wall.center[axis] - std::copysign(box.half[axis] + wall.half[axis], travel);
      velocity[axis] = 0;
    }
  }
}

}  // namespace physbench::dedicated
