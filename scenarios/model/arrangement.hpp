#pragma once

#include <cstdint>
#include <optional>

namespace physbench {

/// How a world is handed to an engine. Neither choice changes the physics, and all but the engine
/// go on seeing the world as written.
struct Arrangement {
  bool mirrored = false;                 ///< Left for right, about x = 0.
  std::optional<std::uint64_t> shuffle;  ///< The seed of the order of bodies and joints.
};

}  // namespace physbench
