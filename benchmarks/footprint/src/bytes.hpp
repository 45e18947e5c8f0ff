#pragma once

#include <optional>

#include "adapters/worker.hpp"

namespace physbench {

/// engine_bytes, for a worker that is running.
std::optional<EngineBytes> weigh(Worker& worker);

}  // namespace physbench
