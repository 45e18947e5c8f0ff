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

/// Adds what is wanted to a judged row. Returns why it could not be counted, if it could not.
std::optional<std::string> examine(const JudgedContender& entry, const Case& scene_case,
                                   const FollowUp& wanted, const Conditions& conditions);

}  // namespace physbench
