#include "declaration.hpp"

#include <charconv>
#include <cmath>

namespace physbench {

Declaration read_declaration(std::string_view text) {
  constexpr std::string_view kOpening = " (within ";
  constexpr std::string_view kClosing = "%)";
  const std::size_t opening = text.rfind(kOpening);
  if (opening == std::string_view::npos || !text.ends_with(kClosing)) return {std::string(text)};
  const char* end = text.data() + text.size() - kClosing.size();
  double percent = 0;
  const auto parsed = std::from_chars(&text[opening + kOpening.size()], end, percent);
  if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(percent))
    return {std::string(text)};
  return {std::string(text.substr(0, opening)), percent / 100};
}

}  // namespace physbench
