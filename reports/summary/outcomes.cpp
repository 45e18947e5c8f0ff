// Rows and engines in words.
#include <fmt/core.h>

#include <algorithm>

#include "fairness.hpp"
#include "reports/record/results_json.hpp"
#include "scenarios/support/text.hpp"
#include "summary.hpp"
#include "units.hpp"

namespace physbench {

const EngineRecord* engine_record(const Results& results, const std::string& label) {
  for (const EngineRecord& engine : results.context.engines) {
    if (engine.label == label) return &engine;
  }
  return nullptr;
}

MetricInfo metric_info(const Results& results, const std::string& name) {
  const auto found = results.metrics.find(name);
  MetricInfo info = found != results.metrics.end() ? found->second : MetricInfo();
  info.name = name;
  if (info.label.empty()) info.label = name;
  return info;
}

bool broke_down(Status status) {
  return status != Status::Ok && status != Status::Unsupported && status != Status::Skipped;
}

bool passes(const Row& row) { return row.status == Status::Ok && row.verdict == Verdict::Pass; }

bool fails(const Row& row) {
  return broke_down(row.status) || (row.status == Status::Ok && row.verdict == Verdict::Fail);
}

std::string bodies_and_steps(const Row& row) {
  std::string steps = count_of(static_cast<std::size_t>(row.steps), "step");
  if (row.bodies == 0) return steps;
  return fmt::format("{} {}, {}", format_number(row.bodies), row.bodies == 1 ? "body" : "bodies",
                     steps);
}

std::optional<double> shown_value(const Row& row, const std::string& metric) {
  const Check* judged = nullptr;
  for (const Check& check : row.checks) {
    if (check.metric == metric && (judged == nullptr || (judged->passed && !check.passed)))
      judged = &check;
  }
  if (judged != nullptr) return judged->value;
  const auto found = row.metrics.find(metric);
  return found != row.metrics.end() ? std::optional(found->second) : std::nullopt;
}

double speed_cap_of(const Row& row) { return shown_value(row, "speed_cap").value_or(0); }

Interval ranked_time(const Timing& timing) {
  const Interval& all = timing.step_seconds;
  if (!timing.awake_step_seconds || !(all.value > 0)) return all;
  const double awake = *timing.awake_step_seconds;
  return {awake, awake * all.low / all.value, awake * all.high / all.value};
}

std::string outcome_word(const Row& row) {
  if (row.status == Status::Ok) {
    return row.verdict == Verdict::None ? "not judged" : std::string(name_of(row.verdict));
  }
  std::string word(name_of(row.status));
  std::replace(word.begin(), word.end(), '_', ' ');
  return word;
}

static std::string bare_outcome(const Results& results, const Row& row) {
  if (passes(row)) return "passes";
  if (row.status != Status::Ok || row.verdict == Verdict::None) {
    return outcome_word(row) + (row.reason.empty() ? "" : ": " + row.reason);
  }
  std::vector<std::string> causes;
  for (const Check& check : row.checks) {
    if (!check.passed) causes.push_back(check_cause(results, check));
  }
  return causes.empty() ? "fails" : "fails: " + join(causes, "; ");
}

std::string outcome_of(const Results& results, const Row& row) {
  std::vector<std::string> clauses = verdict_qualifiers(row);
  clauses.insert(clauses.begin(), bare_outcome(results, row));
  return join(clauses, "; ");
}

std::vector<std::string> failure_stories(const Results& results, const Row& row) {
  if (row.status != Status::Ok) return {bare_outcome(results, row)};
  std::vector<std::string> stories;
  for (const Check& check : row.checks) {
    if (!check.passed) stories.push_back(check_story(results, check));
  }
  return stories;
}

std::vector<std::string> row_caveats(const Results& results, const Row& row) {
  std::vector<std::string> caveats;
  for (const Check& check : row.law_warnings)
    caveats.push_back("warning: " + check_story(results, check));
  caveats.insert(caveats.end(), row.remarks.begin(), row.remarks.end());
  return caveats;
}

bool is_debug_build(const EngineRecord& engine) {
  return lowercase(engine.build_type).starts_with("debug");
}

std::string engine_summary(const EngineRecord& engine) {
  std::vector<std::string> parts;
  const bool renamed = !engine.name.empty() && lowercase(engine.name) != lowercase(engine.label);
  if (renamed && !engine.version.empty()) {
    parts.push_back(engine.name + " " + engine.version);
  } else if (renamed || !engine.version.empty()) {
    parts.push_back(renamed ? engine.name : engine.version);
  }
  if (engine.ours) parts.emplace_back("our own");
  if (!engine.runtime.empty()) parts.push_back(engine.runtime);
  if (engine.threads > 0)
    parts.push_back(count_of(static_cast<std::size_t>(engine.threads), "thread"));
  if (engine.threads_asked > 0) parts.push_back(fmt::format("cannot use {}", engine.threads_asked));
  if (engine.float_bits > 0) parts.push_back(fmt::format("{}-bit floats", engine.float_bits));
  if (engine.position_bits > engine.float_bits)
    parts.push_back(fmt::format("{}-bit positions", engine.position_bits));
  if (is_debug_build(engine)) parts.emplace_back("debug build");
  return join(parts, ", ");
}

std::vector<std::string> row_warnings(const Row& row) {
  std::vector<std::string> warnings = row.warnings;
  if (row.repeatable == false) {
    warnings.emplace_back("not repeatable: the same steps gave another state");
  }
  return warnings;
}

}  // namespace physbench
