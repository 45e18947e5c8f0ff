// The judged pass: one engine on one variant, over its whole ensemble.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/rules/rule_set.hpp"
#include "plan.hpp"
#include "reports/record/results.hpp"

namespace physbench {

struct JudgedRow {
  Row row;
  std::vector<Replay> replays;  ///< By start; empty unless the status is ok.
  double step_seconds = 0;      ///< A rough mean from start 0, for budgets. Never reported.
  std::string recording;        ///< The deciding start's, if asked for.
  bool starts_left_out = false;
  std::vector<std::string> setup;  ///< Differences::setup.
  std::vector<bool> awake;         ///< For each step of start 0, whether any body was awake in it.
};

struct JudgeOptions {
  bool record = false;
  bool first_start_only = false;  ///< A quick look, with no replay unless an expectation needs it.
  Worker* worker = nullptr;  ///< The contender's, to save starting one. A fault leaves it dead.
  bool weigh_memory = false;
  int nudge = 0;  ///< Above 0, every start is nudged in that way.
};

/// The one metric that the runner measures itself.
const MetricInfo& repeatable_metric();

/// A row that says only what it is a row of.
Row blank_row(const Scene& scene, const Contender& contender, const Conditions& conditions);

/// Gives the row the fault's status and reason, and takes away its time.
void record_fault(Row& row, const WorkerError& error);

/// Whatever the engine does becomes the row's status. Throws only InputError and Interrupted.
JudgedRow judge_row(const Case& scene_case, const Contender& contender,
                    const Conditions& conditions, const JudgeOptions& options = {});

/// Reads the scene's rules, measures and expectations, and returns the metrics that it can yield.
/// Throws InputError for a bad one.
std::map<std::string, MetricInfo> validate(const Scene& scene);

}  // namespace physbench
