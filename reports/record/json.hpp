// The JSON of results and baselines: its limits, and a layout for people.
#pragma once

#include <cstddef>
#include <string>

#include "scenarios/document/node.hpp"

namespace physbench {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{128} << 20;
inline constexpr DocumentLimits kRecordLimits{.values = 5'000'000, .nesting = 32};

/// Indented, with short flat lists and tables on one line. Numbers read back exactly.
std::string json_text(const Node& value);

}  // namespace physbench
