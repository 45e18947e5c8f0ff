// For engines that compute in 32-bit floats.
#pragma once

#include <cmath>

#include "physbench/engine.hpp"

namespace physbench {

/// Declines a number whose square would overflow.
inline float narrow(double value) {
  if (std::abs(value) > 1e18) throw Unsupported("a number is too large for 32-bit floats");
  return static_cast<float>(value);
}

/// For a mass or an inertia, which engines divide by.
inline float narrow_divisor(double value) {
  if (value < 1e-18) throw Unsupported("a mass or inertia is too small for 32-bit floats");
  return narrow(value);
}

}  // namespace physbench
