#pragma once

#include <span>
#include <string>
#include <string_view>

#include "node.hpp"

namespace physbench {

/// As parse_json, for a bulky file. The values of the `unread` keys are passed over at any depth,
/// and the limit on the rest is twice the usual.
Node parse_lean_json(std::string_view text, const std::string& file,
                     std::span<const std::string_view> unread);

}  // namespace physbench
