// For engines that compute in 32-bit floats.
#pragma once

#include <algorithm>
#include <cmath>

#include "physbench/engine.hpp"

namespace physbench {

constexpr double kLargestFloat = 1e18;

/// Declines a number whose square would overflow.
inline float narrow(double value) {
  if (std::abs(value) > kLargestFloat) throw Unsupported("a number is too large for 32-bit floats");
  return static_cast<float>(value);
}

/// For what is worked out in mid-run, when it is too late to decline: a pull next to its center.
inline float saturated(double value) {
  return static_cast<float>(std::clamp(value, -kLargestFloat, kLargestFloat));
}

/// For a mass or an inertia, which engines divide by.
inline float narrow_divisor(double value) {
  if (value < 1e-18) throw Unsupported("a mass or inertia is too small for 32-bit floats");
  return narrow(value);
}

}  // namespace physbench
