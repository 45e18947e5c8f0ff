// The engines that a reference may rest on, and the settings that give each its best accuracy.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/runner/plan.hpp"

namespace physbench {

struct Voter {
  std::string family;  ///< Engines of one family share their methods, and so their errors.
  Contender contender;
};

/// Those that are installed, in order of preference. Our own comes last, and no family has two of
/// ours, so it never decides alone.
std::vector<Voter> installed_voters();

}  // namespace physbench
