#pragma once

#include <string>

#include "node.hpp"

namespace physbench {

/// TOML that parse_toml reads back as the same table.
std::string to_toml(const Node& root);

}  // namespace physbench
