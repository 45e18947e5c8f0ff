#pragma once

#include <string>
#include <vector>

#include "adapters/registry.hpp"

namespace physbench {

/// Those of the adapters here that were built. Box2D 3 is optional.
inline std::vector<std::string> native_engines() {
  std::vector<std::string> names{"minimal", "minimal-fixed", "box2d", "chipmunk"};
  if (find_engine("box2d3").missing.empty()) names.emplace_back("box2d3");
  return names;
}

}  // namespace physbench
