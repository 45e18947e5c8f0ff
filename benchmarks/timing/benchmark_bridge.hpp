// Lets Google Benchmark drive a contest: each contender is a benchmark, and each round a
// repetition.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rounds.hpp"

namespace physbench {

struct PassTime {
  int steps = 0;
  double step_seconds = 0;
};

/// Nothing if the contender has failed.
using PassSource = std::function<std::optional<PassTime>(std::size_t contender, int round)>;

/// Whether --benchmark_filter lets it run.
bool benchmark_selected(const std::string& name);

/// With --benchmark_repetitions as the rounds and --benchmark_min_time as the seconds.
RoundLimits with_benchmark_flags(RoundLimits limits);

void run_benchmarks(const std::vector<std::string>& names, int rounds, const PassSource& source);

}  // namespace physbench
