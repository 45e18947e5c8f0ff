// One contender's worker and samples during a contest.
#pragma once

#include <memory>
#include <vector>

#include "rounds.hpp"

namespace physbench {

/// Every method may throw WorkerError.
class ContenderClock {
 public:
  ContenderClock(const TimedContender& contender, const WorkerLimits& limits);

  /// Clocks every step by itself, for p99 and the worst step. Comes before the rounds.
  void clock_single_steps();
  /// What a whole pass took then, in seconds.
  double pass_seconds() const { return pass_seconds_; }
  int steps() const { return steps_; }

  /// The stretches in which its whole world sleeps, each from after one step to another.
  const std::vector<std::pair<int, int>>& naps() const { return naps_; }

  /// Cuts the script into turns that end at these steps.
  void plan_turns(const std::vector<int>& ends);
  /// Readies a fresh world on `core`, or on any if it is negative.
  void begin_round(int core);
  void take_turn(std::size_t turn);
  void end_round();
  /// Times the replay's queries, if it has any, in a pass of their own. Comes after end_round().
  void time_queries();

  /// Seconds a step, for each finished round.
  const std::vector<double>& samples() const { return samples_; }
  /// The same without its naps.
  const std::vector<double>& awake_samples() const { return awake_samples_; }
  /// Likewise, seconds a query.
  const std::vector<double>& query_samples() const { return query_samples_; }
  /// Without ratios.
  ContenderTiming outcome() const;

 private:
  void start_worker();
  void warm_up();
  std::vector<double> clock_each_step();
  std::vector<std::string> clock_warnings() const;

  const TimedContender& contender_;
  WorkerLimits limits_;
  int steps_;
  std::vector<std::pair<int, int>> naps_;
  std::unique_ptr<Worker> worker_;
  std::vector<int> turn_ends_;
  std::vector<std::vector<Segment>> turns_;

  std::vector<double> single_steps_;
  double pass_seconds_ = 0;
  double round_seconds_ = 0;
  double round_awake_seconds_ = 0;
  int round_awake_steps_ = 0;
  double round_cpu_seconds_ = 0;
  std::vector<double> cpu_samples_;  ///< Seconds a step, of all threads; empty on one.
  std::vector<double> samples_;
  std::vector<double> awake_samples_;
  std::vector<double> query_samples_;
  std::vector<double> build_samples_;
  std::vector<double> least_wall_seconds_;  ///< For each turn, over the rounds.
  std::size_t peak_memory_ = 0;
  int threads_ = 1;
  bool repeatable_ = true;
};

}  // namespace physbench
