// Text measured in a terminal's columns. All of it must be valid UTF-8 without control characters.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "document.hpp"

namespace physbench {

/// East Asian characters and emoji take two columns, and combining marks none.
std::size_t display_width(std::string_view text);

/// Cuts the middle out of text that is too wide: names that are alike mostly differ at their ends.
std::string shortened(std::string_view text, std::size_t width);

/// Breaks at spaces, or within a word that is too wide. A number stays with its unit.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

/// "✗ overlap 346 mm (approx.)".
std::string spelled_out(const GridCell& cell);
/// The grid with each cell's sign and aside in its text. In a column of figures the asides are
/// padded to one width, so that the figures line up.
Grid spelled_out(Grid grid);

}  // namespace physbench
