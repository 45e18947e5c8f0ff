// The joints of one step, as rows of the Jacobian.
#pragma once

#include "containers.hpp"
#include "vectors.hpp"

namespace physbench::tuned::detail {

/// A direction in which a joint lets nothing move.
struct Lock {
  static constexpr int kBand = 5;

  Row row;
  float error = 0;
  int reach = 0;  ///< How many of the locks before it are solved together with it.
  /// Its row of L·D·Lᵀ, the factored response matrix: lower[k] is for the lock k + 1 before it.
  double lower[kBand] = {};
  double inverse_diagonal = 0;
  double change = 0;  ///< Of its impulse, in the present pass.
};

/// A joint at the bodies' present poses.
struct JointFrame {
  Index joint = 0;
  Index first_lock = 0;
  int lock_count = 0;
  bool linked = false;  ///< It continues the run of the joint before it.
  bool exact = false;   ///< Its run is all that joins its bodies, and is solved as one.
  Row free;             ///< The joint's own coordinate.
  float coordinate = 0;
  float free_response = 0;
};

/// How far a joint is from rigid.
struct Give {
  float correction;  ///< The share of its error that a substep undoes.
  float compliance;  ///< The share of its own impulse's effect that it yields to.
};

/// What is solved piece by piece oscillates unless its compliance is over half its correction.
inline constexpr Give kLoneGive{0.25F, 0.145F};

inline Give give_of(const JointFrame& frame) {
  return frame.exact ? Give{0.3F, 0.002F} : kLoneGive;
}

}  // namespace physbench::tuned::detail
