// Cuts a failing draft down, by delta debugging (Zeller and Hildebrandt, 2002): remove large parts
// first and then smaller ones, and keep each change after which the test still fails.
#pragma once

#include <chrono>
#include <limits>

#include "failure.hpp"

namespace physbench {

using Deadline = std::chrono::steady_clock::time_point;
Deadline deadline_after(double seconds);

struct ReduceLimits {
  Deadline deadline = Deadline::max();
  int trials = std::numeric_limits<int>::max();
  /// Told of each smaller scene.
  std::function<void(const Specimen&, int trials)> progress;
};

enum class Ending { Finished, OutOfBudget, Interrupted };

struct Reduction {
  Specimen best;
  int trials = 0;
  Ending ending = Ending::Finished;
};

/// `specimen` is what `test` gave for `draft`. `suspect` shows where the bodies go.
Reduction reduce(Draft draft, Specimen specimen, const FailureTest& test, Tester& suspect,
                 const ReduceLimits& limits);

/// "3 bodies, 1 joint, 40 steps".
std::string size_in_words(const Draft& draft);

}  // namespace physbench
