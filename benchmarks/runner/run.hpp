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
  /// `so_far` copies every finished row, so calling it after each scene costs quadratic time.
  std::function<void(const std::function<Results()>& so_far)> scene_finished;
};

/// What kept an engine from being measured. It is no finding about the engine.
struct EngineProblem {
  enum Kind { CannotStart, NotCounted };
  std::string label;
  Kind kind = CannotStart;
  std::string reason;

  std::string text() const {
    return (kind == CannotStart ? "cannot start: " : "cost is unchecked: ") + reason;
  }
};

struct RunOutcome {
  Results results;  ///< Not complete after an interruption.
  bool interrupted = false;
  std::vector<EngineProblem> problems;  ///< At most one for each engine.
};

/// Checks every scene and setting first, throwing InputError before anything is simulated.
RunOutcome run(const RunPlan& plan, const RunObserver& observer = {});

}  // namespace physbench
