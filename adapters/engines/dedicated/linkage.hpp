// A linkage is a world of point masses that are joined by rods and springs, and never collide.
#pragma once

#include <string>
#include <vector>

#include "physbench/engine.hpp"

namespace physbench {

EngineInfo linkage_info(const std::string& name);

/// Throws Unsupported unless the world is a linkage. Returns, by body, its number of joints.
std::vector<int> require_linkage(const World& world, Differences& differences);

/// The center of mass at the start.
Vec2 point_of(const Body& body);

/// The state of a body whose center is known. No joint turns it, so it spins on by itself.
BodyState linkage_state(const Body& body, Vec2 center, Vec2 velocity, double time);

}  // namespace physbench
