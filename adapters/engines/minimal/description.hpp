// What the minimal engine is, and how its worlds differ from the ones asked for.
#pragma once

#include <string>
#include <vector>

#include "physbench/engine.hpp"

namespace physbench {

EngineInfo minimal_info(const std::string& name, int float_bits);

/// The circles that stand for a body of this type, in its frame. A dynamic body gets the largest
/// circle inscribed in one of its shapes. Otherwise each polygon gets a row of inscribed circles,
/// outward from its center, and each chain a string of beads. Throws Unsupported if too many.
std::vector<Shape> circles_for(const Body& body, BodyType type);

/// Throws Unsupported for a world with joints.
Differences minimal_differences(const World& world);

}  // namespace physbench
