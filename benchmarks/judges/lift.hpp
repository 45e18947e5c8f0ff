// The energy that it takes to undo the overlap that a scene made.
#pragma once

#include "evidence.hpp"

namespace physbench {

/// J, to raise each body out of the overlaps that the scene has just made, and with it whatever
/// stands on it or is jointed to it. Every contact takes `skin` meters more.
double lifting_energy(const World& world, const Moment& moment, const Evidence& evidence,
                      double skin);

}  // namespace physbench
