// What the parts of the public interface share.
#pragma once

#include "definitions.hpp"
#include "simulation.hpp"

namespace physbench::tuned::detail {

/// Every call that changes a world goes through this.
inline Simulation& edit(const std::unique_ptr<Simulation>& simulation) {
  require(!simulation->stepping, "a world cannot be changed from within its step");
  simulation->disturbed = true;
  return *simulation;
}

/// Builds a checked shape's pieces and enters them in the broad phase. Returns the first.
Index attach_shape(Simulation& sim, Index body, const ShapeDef& def);
/// Removes one piece, but leaves its body's list to the caller.
void destroy_piece(Simulation& sim, Index piece);

/// As given, or else from the shapes that it has now.
Mass mass_of(const State& state, Index body);
/// Gives a body its mass, and makes it turn about the point that its type calls for.
void assign_mass(Simulation& sim, Index body, const Mass& mass);

}  // namespace physbench::tuned::detail
