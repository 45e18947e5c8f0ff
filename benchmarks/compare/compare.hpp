// The gate's rules: which differences between old and new rows are regressions.
#pragma once

#include <optional>
#include <vector>

#include "reports/record/comparison.hpp"
#include "reports/record/provenance.hpp"

namespace physbench {

enum class Sides {
  Baseline,  ///< A baseline against a run that was to be counted.
  Files,     ///< Two result files, which hold whatever they hold.
  Builds,    ///< Two builds of physbench, counted and timed together.
  Labels,    ///< Likewise two engines, whose toolchains are part of what is judged.
};

struct Tolerances {
  bool exact = false;          ///< A changed state hash is a regression.
  bool behavior_only = false;  ///< Cost is not compared.
  double instructions = 0.01;  ///< The share by which the count may grow.
  std::optional<double> time;  ///< Likewise for wall time; if absent, time is only reported.
};

struct Pair {
  RowView before;
  RowView after;
};

/// Matches rows by their row_key. Nothing is compared yet.
std::vector<RowComparison> pair_up(const std::vector<const Row*>& before, const Results& after);

/// Finds the changes of a record whose rows are paired, and fills in its engines and notes.
void compare_rows(Comparison& comparison, Sides sides, const Tolerances& tolerances);

/// Throws InputError, naming the file, if a run was not complete or the two share no row.
Comparison compare_results(Results before, const std::string& before_name, Results after,
                           const std::string& after_name, const Tolerances& tolerances);

/// Orders each row's changes, and then the rows.
void put_worst_first(Comparison& comparison);

/// Whether the status, the verdict or a metric is a regression. `described` has the metrics.
bool behaves_worse(const Pair& pair, const Results& described);

/// Whether the two rows' instruction counts can be set against each other.
bool counts_comparable(const Pair& pair, Sides sides);

/// The record's entry for that label, added if need be.
EngineComparison& engine_of(Comparison& comparison, const std::string& label);

}  // namespace physbench
