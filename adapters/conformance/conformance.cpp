#include "conformance.hpp"

#include <memory>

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

const std::string* find_declaration(const Check& check, const std::vector<std::string>& declared) {
  std::vector<std::string> topics = check.topics;
  topics.emplace_back("drag");  // It slows every body, so it may be behind any mismatch.
  for (const std::string& topic : topics) {
    for (const std::string& approximation : declared) {
      if (approximation.starts_with(topic + ':')) return &approximation;
    }
  }
  return nullptr;
}

CheckResult result_of(const Check& check, Conformity conformity, std::string detail) {
  return {check.name, check.topics.front(), conformity, std::move(detail)};
}

CheckResult run_check(const Check& check, Worker& worker, const Settings& settings) {
  conformance::Trial trial(worker, settings);
  try {
    check.run(trial);
  } catch (const Unsupported& reason) {
    return result_of(check, Conformity::Unsupported, reason.what());
  } catch (const conformance::Mismatch& mismatch) {
    const std::string* declaration = find_declaration(check, trial.approximations());
    if (declaration) return result_of(check, Conformity::Declared, *declaration);
    return result_of(check, Conformity::Failed, mismatch.what());
  }
  return result_of(check, Conformity::Passed, "");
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
