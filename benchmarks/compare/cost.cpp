// Instructions, wall time and memory.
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

constexpr double kLargeCostLoss = 0.1;
// A game builds its world once, so that may grow by so many times what a step may.
constexpr double kBuildingLeeway = 10;

bool same_trajectory(const RowComparison& record) {
  return record.before->state_hash == record.after->state_hash;
}

std::string share(double value) { return format_quantity(value, "share", 2); }

Change graded(Change change, double ratio, double limit) {
  change.weight = std::abs(ratio - 1) / std::max(limit, 1e-6);
  change.loss = ratio - 1;
  change.harm = ratio - 1 >= kLargeCostLoss ? Harm::Large : Harm::Small;
  return change;
}

// One count, old and new, as means over the runs that both sides made.
struct Counts {
  Counts(std::vector<double> before, std::vector<double> after, bool same) {
    // The same trajectory takes the same instructions, so one run says all.
    const std::size_t runs = same ? 1 : std::min(before.size(), after.size());
    before.resize(runs);
    after.resize(runs);
    from = std::reduce(before.begin(), before.end()) / static_cast<double>(runs);
    to = std::reduce(after.begin(), after.end()) / static_cast<double>(runs);
    allowance = chance_margin(before, after) / from;
  }
  double ratio() const { return to / from; }

  double from = 0;
  double to = 0;
  double allowance = 0;  // The share by which a change of trajectory alone may move it.
};

std::vector<double> as_numbers(const std::vector<std::uint64_t>& counts) {
  return {counts.begin(), counts.end()};
}

Counts step_counts(const RowComparison& record) {
  const auto runs_of = [](const Cost& cost) {
    std::vector<double> counts = as_numbers(cost.start_instructions);
    counts.insert(counts.begin(), static_cast<double>(cost.instructions));
    return counts;
  };
  return {runs_of(*record.before->cost), runs_of(*record.after->cost), same_trajectory(record)};
}

std::string limit_in_words(double threshold, double allowance) {
  const std::string limit = "limit " + share(threshold + allowance);
  if (allowance < threshold / 20) return limit;
  return fmt::format("{}, of which {} allows for chaos, since the trajectory changed", limit,
                     share(allowance));
}

// Nothing if the count is within its limit.
std::optional<Change> count_change(Subject subject, const std::string& what, const Counts& counts,
                                   double threshold) {
  const double ratio = counts.ratio();
  const double limit = threshold + counts.allowance;
  if (!(std::abs(ratio - 1) > limit)) return std::nullopt;
  const auto [from, to] = format_counts(counts.from, counts.to);
  return graded(
      {ratio > 1 ? Severity::Regression : Severity::Improvement, subject,
       ratio > 1 ? fmt::format("{} {}, {} to {}; {}", what, format_change(ratio), from, to,
                               limit_in_words(threshold, counts.allowance))
                 : fmt::format("{} fell by {}, from {} to {}", what, share(1 - ratio), from, to)},
      ratio, limit);
}

std::optional<Counts> part_counts(const RowComparison& record, const std::string& part) {
  const auto& before = record.before->cost->parts;
  const auto& after = record.after->cost->parts;
  if (!before.contains(part) || !after.contains(part)) return std::nullopt;
  if (before.at(part).empty() || after.at(part).empty() || before.at(part)[0] == 0)
    return std::nullopt;
  return Counts(as_numbers(before.at(part)), as_numbers(after.at(part)), same_trajectory(record));
}

// The stretch of the run that grew most beyond its limit.
std::optional<Change> worst_stretch(const RowComparison& record, double threshold) {
  std::vector<std::pair<std::string, Counts>> stretches;
  double usual = 0;
  for (const char* part : {"early", "middle", "late"}) {
    if (const auto counts = part_counts(record, part)) {
      stretches.emplace_back(part, *counts);
      usual += counts->from / 3;
    }
  }
  std::optional<Change> worst;
  for (const auto& [part, counts] : stretches) {
    // Where the world sleeps, a few more instructions are a large share of nearly nothing.
    const auto change =
        count_change(Subject::Instructions, "instructions of the " + part + " steps", counts,
                     threshold * std::max(1.0, usual / counts.from));
    if (change && change->severity == Severity::Regression &&
        (!worst || change->weight > worst->weight))
      worst = change;
  }
  return worst;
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

void note_detectable(RowComparison& record, double slowdown) {
  record.detectable = std::min(record.detectable.value_or(slowdown), slowdown);
}

}  // namespace

void compare_instructions(RowComparison& record, double threshold) {
  const Cost& before = *record.before->cost;
  const Cost& after = *record.after->cost;
  if (before.steps != after.steps || before.instructions == 0) {
    record.changes.push_back({Severity::NotMeasured, Subject::Instructions,
                              fmt::format("the old count covers {} steps and the new one {}",
                                          before.steps, after.steps)});
    return;
  }
  const Counts steps = step_counts(record);
  record.instructions = {steps.from, steps.to};
  note_detectable(record, threshold + steps.allowance);

  std::vector<std::optional<Change>> changes = {
      count_change(Subject::Instructions, "instructions", steps, threshold)};
  if (changes[0] && changes[0]->severity == Severity::Regression) {
    changes[0]->details = functions_that_grew(before, after);
    // They are of one start, and would not add up to a mean over several.
    if (!same_trajectory(record)) {
      for (std::string& line : changes[0]->details) line += " (in the first start)";
    }
  } else {
    changes.push_back(worst_stretch(record, threshold));
  }
  if (const auto queries = part_counts(record, "queries"))
    changes.push_back(count_change(Subject::Queries, "instructions a query", *queries, threshold));
  if (const auto building = part_counts(record, "building")) {
    changes.push_back(count_change(Subject::Building, "instructions to build the world", *building,
                                   kBuildingLeeway * threshold));
  }
  const bool spread_is_unknown = !same_trajectory(record) && record.after->starts.size() > 1 &&
                                 before.start_instructions.empty();
  for (std::optional<Change>& change : changes) {
    if (!change) continue;
    if (spread_is_unknown && change->severity == Severity::Regression) {
      change->severity = Severity::NotMeasured;
      change->message +=
          "; but the trajectory changed and only one start was counted, so the spread is unknown; "
          "physbench check counts them all";
    }
    record.changes.push_back(std::move(*change));
  }
}

void compare_time(RowComparison& record, Subject subject, const Interval& ratio,
                  std::optional<double> threshold) {
  constexpr double kWorthMentioning = 0.1;
  // Only the first start is timed, and that strays further than the mean of all that were counted.
  double allowance = 0;
  if (record.instructions && !same_trajectory(record)) {
    const auto runs = static_cast<double>(record.after->cost->start_instructions.size() + 1);
    allowance = step_counts(record).allowance * std::sqrt(runs);
  }
  const double limit = threshold.value_or(kWorthMentioning) + allowance;
  if (subject == Subject::Time) {
    record.time_ratio = ratio;
    if (threshold && ratio.low > 0)
      note_detectable(record, (1 + limit) * ratio.value / ratio.low - 1);
  }
  const bool slower = ratio.low > 1 + limit;
  if (!slower && !(ratio.high < 1 / (1 + limit))) return;
  record.changes.push_back(
      graded({!threshold ? Severity::Notice
              : slower   ? Severity::Regression
                         : Severity::Improvement,
              subject,
              fmt::format("wall time{} {} (95% interval {} to {}){}",
                          subject == Subject::Queries ? " a query" : "", format_change(ratio.value),
                          format_change(ratio.low), format_change(ratio.high),
                          !threshold ? "; separate runs differ this much by chance"
                          : slower   ? "; " + limit_in_words(*threshold, allowance)
                                     : "")},
             ratio.value, limit));
}

void compare_building_time(RowComparison& record) {
  // It is a median of a few readings, with no interval, so only a gross change counts.
  constexpr double kLimit = 2;
  constexpr double kLeastSeconds = 1e-3;
  const double from = record.before->timing->build_seconds;
  const double to = record.after->timing->build_seconds;
  if (!(from > 0) || to <= (1 + kLimit) * from + kLeastSeconds) return;
  record.changes.push_back(graded(
      {Severity::Regression, Subject::Building,
       fmt::format("the time to build the world rose from {} to {}; limit {}", format_seconds(from),
                   format_seconds(to), format_seconds((1 + kLimit) * from + kLeastSeconds))},
      to / from, kLimit));
}

void compare_memory(RowComparison& record, bool collects_garbage) {
  // The system hands out up to 2 MB at a time. On another trajectory an array may double once
  // more, and a garbage collector may run early or late.
  const double slack = collects_garbage ? 64e6 : 4e6;
  const double leeway = collects_garbage || !same_trajectory(record) ? 0.5 : 0.1;
  const auto compare = [&](const char* what, std::uint64_t old_bytes, std::uint64_t new_bytes) {
    const auto from = static_cast<double>(old_bytes);
    const auto to = static_cast<double>(new_bytes);
    const double tolerance = slack + leeway * from;
    if (std::abs(to - from) <= tolerance) return;
    const double base = std::max(from, 1e6);
    record.changes.push_back(
        graded({to > from ? Severity::Regression : Severity::Improvement, Subject::Memory,
                fmt::format("{} {} from {} to {}; tolerance {}", what, to > from ? "rose" : "fell",
                            format_bytes(from), format_bytes(to), format_bytes(tolerance))},
               1 + (to - from) / base, tolerance / base));
  };
  const Memory& before = *record.before->memory;
  const Memory& after = *record.after->memory;
  compare("peak memory", before.peak_bytes, after.peak_bytes);
  compare("memory gained over the run", before.growth_bytes, after.growth_bytes);
}

}  // namespace physbench
