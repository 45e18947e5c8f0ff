// Chooses which settings of one engine to try next.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <vector>

#include "physbench/engine.hpp"
#include "reports/record/recommendation.hpp"
#include "reports/record/results.hpp"

namespace physbench {

/// A check's value as a multiple of its limit: at most 1 if it passed, and more if it did not.
double error_of(const Check& check);

inline constexpr double kCostOfAChange = 1.03;

/// Those that pass first, cheapest first; then the closest first. Each changed setting counts as
/// 3% of time, so that noise alone changes none.
bool is_better(const Trial& a, const Trial& b);

/// Error is not monotonic in effort, so nothing is bisected or ruled out. The search takes the best
/// trial whose neighbors are untried, and tries every value of each setting from there, one setting
/// at a time. Given the time, it visits every combination.
class SettingsSearch {
 public:
  /// `start` has every setting's first value. Those without candidates stay as they are.
  SettingsSearch(std::vector<SettingInfo> settings, Settings start);

  /// The changes to try; none at first. Nothing once all have been tried.
  std::optional<Values> next();
  void record(const Trial& trial);

  /// The best first.
  const std::vector<Trial>& trials() const { return trials_; }

 private:
  void queue_neighbors(const Values& changes);

  std::vector<SettingInfo> settings_;
  Settings start_;
  std::vector<Trial> trials_;
  std::deque<Values> queue_{Values()};
  std::set<Values> tried_;
  std::set<Values> expanded_;
};

}  // namespace physbench
