#pragma once

#include <vector>

#include "physbench/world.hpp"
#include "scenarios/model/arrangement.hpp"

namespace physbench {

/// The ids of a world's bodies as written, in the order in which an engine gets them.
std::vector<BodyId> body_order(const World& world, const Arrangement& arrangement);

}  // namespace physbench
