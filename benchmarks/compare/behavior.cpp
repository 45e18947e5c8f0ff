#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reports/summary/fairness.hpp"
#include "reports/summary/summary.hpp"
#include "reports/summary/units.hpp"
#include "row_rules.hpp"
#include "scenarios/support/text.hpp"
#include "spread.hpp"
#include "upgrade.hpp"

namespace physbench {
namespace {

// A metric weighs what it moved in tolerances, which is kept below these.
constexpr double kStatusWeight = 4e6;
constexpr double kVerdictWeight = 3e6;
constexpr double kMissingWeight = 2e6;
constexpr double kHeaviestMetric = 1e6;

// A 32-bit float has seven digits, and a baseline keeps six.
constexpr double kRounding = 1e-5;

constexpr double kLargeLoss = 0.25;
constexpr const char* kByRounding = "; but a change in the last bit does as much";

int badness(Status status) {
  if (status == Status::Ok) return 0;
  if (status == Status::Skipped) return 1;
  return status == Status::Unsupported ? 2 : 3;
}

std::string former_outcome(const Row& row) {
  if (row.status != Status::Ok || row.verdict == Verdict::None) return "was " + outcome_word(row);
  return passes(row) ? "passed" : "failed";
}

std::vector<double> start_values(const Row& row, const std::string& metric) {
  std::vector<double> values;
  for (const Start& start : row.starts) {
    const auto found = start.metrics.find(metric);
    if (found != start.metrics.end() && !std::isnan(found->second)) values.push_back(found->second);
  }
  return values;
}

// The row's own value, and those of its nudged runs.
std::vector<double> nudged_values(const Row& row, const std::string& metric) {
  std::vector<double> values;
  if (row.metrics.contains(metric)) values.push_back(row.metrics.at(metric));
  if (row.sensitivity && row.sensitivity->metrics.contains(metric)) {
    const std::vector<double>& more = row.sensitivity->metrics.at(metric);
    values.insert(values.end(), more.begin(), more.end());
  }
  std::erase_if(values, [](double value) { return std::isnan(value); });
  return values;
}

// Such as the step at which a pile sleeps, if it sleeps in only some of its runs.
bool comes_and_goes(const Row& row, const std::string& metric) {
  const std::size_t measured = start_values(row, metric).size();
  if (measured > 0 && measured < row.starts.size()) return true;
  if (!row.sensitivity || !row.sensitivity->metrics.contains(metric)) return false;
  const std::size_t nudged = nudged_values(row, metric).size();
  return nudged > 0 && nudged <= row.sensitivity->metrics.at(metric).size();
}

// Whether a nudge turns the row's verdict around.
bool verdict_wavers(const Row& row) {
  return row.sensitivity && row.sensitivity->failures != (fails(row) ? row.sensitivity->runs : 0);
}

// Of the row's own run and its nudged ones: the share that pass and are not borderline.
double firm_share(const Row& row) {
  const Sensitivity nudged = row.sensitivity.value_or(Sensitivity());
  const int firm = nudged.runs - nudged.failures - nudged.borderline_passes;
  return (firm + (passes(row) && !row.borderline ? 1.0 : 0.0)) / (nudged.runs + 1);
}

bool status_wavers(const Row& row) {
  return row.sensitivity &&
         row.sensitivity->breakdowns != (row.status != Status::Ok ? row.sensitivity->runs : 0);
}

// For a metric that may err either way: the middle of the scene's expectation, if it has one.
std::optional<double> right_value(const Row& row, const std::string& metric) {
  for (const Check& check : row.checks) {
    if (check.metric == metric && check.min && check.max) return (*check.min + *check.max) / 2;
  }
  return std::nullopt;
}

// Positive if the move is for the worse. Without a right value, any move is.
double worsening(const MetricInfo& metric, const Row& after, double from, double to) {
  if (metric.worse != Worse::Either) return metric.worse == Worse::Higher ? to - from : from - to;
  const std::optional<double> right = right_value(after, metric.name);
  return right ? std::abs(to - *right) - std::abs(from - *right) : std::abs(to - from);
}

std::optional<Change> metric_change(const Row& before, const Row& after, const MetricInfo& metric) {
  const double from = before.metrics.at(metric.name);
  const auto found = after.metrics.find(metric.name);
  if (found == after.metrics.end()) {
    const bool by_chance =
        comes_and_goes(before, metric.name) || comes_and_goes(after, metric.name);
    return Change{
        by_chance ? Severity::Notice : Severity::Regression,
        Subject::Metric,
        fmt::format("{} is missing; it was {}", metric.label, format_quantity(from, metric.unit)),
        {},
        kMissingWeight};
  }
  const double to = found->second;
  if (from == to || (std::isnan(from) && std::isnan(to))) return std::nullopt;
  const bool wrecked = fails(before) && fails(after);
  const std::vector<double> new_values = nudged_values(after, metric.name);
  const double allowance = std::max(
      chaos_allowance(start_values(before, metric.name), start_values(after, metric.name), wrecked),
      chaos_allowance(nudged_values(before, metric.name), new_values, wrecked));
  const double tolerance =
      metric.resolution + allowance + (std::isfinite(from) ? kRounding * std::abs(from) : 0);
  // A move counts only if every nudged run of the new engine makes it too.
  const double nearest =
      std::isnan(to) || std::isnan(from)
          ? to
          : std::clamp(from, std::ranges::min(new_values), std::ranges::max(new_values));
  if (std::abs(nearest - from) <= tolerance) return std::nullopt;

  const double worse = worsening(metric, after, from, to);
  const Severity severity = worse < -tolerance   ? Severity::Improvement
                            : worse <= tolerance ? Severity::Notice
                                                 : Severity::Regression;
  const int digits = digits_to_tell_apart(from, to, metric.unit);
  const double moved = std::abs(to - from) / tolerance;
  const char* verb = severity == Severity::Improvement ? "improved" : to > from ? "rose" : "fell";
  const bool small = worse <= std::max(kLargeLoss * std::abs(from), 3 * metric.resolution);
  return Change{.severity = severity,
                .subject = Subject::Metric,
                .message = fmt::format("{} {} from {} to {}; tolerance {}{}", metric.label, verb,
                                       format_quantity(from, metric.unit, digits),
                                       format_quantity(to, metric.unit, digits),
                                       format_quantity(tolerance, metric.unit, 2),
                                       allowance > metric.resolution ? ", mostly for chaos" : ""),
                .weight = moved < kHeaviestMetric ? moved : kHeaviestMetric,
                .harm = small ? Harm::Small : Harm::Large,
                .loss = worse / std::abs(from)};
}

void compare_metrics(RowComparison& record, const Results& described) {
  const Row& before = *record.before;
  const Row& after = *record.after;
  for (const auto& [name, value] : before.metrics) {
    if (auto change = metric_change(before, after, metric_info(described, name))) {
      change->metric = name;
      // The figures of a failure that is now cured were never worth keeping.
      if (fails(before) && passes(after) && change->severity == Severity::Regression) {
        change->severity = Severity::Notice;
      }
      record.changes.push_back(std::move(*change));
    }
  }
  std::vector<std::string> added;
  for (const auto& [name, value] : after.metrics) {
    if (!before.metrics.contains(name)) added.push_back(name);
  }
  if (!added.empty())
    record.changes.push_back(
        {Severity::Notice, Subject::Row, "newly measured: " + join(added, ", ")});
}

std::string first_difference(const Row& before, const Row& after) {
  std::map<int, std::string> hashes;
  for (const Checkpoint& checkpoint : after.checkpoints)
    hashes[checkpoint.step] = checkpoint.state_hash;
  std::string agreed;
  for (const Checkpoint& checkpoint : before.checkpoints) {
    const auto found = hashes.find(checkpoint.step);
    if (found == hashes.end()) continue;
    if (found->second != checkpoint.state_hash) {
      return fmt::format(", first at the checkpoint of step {}{}", checkpoint.step, agreed);
    }
    agreed = fmt::format(" (step {} agrees)", checkpoint.step);
  }
  return "";
}

}  // namespace

bool lost_its_firm_pass(const Pair& pair) {
  // An earlier release did not say which of its passes were borderline.
  return !is_from_an_earlier_release(pair.before, pair.after) && same_scene(pair) &&
         firm_share(pair.before.row) == 1 && firm_share(pair.after.row) == 0;
}

bool compare_behavior(RowComparison& record, const Pair& pair, const Results& described,
                      bool exact) {
  const Row& before = *record.before;
  const Row& after = *record.after;
  const auto add = [&](Severity severity, Subject subject, std::string message, double weight) {
    record.changes.push_back({severity, subject, std::move(message), {}, weight});
  };
  if (pair.before.row.seed != pair.after.row.seed) {
    add(Severity::Regression, Subject::Scene,
        fmt::format("scene changed: its seed was {} and is {}, so nothing is compared",
                    pair.before.row.seed, pair.after.row.seed),
        0);
    return false;
  }
  if (!same_scene(pair)) {
    add(Severity::Regression, Subject::Scene,
        "scene changed, so the old figures say nothing about the engine", 0);
    return false;
  }
  const std::string turned = former_outcome(before) + ", now " + outcome_of(described, after);
  if (before.status != after.status || broke_down(after.status)) {
    const int worse = badness(after.status) - badness(before.status);
    const auto is_chaos = [](Status status) {
      return status == Status::Ok || status == Status::Diverged;
    };
    const bool by_chance = worse != 0 && is_chaos(before.status) && is_chaos(after.status) &&
                           (status_wavers(before) || status_wavers(after)) && fails(before);
    add(by_chance || worse == 0 ? Severity::Notice
        : worse > 0             ? Severity::Regression
                                : Severity::Improvement,
        Subject::Status, turned + (by_chance ? kByRounding : ""), kStatusWeight);
  }
  if (before.status != Status::Ok || after.status != Status::Ok) return false;

  if (passes(after) && lost_its_firm_pass(pair)) {
    // Without nudged runs, nothing tells it from chance.
    add(after.sensitivity ? Severity::Regression : Severity::Notice, Subject::Verdict,
        "passed, now borderline: " + borderline_share(after), kVerdictWeight);
    record.changes.back().harm = Harm::Large;
  } else if (before.verdict != after.verdict) {
    const bool by_chance =
        (verdict_wavers(before) || verdict_wavers(after)) && !lost_its_firm_pass(pair);
    add(by_chance                        ? Severity::Notice
        : passes(before) || fails(after) ? Severity::Regression
        : passes(after)                  ? Severity::Improvement
                                         : Severity::Notice,
        Subject::Verdict, turned + (by_chance ? kByRounding : ""), kVerdictWeight);
  }
  compare_metrics(record, described);
  if (before.state_hash != after.state_hash) {
    add(exact ? Severity::Regression : Severity::Notice, Subject::State,
        "state hash changed" + first_difference(before, after), 1);
  }
  return true;
}

}  // namespace physbench
