// What is under and ahead of a character, from body states and geometry alone.
#pragma once

#include <limits>

#include "scenarios/model/moment.hpp"

namespace physbench {

struct Surroundings {
  double floor_gap = std::numeric_limits<double>::infinity();  ///< m, straight down.
  double floor_slope = 0;   ///< dy/dx of the nearest surface below.
  bool supported = false;   ///< The gap is too small to see.
  bool wall_ahead = false;  ///< Something steeper than 45° is at its front, above its ankles.
};

/// Takes the character as its bounding box, and sees the edges of all polygons and chains.
/// `heading` is -1 or 1 along x.
Surroundings surroundings_of(const Moment& moment, BodyId character, double heading);

}  // namespace physbench
