// What must be said beside a verdict for it to be fair to the engine. Each is empty where it does
// not apply.
#pragma once

#include <string>
#include <vector>

#include "reports/record/results.hpp"

namespace physbench {

bool is_cured(const Row& row);
/// "substeps=8", or for another way to build the level "floor=chain".
std::string cure_name(const Row& row);
/// "7.4× the time".
std::string cure_cost(const Row& row);
/// "3 of 5 starts pass".
std::string borderline_share(const Row& row);
/// Of a failure: "may rest on an approximation (friction, rotation)".
std::string approximation_caveat(const Row& row);

/// All of those, as clauses that can follow the outcome.
std::vector<std::string> verdict_qualifiers(const Row& row);

}  // namespace physbench
