// Changes to a scene that must not change how it ends.
#pragma once

#include "benchmarks/shrink/failure.hpp"

namespace physbench {

enum class Symmetry { Mirror, Order, Shift, Bystander };
constexpr int kSymmetries = 4;

/// "ends elsewhere when mirrored".
std::string breach_of(Symmetry symmetry);

/// Finds a body that `suspect` leaves in another place once the scene is changed, far beyond what
/// chaos explains. The specimen expects it at whichever of the two places `witness` agrees with.
/// With no witness it tells only that there is such a body.
FailureTest asymmetry(Symmetry symmetry, Tester& suspect, Tester* witness);

}  // namespace physbench
