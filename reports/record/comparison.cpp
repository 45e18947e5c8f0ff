#include "comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "reports/document/junit_xml.hpp"
#include "reports/summary/summary.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

Severity severity_of(const EngineComparison& engine) {
  Severity worst = Severity::Unchanged;
  for (const Change& change : engine.changes) worst = std::max(worst, change.severity);
  return worst;
}

TestCase test_of(const std::string& suite, const std::string& name,
                 const std::vector<Change>& changes) {
  TestCase test{suite, name};
  Severity worst = Severity::Unchanged;
  for (const Change& change : changes) {
    if (change.severity > worst) test.message = change.message;
    worst = std::max(worst, change.severity);
    test.lines.push_back(change.message);
    test.lines.insert(test.lines.end(), change.details.begin(), change.details.end());
    if (!change.command.empty()) test.lines.push_back(change.command);
  }
  if (worst == Severity::Regression) test.result = TestResult::Failed;
  if (worst == Severity::NotMeasured) test.result = TestResult::Error;
  return test;
}

}  // namespace

Severity severity_of(const Comparison& comparison) {
  Severity worst = Severity::Unchanged;
  for (const RowComparison& pair : comparison.rows) worst = std::max(worst, pair.severity());
  for (const EngineComparison& engine : comparison.engines)
    worst = std::max(worst, severity_of(engine));
  return worst;
}

std::string_view name_of(Severity severity) {
  constexpr std::array kNames = {"unchanged", "notice", "improvement", "not measured",
                                 "regression"};
  return kNames.at(static_cast<std::size_t>(severity));
}

std::string_view name_of(Harm harm) {
  constexpr std::array kNames = {"small loss", "large loss", "break"};
  return kNames.at(static_cast<std::size_t>(harm));
}

std::string_view name_of(Subject subject) {
  constexpr std::array kNames = {
      "row",     "scene", "status", "verdict", "metric",    "state",  "instructions", "building",
      "queries", "time",  "memory", "bytes",   "toolchain", "engine", "lack",         "acceptance"};
  static_assert(kNames.size() == static_cast<std::size_t>(Subject::Acceptance) + 1);
  return kNames.at(static_cast<std::size_t>(subject));
}

std::string headline(const Comparison& comparison) {
  if (!comparison.update.empty()) return comparison.update;
  std::vector<std::string> parts;
  for (const Severity severity : kReportedSeverities) {
    std::size_t count = 0;
    for (const RowComparison& pair : comparison.rows) count += pair.severity() == severity ? 1 : 0;
    for (const EngineComparison& engine : comparison.engines) {
      for (const Change& change : engine.changes) count += change.severity == severity ? 1 : 0;
    }
    if (count == 0 && severity == Severity::Regression) parts.emplace_back("No regression");
    if (count == 0) continue;
    parts.push_back(severity == Severity::NotMeasured ? fmt::format("{} not measured", count)
                                                      : count_of(count, name_of(severity)));
  }
  return fmt::format("{}; {} compared", join(parts, ", "), count_of(comparison.rows.size(), "row"));
}

std::string hash_agreement(const EngineComparison& engine) {
  const int compared = engine.same_hashes + engine.different_hashes;
  const std::string rows = count_of(static_cast<std::size_t>(compared), "row");
  if (engine.different_hashes > 0)
    return fmt::format("state hashes differ in {} of {}", engine.different_hashes, rows);
  if (engine.same_hashes == 0) return "no state hashes to compare";
  return fmt::format("state hashes agree in {}{}", engine.same_hashes > 1 ? "all " : "", rows);
}

std::string title_of(const RowComparison& pair) {
  const bool relabeled = pair.before && pair.after && pair.before->engine != pair.after->engine;
  return variant_title(pair.row()) + " on " + pair.row().engine +
         (relabeled ? " against " + pair.before->engine : "");
}

std::string comparison_junit(const Comparison& comparison) {
  std::vector<TestCase> cases;
  for (const RowComparison& pair : comparison.rows) {
    cases.push_back(test_of(pair.row().scenario, title_of(pair), pair.changes));
    if (pair.severity() >= Severity::NotMeasured) cases.back().lines.push_back(pair.command);
  }
  for (const EngineComparison& engine : comparison.engines)
    cases.push_back(test_of("engines", engine.label, engine.changes));
  return junit_xml("physbench check", cases);
}

}  // namespace physbench
