// The convex parts of shapes, and boxes around them.
#pragma once

#include <algorithm>
#include <limits>

#include "scenarios/geometry/convex.hpp"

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
  bool holds(const Box& other) const {
    return std::min(std::min(other.low.x - low.x, high.x - other.high.x),
                    std::min(other.low.y - low.y, high.y - other.high.y)) >= 0;
  }
  double half_perimeter() const { return high.x - low.x + high.y - low.y; }
};

}  // namespace physbench
