#include <fmt/core.h>

#include <algorithm>

#include "node.hpp"
#include "scenarios/support/error.hpp"

namespace physbench {
namespace {

// The index of the last character of the string that opens at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const bool multiline = text.substr(start, 3) == triple;
  for (std::size_t i = start + (multiline ? 3 : 1); i < text.size(); ++i) {
    if (text[i] == '\\' && quote == '"') {
      ++i;
    } else if (!multiline && (text[i] == quote || text[i] == '\n')) {
      return i;
    } else if (multiline && text.substr(i, 3) == triple) {
      return std::min(text.find_first_not_of(quote, i), text.size()) - 1;
    }
  }
  return text.size();
}

}  // namespace

void DocumentLimits::check(int values_so_far, int depth, const std::string& file, int line) const {
  if (values_so_far > values)
    throw InputError({file, line}, fmt::format("the file is over the limit of {} values", values));
  if (depth > nesting) {
    throw InputError({file, line},
                     fmt::format("the nesting is over the limit of {} levels", nesting));
  }
}

void check_document_size(std::string_view text, const std::string& file,
                         const DocumentLimits& limits) {
  int depth = 0;
  int dots = 0;  // Each dot in a TOML key opens a table.
  int values = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '"' || letter == '\'') {
      i = end_of_string(text, i);
    } else if (letter == '#') {
      i = std::min(text.find('\n', i), text.size());
      dots = 0;
    } else if (letter == '.') {
      if (++dots > 1) ++values;
    } else if (letter == '[' || letter == '{') {
      ++depth;
      ++values;
    } else if (letter == ']' || letter == '}') {
      depth = std::max(depth - 1, 0);
    } else if (letter == ',' || letter == '=' || letter == '\n') {
      values += letter == '\n' ? 0 : 1;
      dots = 0;
    }
    if (depth + dots <= limits.nesting && values <= limits.values) continue;
    limits.check(values, depth + dots, file,
                 1 + static_cast<int>(std::ranges::count(text.substr(0, i), '\n')));
  }
}

}  // namespace physbench
