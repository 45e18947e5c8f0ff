#include "value.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <vector>

#include "text.hpp"

namespace physbench {

Value parse_value(std::string_view text) {
  const std::string lower = lowercase(text);
  if (lower == "true" || lower == "false") return lower == "true";
  double number = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number);
  if (parsed.ec == std::errc() && parsed.ptr == end && std::isfinite(number)) return number;
  return std::string(text);
}

std::string to_text(const Value& value) {
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

std::string to_text(const Values& values) {
  std::vector<std::string> parts;
  for (const auto& [key, value] : values) parts.push_back(key + "=" + to_text(value));
  return join(parts, ", ");
}

}  // namespace physbench
