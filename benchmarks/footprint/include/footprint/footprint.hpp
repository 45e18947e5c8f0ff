// What an engine costs apart from its steps: bytes to ship, time to start, memory for each body.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "adapters/worker.hpp"

namespace physbench {

struct EngineBytes {
  std::size_t bytes = 0;
  /// What was counted, for display: such as "stripped", "whole shared library" or "gzipped".
  std::string basis;
};

/// What the engine that `command` starts adds to a program. It is the same from run to run. Absent
/// for a program whose engine cannot be told from its interpreter. Throws WorkerError.
std::optional<EngineBytes> engine_bytes(const std::vector<std::string>& command,
                                        const WorkerLimits& limits = {});

}  // namespace physbench
