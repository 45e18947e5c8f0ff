#pragma once

#include <cstdint>

#include "physbench/world.hpp"

namespace physbench {

/// Moves each dynamic body by one to two times `jitter` meters, with whatever joints tie to it. A
/// body that is tied to the scenery gets a small velocity instead.
void shake(World& world, double jitter, std::uint64_t seed);

}  // namespace physbench
