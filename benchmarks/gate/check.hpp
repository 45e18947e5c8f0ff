// Runs a plan and judges it against a baseline, another build or another engine.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "benchmarks/compare/compare.hpp"
#include "benchmarks/runner/run.hpp"

namespace physbench {

struct CheckRequest {
  RunPlan plan;
  std::vector<std::string> selectors;  ///< The scenes as the user named them.
  Values pins;                         ///< From --param.
  bool default_engines = false;        ///< No engine was named.
  Tolerances tolerances;
  std::map<std::string, std::size_t> byte_budgets;  ///< By label.
  std::vector<std::string> flags;  ///< Those of the gate, for the command that reproduces a row.

  std::function<RunOutcome(const RunPlan&)> run;
};

/// All throw InputError before anything runs, and Interrupted. Only an update writes the baseline.
Comparison check_baseline(const CheckRequest& request, const std::filesystem::path& path);
/// Throws MeasurementError, and writes nothing, for a row that broke down (unless forced) or a
/// count that could not be made. With `force`, an unreadable baseline is replaced.
Comparison update_baseline(const CheckRequest& request, const std::filesystem::path& path,
                           bool force);
/// The old side is the same engines in another physbench program.
Comparison check_against_build(const CheckRequest& request, const std::string& program);
/// The old side is the contender of that label; each of the others is gated against it.
Comparison check_against_engine(const CheckRequest& request, const std::string& label);

/// The same engine in another physbench program, under a label of its own. Throws InputError.
Contender in_other_build(const Contender& contender, const std::string& program);

}  // namespace physbench
