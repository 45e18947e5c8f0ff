// Tells a fault from a setting: looks for what would make each failing row pass.
#pragma once

#include <functional>
#include <string>

#include "benchmarks/runner/plan.hpp"

namespace physbench {

inline constexpr double kUsualCureSeconds = 20;

using CureProgress = std::function<void(int done, int total, const std::string& row)>;

/// Sets Row::cure in each row of `results` that fails a scored scene. `plan` is the one that made
/// them, and `seconds` the time for one row. Throws Interrupted, keeping the cures found so far.
void search_cures(const RunPlan& plan, double seconds, Results& results,
                  const CureProgress& progress = {});

}  // namespace physbench
