// Where a convex part that moves in a straight line first touches another.
#pragma once

#include "convex.hpp"

namespace physbench {

/// The share of `way` that `mover`, shifted by `offset`, goes before it touches `target`. It may be
/// over 1, and is endless if they never touch. They must start apart.
double first_touch(const Convex& mover, Vec2 offset, Vec2 way, const Convex& target);

}  // namespace physbench
