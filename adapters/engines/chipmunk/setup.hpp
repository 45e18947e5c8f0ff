// Chipmunk ships without friction, sleep or per-body damping. This is how a space gets a scene's.
#pragma once

#include <string>
#include <vector>

#include "contacts.hpp"

namespace physbench::chipmunk {

constexpr double kSleepTime = 0.5;

/// The rate that the space itself damps at, 1/s: the first dynamic body's, if it has only one.
double shared_damping(const World& world);
bool needs_velocity_function(const World& world, const Body& body, double shared_damping);
/// m/s, or 0 for Chipmunk's own estimate.
double idle_speed_of(const World& world, const Settings& settings);

/// For Differences::setup.
std::vector<std::string> setup_of(const World& world, const Settings& settings,
                                  const Handler& handler);

}  // namespace physbench::chipmunk
