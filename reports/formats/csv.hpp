#pragma once

#include <string>
#include <string_view>

namespace physbench {

/// Text as one CSV field that a spreadsheet shows and never runs.
std::string csv_field(std::string_view text);

}  // namespace physbench
