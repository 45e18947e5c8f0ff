#pragma once

#include <memory>

#include "physbench/engine.hpp"

namespace physbench::chipmunk {

/// Fills in the setup of `differences`.
std::unique_ptr<WorldHandle> make_world(const World& world, const Settings& settings,
                                        Differences& differences);

}  // namespace physbench::chipmunk
