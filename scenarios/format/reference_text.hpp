// Writes a reference into a scene.
#pragma once

#include <string>
#include <vector>

#include "loader.hpp"

namespace physbench {

struct VariantWaypoints {
  Values parameters;
  std::vector<Waypoint> waypoints;  ///< By step.
  std::string remark;               ///< What they rest on.
};

/// The scene as TOML, with `laws = true` and a readable choice of the waypoints as [[expect]]
/// tables, in place of any that were written before. A TOML file keeps its comments and layout.
std::string scene_with_reference(const SceneFile& file,
                                 const std::vector<VariantWaypoints>& variants);

}  // namespace physbench
