// Rows and engines in words.
#include <fmt/core.h>

#include <algorithm>

#include "reports/results_json.hpp"
#include "reports/summary.hpp"
#include "reports/units.hpp"
#include "scenarios/text.hpp"

namespace physbench {
namespace {

// With enough digits that a near miss does not read "50 mm, limit 50 mm".
std::string shown(const Results& results, const Check& check, double value) {
  const std::string unit = metric_info(results, check.metric).unit;
  int digits = 3;
  for (const std::optional<double>& limit : {check.min, check.max}) {
    if (check.passed || !check.value || !limit) continue;
    digits = std::max(digits, digits_to_tell_apart(*check.value, *limit, unit));
  }
  return format_quantity(value, unit, digits);
}

}  // namespace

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

std::string check_value(const Results& results, const Check& check) {
  return metric_info(results, check.metric).label + " " +
         (check.value ? shown(results, check, *check.value) : "not measured");
}

std::string check_limit(const Results& results, const Check& check) {
  const std::string min = check.min ? shown(results, check, *check.min) : "";
  const std::string max = check.max ? shown(results, check, *check.max) : "";
  if (!check.min) return check.max ? "limit " + max : "no limit";
  if (!check.max) return "at least " + min;
  return *check.min == *check.max ? "expected " + min : fmt::format("expected {} to {}", min, max);
}

std::string check_cause(const Results& results, const Check& check) {
  return check_value(results, check) + (check.value ? ", " + check_limit(results, check) : "");
}

std::string outcome_word(const Row& row) {
  if (row.status == Status::Ok) {
    return row.verdict == Verdict::None ? "not judged" : std::string(name_of(row.verdict));
  }
  std::string word(name_of(row.status));
  std::replace(word.begin(), word.end(), '_', ' ');
  return word;
}

std::string outcome_of(const Results& results, const Row& row) {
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
  if (!engine.runtime.empty()) parts.push_back(engine.runtime);
  if (engine.threads > 0)
    parts.push_back(count_of(static_cast<std::size_t>(engine.threads), "thread"));
  if (engine.float_bits > 0) parts.push_back(fmt::format("{}-bit floats", engine.float_bits));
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
