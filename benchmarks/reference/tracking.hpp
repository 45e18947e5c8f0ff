// One run of a reference.
#pragma once

#include <chrono>

#include "benchmarks/runner/plan.hpp"
#include "consensus.hpp"

namespace physbench {

using Deadline = std::chrono::time_point<std::chrono::steady_clock, std::chrono::duration<double>>;

struct TrackedRun {
  Track track;
  std::string broken_law;  ///< Empty if it kept them all.
};

/// Runs to `last_step`, or to the first sample after the deadline. Throws as a Simulation does.
TrackedRun track_run(Worker& worker, const Scene& scene, const Settings& settings, int last_step,
                     Deadline deadline);

}  // namespace physbench
