#include "error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "text.hpp"

namespace physbench {
namespace {

std::string describe(const Place& place, std::string_view cause) {
  std::string text = place.file;
  if (place.line > 0) text += fmt::format(":{}", place.line);
  if (!text.empty()) text += ": ";
  if (!place.key.empty()) text += place.key + ": ";
  return text.append(cause);
}

// Levenshtein distance, one row at a time.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

InputError::InputError(const Place& place, std::string_view cause)
    : std::runtime_error(describe(place, cause)) {}

std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string>& known) {
  constexpr std::size_t kLongestShown = 80;
  constexpr std::size_t kMostChoicesShown = 16;
  name = name.substr(0, first_bytes(name, kLongestShown).size());
  const std::string opening = fmt::format("unknown {} '{}'", what, name);
  const std::string typed = lowercase(name);

  const std::string* nearest = nullptr;
  std::size_t least = std::max<std::size_t>(2, typed.size() / 3) + 1;
  for (const std::string& candidate : known) {
    const std::string lower = lowercase(candidate.substr(0, kLongestShown));
    std::size_t distance = edit_distance(typed, lower);
    if (typed.size() > 2 && lower.find(typed) != std::string::npos) {
      distance = std::min<std::size_t>(distance, 2);
    }
    if (distance < least && distance < typed.size()) {
      least = distance;
      nearest = &candidate;
    }
  }
  if (nearest != nullptr) return fmt::format("{}; did you mean '{}'?", opening, *nearest);
  if (known.empty() || known.size() > kMostChoicesShown) return opening;
  return fmt::format("{}; choose from {}", opening, join(known, ", "));
}

}  // namespace physbench
