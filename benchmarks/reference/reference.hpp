// The right answer to what no law can tell: where unrelated engines, at far higher effort, agree.
#pragma once

#include <limits>

#include "benchmarks/runner/run.hpp"

namespace physbench {

inline constexpr double kNoTimeLimit = std::numeric_limits<double>::infinity();

/// Gives the case its waypoints, and remarks on what they leave out. When `seconds` run out, only
/// the steps so far are judged. Throws InputError or Interrupted.
void add_reference(Case& scene_case, const Conditions& conditions, double seconds = kNoTimeLimit);

/// The same for every case of the plan that is judged at all.
void add_references(RunPlan& plan, const RunObserver& observer);

}  // namespace physbench
