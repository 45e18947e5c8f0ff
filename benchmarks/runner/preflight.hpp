// Finds every mistake in a plan before anything is simulated.
#pragma once

#include <optional>
#include <vector>

#include "ensemble.hpp"
#include "plan.hpp"
#include "reports/record/results.hpp"

namespace physbench {

struct CheckedScene {
  SceneAbout about;
  std::vector<const Case*> variants;
  MetricTable metrics;
};

struct CheckedEngine {
  EngineRecord record;
  EngineInfo info;
  std::optional<WorkerError> failure;  ///< Why it cannot start.
};

struct CheckedPlan {
  Context context;
  std::vector<CheckedScene> scenes;    ///< Those of the plan's shard.
  std::vector<CheckedEngine> engines;  ///< One for each contender.
};

/// Throws InputError.
CheckedPlan preflight(const RunPlan& plan);

}  // namespace physbench
