// Proves from motion alone that an engine simulates the scene that it was given.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "adapters/harness/registry.hpp"
#include "adapters/harness/worker.hpp"

namespace physbench {

enum class Conformity {
  Passed,
  Declared,     ///< The motion differs, and the engine said beforehand that it would.
  Unsupported,  ///< The engine declined the world.
  Failed,
};

struct CheckResult {
  std::string name;
  std::string topic;  ///< An approximation that starts "topic:" declares a difference here.
  Conformity conformity = Conformity::Passed;
  /// The declaration, the reason for declining, or what went wrong and its likely cause.
  std::string detail;
  double error = 0;      ///< The largest that a declaration excused, as a share.
  bool bounded = false;  ///< That declaration ends with "(within N%)".
};

struct ConformanceReport {
  EngineInfo engine;
  std::vector<CheckResult> checks;
  int not_run = 0;  ///< Checks given up because the worker kept dying.
};

struct ConformanceOptions {
  std::string label;  ///< Names the engine in messages about settings.
  Profile profile = Profile::Matched;
  Settings overrides;
  WorkerLimits limits;
  std::function<void(int done, int total, const std::string& name)> progress;
};

/// Throws WorkerError if the worker cannot be greeted, and InputError for a bad setting. A worker
/// that dies later fails the check at hand, and is started again for the next.
ConformanceReport check_conformance(const std::vector<std::string>& command,
                                    const ConformanceOptions& options = {});

}  // namespace physbench
