#pragma once

#include <memory>

#include "physbench/engine.hpp"

namespace physbench::box2d3 {

std::unique_ptr<WorldHandle> make_world(const World& world, const Settings& settings);

}  // namespace physbench::box2d3
