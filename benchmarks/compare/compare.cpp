#include "compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "reports/summary/summary.hpp"
#include "reports/summary/units.hpp"
#include "row_rules.hpp"
#include "scenarios/support/error.hpp"
#include "upgrade.hpp"

namespace physbench {
namespace {

constexpr double kMissingRowWeight = 3.5e6;  // Between a breakdown and a verdict.

bool timed_together(Sides sides) { return sides == Sides::Builds || sides == Sides::Labels; }

bool same_machine(const Context& a, const Context& b) {
  return !a.cpu.empty() && std::tie(a.cpu, a.cores, a.system, a.architecture) ==
                               std::tie(b.cpu, b.cores, b.system, b.architecture);
}

auto rank_of(const Change& change) {
  return std::tuple(change.severity,
                    change.severity == Severity::Regression ? change.harm : Harm::Small,
                    change.weight > 0 ? change.weight : 0);
}

class Comparer {
 public:
  Comparer(Comparison& comparison, Sides sides, const Tolerances& tolerances)
      : comparison_(comparison), sides_(sides), tolerances_(tolerances) {
    for (const RowComparison& record : comparison.rows) {
      if (record.after != nullptr) ran_[record.after->engine] = record.after;
    }
    described_.metrics = comparison.after->metrics;
    described_.metrics.insert(comparison.before->metrics.begin(), comparison.before->metrics.end());
  }

  /// How many rows were not compared, because physbench itself has changed.
  std::size_t passed_over() const { return passed_over_; }

  void compare(RowComparison& record) {
    record.command = record.row().command;
    EngineComparison& engine = engine_of(comparison_, record.row().engine);
    if (record.before == nullptr) {
      record.changes.push_back(
          {Severity::Notice, Subject::Row, "new row; " + outcome_of(described_, *record.after)});
    } else if (record.after == nullptr && was_withdrawn({*comparison_.before, *record.before})) {
      record.changes.push_back(not_compared("no longer has this variant of the built-in scene"));
    } else if (record.after == nullptr) {
      record.changes.push_back({Severity::Regression,
                                Subject::Row,
                                "missing: its scene, variant or engine is gone",
                                {},
                                kMissingRowWeight});
    } else {
      compare_both(record, engine,
                   {{*comparison_.before, *record.before}, {*comparison_.after, *record.after}});
    }
  }

 private:
  void compare_both(RowComparison& record, EngineComparison& engine, const Pair& pair) {
    if (const auto why = why_not_compared(pair)) {
      record.changes.push_back(not_compared(*why));
      ++passed_over_;
    } else if (compare_behavior(record, pair, described_, tolerances_.exact)) {
      ++(record.before->state_hash == record.after->state_hash ? engine.same_hashes
                                                               : engine.different_hashes);
      note_conditions(engine, pair);
      compare_count(record, engine, pair);
      compare_wall_time(record, pair);
      compare_weight(record, pair);
      note_what_the_old_lacks(engine, pair);
      excuse_new_judging(record, pair);
    }
  }

  // Its engine ran, in a later release whose built-in scenes lack the row.
  bool was_withdrawn(const RowView& old) const {
    const auto other = ran_.find(old.row.engine);
    return sides_ == Sides::Baseline && !old.scene.suite.empty() && other != ran_.end() &&
           is_from_an_earlier_release(old, {*comparison_.after, *other->second});
  }

  static void once(EngineComparison& engine, Change change) {
    for (Change& other : engine.changes) {
      if (other.subject != change.subject || other.details != change.details) continue;
      if (change.severity > other.severity) other = change;
      if (other.message == change.message || other.subject == Subject::Toolchain) return;
    }
    engine.changes.push_back(std::move(change));
  }

  // What is different about the engine, whatever came of it.
  static void note_conditions(EngineComparison& engine, const Pair& pair) {
    const auto note = [&](std::string text) {
      once(engine, {Severity::Notice, Subject::Engine, std::move(text)});
    };
    const EngineRecord& before = pair.before.build;
    const EngineRecord& after = pair.after.build;
    if (before.name != after.name || before.version != after.version) {
      note(fmt::format("was {} {}, now {} {}", before.name, before.version, after.name,
                       after.version));
    }
    const Row& old_row = pair.before.row;
    for (const auto& [name, value] : pair.after.row.settings) {
      const auto old_value = old_row.settings.find(name);
      if (old_value == old_row.settings.end() || old_value->second == value) continue;
      note(fmt::format("the setting {} was {}, now {}", name, to_text(old_value->second),
                       to_text(value)));
    }
    for (const std::string& how : pair.after.row.approximations) {
      const std::vector<std::string>& known = old_row.approximations;
      if (std::find(known.begin(), known.end(), how) == known.end())
        note("now approximates " + how);
    }
  }

  void compare_weight(RowComparison& record, const Pair& pair) const {
    if (tolerances_.behavior_only || !record.before->memory || !record.after->memory) return;
    if (counts_comparable(pair, sides_))
      compare_memory(record, pair.after.build.runtime != "native");
  }

  void note_what_the_old_lacks(EngineComparison& engine, const Pair& pair) const {
    const Row& before = pair.before.row;
    const Row& after = pair.after.row;
    const auto note = [&](const char* what) {
      once(engine, {Severity::Notice, Subject::Lack,
                    fmt::format("the old side lacks {}{}", what,
                                sides_ == Sides::Baseline ? "; check --update adds that" : "")});
    };
    if (after.memory && !before.memory) note("its memory, which is therefore not gated");
    if (after.cost && !after.cost->parts.empty() && before.cost && before.cost->parts.empty())
      note("the cost of building and of early and late steps, which is therefore not gated");
    if (sides_ == Sides::Baseline && !before.sensitivity && before.state_hash != after.state_hash)
      note("its rows' sensitivity to rounding, so a tolerance may be too tight");
  }

  // Whether this row's instructions were meant to be gated.
  bool expects_count(const Pair& pair) const {
    if (tolerances_.behavior_only) return false;
    if (sides_ == Sides::Files) return pair.before.row.cost.has_value();
    if (timed_together(sides_) && !(pair.before.build.countable && pair.after.build.countable))
      return false;
    return pair.after.scene.ranked && (pair.after.build.countable || pair.before.row.cost);
  }

  void compare_count(RowComparison& record, EngineComparison& engine, const Pair& pair) const {
    const bool expected = expects_count(pair);
    const std::vector<std::string> differences =
        toolchain_differences(pair.before.build, pair.after.build);
    const bool blocked = expected && !counts_comparable(pair, sides_);
    if (!differences.empty()) {
      once(engine, {blocked ? Severity::NotMeasured : Severity::Notice, Subject::Toolchain,
                    blocked ? "the toolchain differs, so cost is not comparable; measure both with "
                              "one, or pass --behavior-only"
                            : "the toolchain differs",
                    differences});
    }
    if (!expected && !tolerances_.behavior_only && sides_ != Sides::Files &&
        pair.after.scene.ranked) {
      once(engine, {Severity::Notice, Subject::Instructions,
                    timed_together(sides_) ? "its instructions cannot be counted, so it is gated "
                                             "on behavior and interleaved wall time"
                                           : "its instructions cannot be counted, so a baseline "
                                             "gates its behavior only; --against and "
                                             "--against-engine add interleaved wall time"});
    }
    if (!expected || blocked) return;
    if (record.before->cost && record.after->cost)
      return compare_instructions(record, tolerances_.instructions);
    const bool stale = sides_ == Sides::Baseline && !record.before->cost;
    once(engine, {Severity::NotMeasured, Subject::Instructions,
                  stale ? "the baseline lacks instruction counts; add them with --update, or pass "
                          "--behavior-only"
                        : "instructions were not counted, so cost is unchecked; pass "
                          "--behavior-only if that is meant"});
  }

  void compare_wall_time(RowComparison& record, const Pair& pair) const {
    const Row& before = *record.before;
    const Row& after = *record.after;
    if (tolerances_.behavior_only || sides_ == Sides::Baseline || !pair.after.scene.ranked ||
        after.steps == 0)
      return;
    const bool trusted =
        before.timing && after.timing && before.warnings.empty() && after.warnings.empty();
    if (trusted && timed_together(sides_)) {
      const auto compare = [&](Subject subject, const std::vector<Ratio>& ratios) {
        const auto found = std::ranges::find(ratios, before.engine, &Ratio::engine);
        if (found != ratios.end()) compare_time(record, subject, found->ratio, tolerances_.time);
      };
      compare(Subject::Time, after.timing->ratios);
      compare(Subject::Queries, after.timing->query_ratios);
      compare_building_time(record);
      if (record.time_ratio) return;
    } else if (trusted && same_machine(comparison_.before->context, comparison_.after->context)) {
      const Interval& from = before.timing->step_seconds;
      const Interval& to = after.timing->step_seconds;
      if (from.low > 0) {
        return compare_time(record, Subject::Time,
                            {to.value / from.value, to.low / from.high, to.high / from.low},
                            tolerances_.time);
      }
    }
    if (!tolerances_.time) return;
    Change change{Severity::NotMeasured, Subject::Time, "wall time could not be compared",
                  after.warnings};
    change.details.insert(change.details.end(), before.warnings.begin(), before.warnings.end());
    record.changes.push_back(std::move(change));
  }

  Comparison& comparison_;
  Sides sides_;
  const Tolerances& tolerances_;
  std::map<std::string, const Row*> ran_;  // A new row of each label.
  Results described_;                      // Only its metrics.
  std::size_t passed_over_ = 0;
};

void note_detectable_slowdowns(Comparison& comparison) {
  for (const EngineComparison& engine : comparison.engines) {
    std::vector<const RowComparison*> rows;
    for (const RowComparison& record : comparison.rows) {
      if (record.detectable && record.row().engine == engine.label) rows.push_back(&record);
    }
    if (rows.empty()) continue;
    const auto [best, worst] =
        std::ranges::minmax(rows, {}, [](const RowComparison* row) { return *row->detectable; });
    const auto figure = [](const RowComparison* row) {
      return format_quantity(*row->detectable, "share", 2);
    };
    std::string note =
        fmt::format("The smallest slowdown of {} that this run could have caught is {}",
                    engine.label, figure(best));
    if (figure(best) != figure(worst)) {
      note += fmt::format(", in {}. In its noisiest row, {}, it is {}", variant_title(best->row()),
                          variant_title(worst->row()), figure(worst));
    }
    comparison.notes.push_back(note + ".");
  }
}

void add_notes(Comparison& comparison, std::size_t passed_over, Sides sides,
               const Tolerances& tolerances) {
  std::size_t counted = 0;
  std::size_t timed = 0;
  for (const RowComparison& record : comparison.rows) {
    counted += record.instructions ? 1 : 0;
    timed += record.time_ratio ? 1 : 0;
  }
  std::vector<std::string> gates;
  if (counted > 0) gates.push_back("instructions in " + count_of(counted, "row"));
  if (timed > 0) {
    gates.push_back(fmt::format("wall time in {}{}", count_of(timed, "row"),
                                tolerances.time ? "" : " (only reported)"));
  }
  comparison.notes.push_back(gates.empty() ? "Only behavior was compared."
                                           : "Compared behavior, and " + list_of(gates) + ".");
  note_detectable_slowdowns(comparison);
  if (passed_over > 0) {
    comparison.notes.push_back(fmt::format(
        "Not compared, because physbench itself has changed since: {}. Store the new figures with "
        "check --update, so that they are gated again.",
        count_of(passed_over, "row")));
  }
  if (sides == Sides::Files &&
      !same_machine(comparison.before->context, comparison.after->context)) {
    comparison.notes.emplace_back(
        "The runs were made on different machines, so no wall-time ratios are formed.");
  }
}

void require_whole(const Results& results, const std::string& name) {
  if (!results.complete) throw InputError({name}, "its run did not finish, so it is incomplete");
  if (results.rows.empty()) throw InputError({name}, "has no rows");
}

}  // namespace

EngineComparison& engine_of(Comparison& comparison, const std::string& label) {
  for (EngineComparison& engine : comparison.engines) {
    if (engine.label == label) return engine;
  }
  return comparison.engines.emplace_back(EngineComparison{label});
}

bool counts_comparable(const Pair& pair, Sides sides) {
  return sides == Sides::Labels ||
         toolchain_differences(pair.before.build, pair.after.build).empty();
}

std::vector<RowComparison> pair_up(const std::vector<const Row*>& before, const Results& after) {
  std::map<std::string, const Row*> unmatched;
  for (const Row* row : before) unmatched[row_key(*row)] = row;
  std::vector<RowComparison> pairs;
  for (const Row& row : after.rows) {
    const auto found = unmatched.extract(row_key(row));
    pairs.push_back({found ? found.mapped() : nullptr, &row});
  }
  for (const auto& [key, row] : unmatched) pairs.push_back({row, nullptr});
  return pairs;
}

void put_worst_first(Comparison& comparison) {
  for (RowComparison& record : comparison.rows)
    std::ranges::stable_sort(record.changes, std::greater(), rank_of);
  std::ranges::stable_sort(comparison.rows, [](const RowComparison& a, const RowComparison& b) {
    return !a.changes.empty() &&
           (b.changes.empty() || rank_of(a.changes[0]) > rank_of(b.changes[0]));
  });
}

bool behaves_worse(const Pair& pair, const Results& described) {
  RowComparison record{&pair.before.row, &pair.after.row};
  compare_behavior(record, pair, described, false);
  return std::ranges::count(record.changes, Severity::Regression, &Change::severity) > 0 ||
         lost_its_firm_pass(pair);
}

void compare_rows(Comparison& comparison, Sides sides, const Tolerances& tolerances) {
  Comparer comparer(comparison, sides, tolerances);
  for (RowComparison& record : comparison.rows) comparer.compare(record);
  put_worst_first(comparison);
  add_notes(comparison, comparer.passed_over(), sides, tolerances);
}

Comparison compare_results(Results before, const std::string& before_name, Results after,
                           const std::string& after_name, const Tolerances& tolerances) {
  require_whole(before, before_name);
  require_whole(after, after_name);
  Comparison comparison{before_name, after_name, std::make_shared<Results>(std::move(before)),
                        std::make_shared<Results>(std::move(after))};
  std::vector<const Row*> old_rows;
  for (const Row& row : comparison.before->rows) old_rows.push_back(&row);
  comparison.rows = pair_up(old_rows, *comparison.after);
  if (std::ranges::none_of(comparison.rows,
                           [](const RowComparison& pair) { return pair.before && pair.after; })) {
    throw InputError(fmt::format("{} and {} have no row in common", before_name, after_name));
  }
  compare_rows(comparison, Sides::Files, tolerances);
  return comparison;
}

}  // namespace physbench
