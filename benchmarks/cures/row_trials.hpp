// Runs one failing row again and again with other settings, on one worker.
#pragma once

#include <chrono>
#include <optional>

#include "benchmarks/runner/judged_row.hpp"

namespace physbench {

class RowTrials {
 public:
  RowTrials(const Case& scene_case, const Contender& contender, const Conditions& conditions,
            double seconds);

  /// Nothing if the engine cannot start.
  std::optional<Cure> search(const Row& failing);

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<double> attempt(const Values& changes);
  JudgedRow run(const Values& changes, std::uint64_t seed, bool first_start_only);
  std::optional<double> cost_of(const Values& changes);
  Worker& worker();

  const Case& case_;
  const Contender& contender_;
  Conditions conditions_;
  std::chrono::duration<double> budget_;
  Clock::time_point began_ = Clock::now();
  std::optional<Worker> worker_;
};

}  // namespace physbench
