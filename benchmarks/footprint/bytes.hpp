#pragma once

#include <filesystem>
#include <optional>

#include "adapters/harness/worker.hpp"

namespace physbench {

/// The small program that has the worker's engine and nothing else, if there is one.
std::optional<std::filesystem::path> probe_of(const Worker& worker);

/// engine_bytes, for a worker that is running.
std::optional<EngineBytes> weigh(Worker& worker);

}  // namespace physbench
