// Finds the settings at which each engine is safe to ship with the scenes, and the best engine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchmarks/runner/run.hpp"

namespace physbench {

enum class Platform { Any, Native, Web };

/// What the user's game needs, beyond the scenes' expectations.
struct Needs {
  std::optional<double> step_seconds;  ///< The most, on the target device.
  double slowdown = 1;                 ///< How many times slower that device is than this machine.
  std::optional<std::size_t> bytes;
  Platform platform = Platform::Any;
  Features features;
  bool smallest = false;  ///< Of those that pass, choose by size and not by speed.
  std::vector<Extension> extensions;
  bool cheapest = false;  ///< Go below an engine's own settings even where the budget does not ask.
  bool reference = false;  ///< Use a reference for scenes with expectations of their own too.
  double frame_seconds = 1.0 / 60;  ///< recommend() takes it from the scenes.
};

/// The words of --need, and what each asks for.
std::vector<std::string> feature_names();
/// Throws InputError for an unknown word.
void add_feature(const std::string& name, Needs& needs);

/// The results are those of each engine's finalist on fresh seeds, and hold the recommendation.
/// The search stops in time for the whole to take about `budget_seconds`, but every engine gets its
/// first trial. Throws InputError, MeasurementError or Interrupted.
RunOutcome recommend(const RunPlan& plan, Needs needs, double budget_seconds,
                     const RunObserver& observer);

}  // namespace physbench
