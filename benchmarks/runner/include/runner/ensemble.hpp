// From the measurements of an ensemble's members to one row's metrics and checks.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reports/results.hpp"
#include "scenarios/moment.hpp"

namespace physbench {

using MetricTable = std::map<std::string, MetricInfo>;

struct MemberOutcome {
  Measurements measurements;
  std::map<BodyId, std::string> blamed;  ///< The names of the bodies that measurements point to.
  std::map<JointId, std::string> blamed_joints;
};

/// Looks up the names that the measurements need.
MemberOutcome outcome_of(Measurements measurements, const Moment& last);

/// Each metric combined in its own way. A member that lacks one counts as the worst.
std::map<std::string, double> combine_metrics(const std::vector<MemberOutcome>& members,
                                              const MetricTable& metrics);

struct DecidedCheck {
  Check check;
  int member = 0;  ///< The one that gave the value, or for a mean the worst.
};

DecidedCheck check_expectation(const Expectation& expectation,
                               const std::vector<MemberOutcome>& members, const MetricInfo& metric);

}  // namespace physbench
