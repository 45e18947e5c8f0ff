// From the measurements of an ensemble's starts to one row's metrics and checks.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reports/record/results.hpp"
#include "scenarios/model/moment.hpp"

namespace physbench {

using MetricTable = std::map<std::string, MetricInfo>;

struct StartOutcome {
  Measurements measurements;
  std::map<BodyId, std::string> blamed;  ///< The names of the bodies that measurements point to.
  std::map<JointId, std::string> blamed_joints;
};

/// Looks up the names that the measurements need.
StartOutcome outcome_of(Measurements measurements, const Moment& last);

/// Each metric combined in its own way. A start that lacks one counts as the worst.
std::map<std::string, double> combine_metrics(const std::vector<StartOutcome>& starts,
                                              const MetricTable& metrics);

struct DecidedCheck {
  Check check;
  int start = 0;  ///< The one that gave the value, or for a mean the worst.
};

DecidedCheck check_expectation(const Expectation& expectation,
                               const std::vector<StartOutcome>& starts, const MetricInfo& metric);

/// How an ensemble's verdict stands with its single starts.
class StartTally {
 public:
  explicit StartTally(const std::vector<StartOutcome>& starts)
      : starts_(starts), failed_(starts.size()) {}

  /// Counts one of the checks that make the verdict. `passed` is the ensemble's.
  void add(const Expectation& expectation, const MetricInfo& metric, bool passed);
  /// Row::borderline. The verdict is so if as many starts, drawn again from these, would give the
  /// other at least one time in 20.
  std::optional<int> borderline() const;

 private:
  const std::vector<StartOutcome>& starts_;
  std::vector<bool> failed_;
  bool passed_ = true;
  double chance_to_pass_ = 1;
};

}  // namespace physbench
