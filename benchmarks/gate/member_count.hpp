#pragma once

#include "benchmarks/runner/plan.hpp"
#include "reports/record/results.hpp"

namespace physbench {

/// Runs one start without judges, then counts the instructions of the same steps.
Cost count_start(const Case& scene_case, int start, const Contender& contender,
                 const Conditions& conditions);

}  // namespace physbench
