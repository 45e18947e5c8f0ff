// Adds times and instruction counts to judged rows.
#pragma once

#include <vector>

#include "judged_row.hpp"

namespace physbench {

struct JudgedContender {
  const Contender* contender = nullptr;
  JudgedRow* judged = nullptr;
};

/// Times against each other those of one variant's rows that ran. Nothing else should run
/// meanwhile.
void add_timings(const std::vector<JudgedContender>& contenders, const WorkerLimits& limits,
                 const RoundLimits& rounds);

/// Counts a row that ran on a countable worker, over the scene's window of steps.
void add_count(const JudgedContender& entry, const Scene& scene, Counting counting,
               const WorkerLimits& limits);

}  // namespace physbench
