// Instruction counts under callgrind.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "benchmarks/rules/rule_set.hpp"
#include "reports/record/results.hpp"

namespace physbench {

/// Throws MeasurementError, with the command that installs it, if Valgrind is missing.
void require_valgrind();

/// Counts each replay on a countable worker: the steps after `from` up to `to` (0 for the end), and
/// where the worker can tell them apart, the parts that Cost::parts names. Throws WorkerError, or
/// MeasurementError if callgrind gives no count.
Cost count_instructions(const std::vector<std::string>& command, std::span<const Replay> replays,
                        int from, int to, const WorkerLimits& limits);

}  // namespace physbench
