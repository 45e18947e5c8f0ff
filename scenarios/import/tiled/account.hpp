// Tells the user what became of a map's layers.
#pragma once

#include <string>
#include <vector>

#include "roles.hpp"

namespace physbench::tiled {

/// Such as "layer 'triggers': 1 sensor ('exit'); its name suggests zones".
std::string account_of(const Layer& layer, const Role& role, const ImportOptions& options);

/// Warnings about what is solid only for want of anything better.
std::vector<std::string> doubts_about(const std::vector<Layer>& layers,
                                      const std::vector<Role>& roles, const ImportOptions& options);

/// Fails if `--solid` or `--sensor` names nothing in the map, nor any of the `classes`.
void check_names(const Field& map, const std::vector<Layer>& layers, const ImportOptions& options);

}  // namespace physbench::tiled
