#include "conformance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>

#include "adapters/harness/declaration.hpp"
#include "trial.hpp"

namespace physbench {
namespace {

using conformance::Check;
using conformance::Checks;

/// Each may have cost a whole timeout.
constexpr int kMostDeathsInARow = 3;

Checks all_checks() {
  Checks checks;
  for (const auto group :
       {conformance::motion_checks, conformance::material_checks, conformance::shape_checks,
        conformance::joint_checks, conformance::command_checks, conformance::contact_checks,
        conformance::surface_checks, conformance::mechanism_checks, conformance::query_checks}) {
    for (Check& check : group()) checks.push_back(std::move(check));
  }
  return checks;
}

// The first that bears on the check and allows the error, or else the first that bears on it.
const std::string* find_declaration(const Check& check, const std::vector<std::string>& declared,
                                    double error) {
  std::vector<std::string> topics = check.topics;
  topics.emplace_back("drag");  // It slows every body, so it may be behind any mismatch.
  const std::string* first = nullptr;
  for (const std::string& topic : topics) {
    for (const std::string& approximation : declared) {
      if (!approximation.starts_with(topic + ':')) continue;
      if (error <= read_declaration(approximation).bound.value_or(HUGE_VAL)) return &approximation;
      if (first == nullptr) first = &approximation;
    }
  }
  return first;
}

CheckResult result_of(const Check& check, Conformity conformity, std::string detail) {
  return {check.name, check.topics.front(), conformity, std::move(detail)};
}

CheckResult run_check(const Check& check, Worker& worker, const Settings& settings) {
  conformance::Trial trial(worker, settings);
  CheckResult result = result_of(check, Conformity::Passed, "");
  // Whether it is excused. The check then goes on, since a later figure may be further off.
  const auto weigh = [&](const conformance::Mismatch& mismatch) {
    const std::string* declared = find_declaration(check, trial.approximations(), mismatch.error);
    const std::optional<double> bound =
        declared != nullptr ? read_declaration(*declared).bound : std::nullopt;
    if (declared == nullptr) {
      result = result_of(check, Conformity::Failed, mismatch.what());
    } else if (bound && mismatch.error > *bound) {
      result = result_of(check, Conformity::Failed,
                         fmt::format("{}; that is off by {:.0f}%, beyond what it declared: {}",
                                     mismatch.what(), std::ceil(100 * mismatch.error), *declared));
    } else if (mismatch.error >= result.error) {
      result = result_of(check, Conformity::Declared, *declared);
      result.error = mismatch.error;
      result.bounded = bound.has_value();
    }
    return result.conformity != Conformity::Failed;
  };
  try {
    const conformance::MismatchHandler handler([&](const conformance::Mismatch& mismatch) {
      if (!weigh(mismatch)) throw conformance::Mismatch(mismatch);
    });
    check.run(trial);
  } catch (const Unsupported& reason) {
    if (result.conformity == Conformity::Passed)
      return result_of(check, Conformity::Unsupported, reason.what());
  } catch (const conformance::Mismatch& mismatch) {
    weigh(mismatch);
  }
  return result;
}

}  // namespace

ConformanceReport check_conformance(const std::vector<std::string>& command,
                                    const ConformanceOptions& options) {
  auto worker = std::make_unique<Worker>(command, options.limits);
  ConformanceReport report{worker->info()};
  const Settings settings =
      effective_settings(report.engine, options.profile, options.overrides, options.label);
  const Checks checks = all_checks();
  const auto total = static_cast<int>(checks.size());
  int deaths = 0;
  for (const Check& check : checks) {
    if (options.progress)
      options.progress(static_cast<int>(report.checks.size()), total, check.name);
    try {
      if (!worker) worker = std::make_unique<Worker>(command, options.limits);
      report.checks.push_back(run_check(check, *worker, settings));
      deaths = 0;
    } catch (const WorkerError& error) {
      report.checks.push_back(result_of(check, Conformity::Failed, error.what()));
      worker.reset();
      if (++deaths == kMostDeathsInARow) break;
    }
  }
  report.not_run = total - static_cast<int>(report.checks.size());
  return report;
}

}  // namespace physbench
