// Solves a level on one engine and tries the solution on others.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchmarks/runner/plan.hpp"
#include "search.hpp"

namespace physbench {

/// How the search returns to the state before a shot.
enum class Rewind {
  Snapshot,
  Replay,      ///< The engine has no snapshots: a new world takes the same steps.
  FreshWorld,  ///< Its snapshots proved inexact.
};

/// The solution on another engine.
struct CrossCheck {
  std::string engine;
  std::optional<int> standing;  ///< Absent if the engine could not play the level.
  std::string remark;           ///< Why not, or what it approximated.
};

struct Solution {
  std::string level;
  std::string engine;
  std::vector<std::string> approximations;
  int targets = 0;
  SearchLimits limits;
  Rewind rewind = Rewind::Snapshot;
  SearchResult search;
  double seconds = 0;      ///< Of the search, by the wall clock.
  bool confirmed = false;  ///< The shots won again in a fresh world.
  std::vector<CrossCheck> others;
};

/// Searches on the first engine. With `limits.max_shots` 0, the level's own limit holds. Throws
/// InputError if the scene is no level, and MeasurementError if that engine cannot play it.
Solution solve_level(const Scene& level, const std::vector<Contender>& engines,
                     const Conditions& conditions, SearchLimits limits,
                     const SearchProgress& progress = {});

/// For a terminal: the map of first shots, the solution and the checks.
std::string describe(const Solution& solution);

}  // namespace physbench
