// Timed passes: contenders take turns on the same steps, round after round.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchmarks/rules/rule_set.hpp"
#include "reports/record/results.hpp"

namespace physbench {

/// As many rounds are played as fit in `seconds`, within these counts. The number is fixed before
/// the first: stopping once an interval looks tight would make it cover the truth less often.
struct RoundLimits {
  int fewest = 6;  ///< The fewest that give a 95% interval for a median.
  int most = 30;
  double seconds = 2;
};

struct TimedContender {
  std::string label;
  std::vector<std::string> command;
  const Replay* replay = nullptr;
  std::vector<bool> awake;  ///< For each step, whether any body is; empty if all steps count.
};

struct ContenderTiming {
  std::optional<Timing> timing;
  bool repeatable = true;
  std::vector<std::string> warnings;
  std::optional<WorkerError> error;
};

/// One entry for each contender, in order. `name` is what Google Benchmark calls the contest.
/// Nothing else should run meanwhile.
std::vector<ContenderTiming> time_contenders(const std::string& name,
                                             const std::vector<TimedContender>& contenders,
                                             const WorkerLimits& limits, const RoundLimits& rounds);

}  // namespace physbench
