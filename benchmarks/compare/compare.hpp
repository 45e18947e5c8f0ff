// The gate's rules: which differences between old and new rows are regressions.
#pragma once

#include <optional>
#include <vector>

#include "entry.hpp"
#include "reports/record/comparison.hpp"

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
  const Entry* before = nullptr;  ///< Null for a new row.
  const Entry* after = nullptr;   ///< Null for a missing row.
};

/// Matches rows by their row_key.
std::vector<Pair> pair_up(const std::vector<Entry>& before, const std::vector<Entry>& after);

/// Fills in the rows, engines and notes of a record whose two contexts are set.
void compare_pairs(Comparison& comparison, const std::vector<Pair>& pairs, Sides sides,
                   const Tolerances& tolerances);

/// Throws InputError, naming the file, if a run was not complete or the two share no row.
Comparison compare_results(Results before, const std::string& before_name, Results after,
                           const std::string& after_name, const Tolerances& tolerances);

/// Whether the two rows' instruction counts can be set against each other.
bool counts_comparable(const Pair& pair, Sides sides);

/// The record's entry for that label, added if need be.
EngineComparison& engine_of(Comparison& comparison, const std::string& label);

}  // namespace physbench
