#pragma once

#include "benchmarks/runner/plan.hpp"
#include "reports/record/results.hpp"

namespace physbench {

/// Runs one member without judges, then counts the instructions of the same steps.
Cost count_member(const Case& scene_case, int member, const Contender& contender,
                  const Conditions& conditions);

}  // namespace physbench
