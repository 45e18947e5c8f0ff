// Mechanical energy, in joules: of motion, gravity and the central force. Each takes a Body or a
// Trace.
#pragma once

#include "scenarios/geometry/vec2.hpp"

namespace physbench {

template <class Massive>
inline double kinetic_energy(const Massive& body, const BodyState& state) {
  return 0.5 * (body.mass * dot(state.velocity, state.velocity) +
                body.inertia * state.angular_velocity * state.angular_velocity);
}

/// The depth of the central force's well, G·M·m / r.
template <class Massive>
inline double binding_energy(const World& world, const Massive& body, Vec2 center) {
  if (!world.central_force) return 0;
  const double r = length(center - world.central_force->center);
  return r > 0 ? world.central_force->strength * body.mass / r : 0;
}

template <class Massive>
inline double potential_energy(const World& world, const Massive& body, Vec2 center) {
  return -binding_energy(world, body, center) -
         body.mass * body.gravity_scale * dot(world.gravity, center);
}

}  // namespace physbench
