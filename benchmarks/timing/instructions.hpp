// Instruction counts under callgrind.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/rules/rule_set.hpp"
#include "reports/record/results.hpp"

namespace physbench {

/// Throws MeasurementError, with the command that installs it, if Valgrind is missing.
void require_valgrind();

/// Counts the steps after `from` up to `to` (0 for the end) of a replay, on a countable worker.
/// Its sample of queries is counted apart. Throws WorkerError, or MeasurementError if callgrind
/// gives no count.
Cost count_instructions(const std::vector<std::string>& command, const Replay& replay, int from,
                        int to, const WorkerLimits& limits);

}  // namespace physbench
