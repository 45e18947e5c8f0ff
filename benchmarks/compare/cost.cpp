#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "reports/summary/summary.hpp"
#include "reports/summary/units.hpp"
#include "row_rules.hpp"
#include "spread.hpp"

namespace physbench {
namespace {

std::vector<double> counts_of(const Cost& cost) {
  std::vector<double> counts = {static_cast<double>(cost.instructions)};
  for (const std::uint64_t count : cost.start_instructions)
    counts.push_back(static_cast<double>(count));
  return counts;
}

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

bool same_trajectory(const RowComparison& record) {
  return record.before->state_hash == record.after->state_hash;
}

// The share by which the work may differ for no other reason than a different trajectory.
double trajectory_allowance(const RowComparison& record) {
  if (same_trajectory(record) || !record.before->cost || !record.after->cost) return 0;
  const std::vector<double> before = counts_of(*record.before->cost);
  return chaos_allowance(before, counts_of(*record.after->cost),
                         fails(*record.before) && fails(*record.after)) /
         mean(before);
}

std::string limit_in_words(const RowComparison& record, double threshold, double allowance) {
  const std::string limit = "limit " + format_quantity(threshold + allowance, "share", 2);
  if (same_trajectory(record)) return limit;
  return allowance > 0
             ? fmt::format(
                   "{}, of which {} allows for the ensemble's spread, since the trajectory changed",
                   limit, format_quantity(allowance, "share", 2))
             : limit + "; the trajectory changed, and there is no spread to allow for";
}

// Only the costliest are stored, so one that is new to the list had at most the count of its last.
std::vector<std::string> functions_that_grew(const Cost& before, const Cost& after) {
  constexpr std::size_t kMostNamed = 3;
  constexpr std::size_t kLongestName = 100;
  std::uint64_t least = before.instructions;
  for (const auto& [name, count] : before.functions) least = std::min(least, count);
  std::vector<std::pair<std::uint64_t, std::string>> grown;
  for (const auto& [name, count] : after.functions) {
    const auto found = before.functions.find(name);
    const bool known = found != before.functions.end();
    const std::uint64_t old_count = known ? found->second : least;
    if (count <= old_count || count - old_count < before.instructions / 2000) continue;
    const std::string shown =
        name.size() > kLongestName ? name.substr(0, kLongestName) + "..." : name;
    grown.emplace_back(
        count - old_count,
        known
            ? fmt::format("+{} in {}", format_count(static_cast<double>(count - old_count)), shown)
            : fmt::format("{} in {}, new among the costliest",
                          format_count(static_cast<double>(count)), shown));
  }
  std::sort(grown.rbegin(), grown.rend());
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < std::min(grown.size(), kMostNamed); ++i)
    lines.push_back(grown[i].second);
  return lines;
}

void compare_query_instructions(RowComparison& record, const Cost& before, const Cost& after,
                                double threshold) {
  if (before.queries == 0 || after.queries == 0 || before.query_instructions == 0) return;
  const double from = static_cast<double>(before.query_instructions) / before.queries;
  const double to = static_cast<double>(after.query_instructions) / after.queries;
  if (std::abs(to / from - 1) <= threshold) return;
  const bool same = same_trajectory(record);
  record.changes.push_back(
      {!same       ? Severity::Notice
       : to > from ? Severity::Regression
                   : Severity::Improvement,
       Subject::Queries,
       fmt::format("instructions a query {}, {} to {}{}", format_change(to / from),
                   format_count(from), format_count(to),
                   !same       ? "; the trajectory changed, and so the queries did too"
                   : to > from ? "; " + limit_in_words(record, threshold, 0)
                               : ""),
       {},
       std::abs(to / from - 1) / std::max(threshold, 1e-6)});
}

}  // namespace

void compare_instructions(RowComparison& record, double threshold) {
  const Cost& before = *record.before->cost;
  const Cost& after = *record.after->cost;
  compare_query_instructions(record, before, after, threshold);
  if (before.steps != after.steps || before.instructions == 0) {
    record.changes.push_back({Severity::NotMeasured, Subject::Instructions,
                              fmt::format("the old count covers {} steps and the new one {}",
                                          before.steps, after.steps)});
    return;
  }
  const bool same = same_trajectory(record);
  const double from = same ? static_cast<double>(before.instructions) : mean(counts_of(before));
  const double to = same ? static_cast<double>(after.instructions) : mean(counts_of(after));
  const double ratio = to / from;
  const double allowance = trajectory_allowance(record);
  const double limit = threshold + allowance;
  record.instruction_ratio = ratio;
  if (same && std::abs(ratio - 1) <= limit) return;

  Change change{
      Severity::Notice,
      Subject::Instructions,
      fmt::format("instructions {}, {} to {}; {}", format_change(ratio), format_count(from),
                  format_count(to), limit_in_words(record, threshold, allowance)),
      {},
      std::abs(ratio - 1) / std::max(limit, 1e-6)};
  if (ratio < 1 - limit) change.severity = Severity::Improvement;
  if (ratio < 1) {
    change.message =
        fmt::format("instructions fell by {}, from {} to {}{}",
                    format_quantity(1 - ratio, "share", 2), format_count(from), format_count(to),
                    ratio < 1 - limit ? "" : ", which the changed trajectory alone can explain");
  }
  if (ratio > 1 + limit) {
    change.severity = Severity::Regression;
    change.details = functions_that_grew(before, after);
  }
  if (ratio > 1 + limit && !same && record.after->starts.size() > 1 &&
      before.start_instructions.empty()) {
    change.severity = Severity::NotMeasured;
    change.message = fmt::format(
        "instructions {}, but the trajectory changed and only one start was counted, "
        "so the spread is unknown; physbench check counts them all",
        format_change(ratio));
  }
  record.changes.push_back(std::move(change));
}

void compare_time(RowComparison& record, const Interval& ratio, std::optional<double> threshold) {
  constexpr double kWorthMentioning = 0.1;
  record.time_ratio = ratio;
  const double allowance = trajectory_allowance(record);
  const double limit = threshold.value_or(kWorthMentioning) + allowance;
  const bool slower = ratio.low > 1 + limit;
  if (!slower && !(ratio.high < 1 / (1 + limit))) return;
  record.changes.push_back(
      {!threshold ? Severity::Notice
       : slower   ? Severity::Regression
                  : Severity::Improvement,
       Subject::Time,
       fmt::format("wall time {} (95% interval {} to {}){}", format_change(ratio.value),
                   format_change(ratio.low), format_change(ratio.high),
                   !threshold ? "; separate runs differ this much by chance"
                   : slower   ? "; " + limit_in_words(record, *threshold, allowance)
                              : ""),
       {},
       std::abs(ratio.value - 1) / std::max(limit, 1e-6)});
}

}  // namespace physbench
