// What an engine costs apart from its steps: bytes to ship, time to start, memory for each body.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "adapters/harness/registry.hpp"
#include "adapters/harness/worker.hpp"

namespace physbench {

/// What the engine that `command` starts adds to a program. It is the same from run to run. Absent
/// for a program whose engine cannot be told from its interpreter. Throws WorkerError.
std::optional<EngineBytes> engine_bytes(const std::vector<std::string>& command,
                                        const WorkerLimits& limits = {});

struct Footprint {
  std::string version;
  std::string runtime;
  std::optional<EngineBytes> size;
  double startup_seconds = 0;  ///< From starting the worker until it has answered hello.
  /// Resident. Without a probe, the adapter's records count too. Absent if the engine declines a
  /// pile of circles, or needs too little to tell from the scene itself.
  std::optional<double> bytes_per_body;
  std::optional<int> source_lines;  ///< Of our own engines: neither blank nor only a comment.
};

/// Throws WorkerError.
Footprint measure_footprint(const std::vector<std::string>& command, Profile profile,
                            const Settings& overrides, const std::string& label,
                            const WorkerLimits& limits = {});

}  // namespace physbench
