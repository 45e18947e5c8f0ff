#pragma once

#include <string>
#include <string_view>

#include "scenarios/document/node.hpp"

namespace physbench {

/// A TMX map, TSX tileset or TX template, in the shape of Tiled's JSON for the same thing. Values
/// stay texts. Throws InputError, also for XML of any other kind.
Node parse_tiled_xml(std::string_view text, const std::string& file);

}  // namespace physbench
