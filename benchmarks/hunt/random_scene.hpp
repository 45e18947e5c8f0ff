// Seeded scenes of the kinds that games contain.
#pragma once

#include <cstdint>

#include "scenarios/draft/draft.hpp"

namespace physbench {

/// The scene of that number in a seed's endless series. It has about `bodies` moving bodies, or
/// with 0 a few, as a hunt wants. They are within what the engines' manuals allow: 0.1 to 10 m
/// long, at most 10 times as heavy as each other, under 100 m/s, and apart at the start.
Draft random_scene(std::uint64_t seed, std::int64_t number, int bodies = 0);

}  // namespace physbench
