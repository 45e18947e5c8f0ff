#pragma once

#include <cstdint>

#include "physbench/world.hpp"

namespace physbench {

/// Moves each dynamic body by one to two times `jitter` meters, with whatever joints tie to it. A
/// body that is tied to the scenery gets a small velocity instead.
void shake(World& world, double jitter, std::uint64_t seed);

/// Changes gravity, masses and velocities in the last bits of a 32-bit float, as another compiler
/// or another order of sums might. Each `number` from 1 up does so in its own way.
void nudge(World& world, int number);

}  // namespace physbench
