// From a plan to results.
#pragma once

#include <functional>
#include <string>

#include "plan.hpp"
#include "reports/record/results.hpp"

namespace physbench {

/// Both are optional, and are never called by two threads at once.
struct RunObserver {
  std::function<void(int done, int total, const std::string& activity)> progress;
  std::function<void(const Results& so_far)> scene_finished;
};

struct RunOutcome {
  Results results;  ///< Not complete after an interruption.
  bool interrupted = false;
  /// Why an engine could not start, for each that could not. Its rows say so too.
  std::vector<std::string> start_failures;
};

/// Checks every scene and setting first, throwing InputError before anything is simulated. Counting
/// without Valgrind throws MeasurementError.
RunOutcome run(const RunPlan& plan, const RunObserver& observer = {});

}  // namespace physbench
