#include "columns.hpp"

#include <utf8.h>

#include <algorithm>
#include <clocale>
#include <cwchar>

#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

// The C library knows the widths, but only in a UTF-8 locale, which the user's may not be.
std::size_t character_width(std::uint32_t code) {
  if (code < 0x300) return 1;
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(unicode);
  const int width = wcwidth(static_cast<wchar_t>(code));
  uselocale(previous);
  return width < 0 ? 1 : static_cast<std::size_t>(width);
}

// The longest start of the text that fits.
std::string_view head(std::string_view text, std::size_t width) {
  std::size_t used = 0;
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    used += character_width(utf8::unchecked::next(next));
    if (used > width) return {text.begin(), start};
  }
  return text;
}

std::string_view tail(std::string_view text, std::size_t width) {
  std::size_t used = 0;
  for (auto next = text.end(); next != text.begin();) {
    const auto end = next;
    used += character_width(utf8::unchecked::prior(next));
    if (used > width) return {end, text.end()};
  }
  return text;
}

// The last space at or before `limit` that does not follow a digit, or failing that, any.
std::size_t last_break(std::string_view text, std::size_t limit) {
  const std::size_t last = text.rfind(' ', limit);
  const bool after_digit =
      last != std::string_view::npos && last > 0 && text[last - 1] >= '0' && text[last - 1] <= '9';
  const std::size_t earlier = after_digit ? text.rfind(' ', last - 1) : last;
  return earlier != std::string_view::npos ? earlier : last;
}

}  // namespace

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (auto next = text.begin(); next != text.end();) {
    width += character_width(utf8::unchecked::next(next));
  }
  return width;
}

std::string shortened(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  return std::string(head(text, width / 2)).append("…").append(tail(text, (width - 1) / 2));
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  for (std::size_t fits = head(text, width).size(); fits < text.size();
       fits = head(text, width).size()) {
    const std::size_t space = last_break(text, fits);
    const bool at_space = space != std::string_view::npos;
    lines.emplace_back(text.substr(0, at_space ? space : fits));
    text.remove_prefix(at_space ? space + 1 : fits);
  }
  lines.emplace_back(text);
  return lines;
}

std::vector<std::size_t> filled_columns(const Grid& grid) {
  std::vector<std::size_t> filled;
  for (std::size_t column = 0; column < grid.columns.size(); ++column) {
    const auto holds_text = [&](const auto& row) { return !row[column].text.empty(); };
    if (std::any_of(grid.rows.begin(), grid.rows.end(), holds_text)) filled.push_back(column);
  }
  return filled;
}

std::string spelled_out(const GridCell& cell) {
  const char* sign = cell.tone == Tone::Good ? "✓ " : cell.tone == Tone::Bad ? "✗ " : "";
  return (cell.verdict ? sign : "") + cell.text +
         (cell.aside.empty() ? "" : " (" + cell.aside + ")");
}

Grid spelled_out(Grid grid) {
  for (std::size_t column = 0; column < grid.columns.size(); ++column) {
    const bool figures = grid.columns[column].right_aligned;
    std::size_t widest = 0;
    for (const auto& row : grid.rows)
      widest = std::max(widest, display_width(printable(row[column].aside)));
    for (auto& row : grid.rows) {
      GridCell& cell = row[column];
      if (figures && widest > 0 && !cell.text.empty()) {
        cell.text += " " + cell.aside;
        cell.text.append(widest - display_width(printable(cell.aside)), ' ');
      } else {
        cell.text = spelled_out(cell);
      }
    }
  }
  return grid;
}

}  // namespace physbench
