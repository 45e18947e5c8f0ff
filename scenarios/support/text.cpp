#include "text.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <iterator>

namespace physbench {
namespace {

// C0 and C1 controls, and the marks that reverse the direction of text.
bool is_control(std::uint32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string shell_quote(const std::string& word) {
  constexpr std::string_view kSafe =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  if (!word.empty() && word.find_first_not_of(kSafe) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace

std::string printable(std::string_view text) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  std::string shown;
  for (auto next = valid.begin(); next != valid.end();) {
    const auto start = next;
    if (!is_control(utf8::unchecked::next(next))) {
      shown.append(start, next);
      continue;
    }
    for (auto byte = start; byte != next; ++byte) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(*byte));
    }
  }
  return shown;
}

std::string first_bytes(std::string_view text, std::size_t bytes) {
  const auto continues = [&](std::size_t at) { return (text[at] & 0xC0) == 0x80; };
  while (bytes > 0 && bytes < text.size() && continues(bytes)) --bytes;
  return std::string(text.substr(0, bytes));
}

std::string shell_join(const std::vector<std::string>& words) {
  std::vector<std::string> quoted(words.size());
  std::transform(words.begin(), words.end(), quoted.begin(), shell_quote);
  return join(quoted, " ");
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

}  // namespace physbench
