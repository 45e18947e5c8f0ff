#pragma once

#include <memory>

#include "physbench/engine.hpp"

namespace physbench::chipmunk {

std::unique_ptr<WorldHandle> make_world(const World& world, const Settings& settings);

}  // namespace physbench::chipmunk
