#include "markup.hpp"

#include <algorithm>
#include <stdexcept>

#include "scenarios/support/text.hpp"

namespace physbench::html {
namespace {

constexpr std::pair<std::string_view, std::string_view> kSources[] = {
#include "page_sources.inc"
};

/// Takes away imports and the word `export`, so that all modules share one scope.
std::string without_linkage(std::string_view source) {
  std::string text;
  while (!source.empty()) {
    if (source.starts_with("export ")) source.remove_prefix(7);
    const bool is_import = source.starts_with("import ");
    const std::size_t end = source.find('\n', is_import ? source.find(';') : 0);
    const std::size_t size = std::min(end, source.size() - 1) + 1;
    if (!is_import) text += source.substr(0, size);
    source.remove_prefix(size);
  }
  return text;
}

}  // namespace

Markup Markup::trusted(std::string text) {
  Markup made;
  made.text_ = std::move(text);
  return made;
}

Markup& Markup::operator+=(const Markup& more) {
  text_ += more.text_;
  return *this;
}

void Markup::append(const char* pattern, fmt::format_args args) {
  // Not vformat_to: Clang and the GCC that built a system's fmt 9 mangle its name differently.
  text_ += fmt::vformat(pattern, args);
}

std::string Markup::escaped(std::string_view text) {
  // XML forbids U+FFFE and U+FFFF, even as references.
  constexpr std::pair<std::string_view, std::string_view> kEscapes[] = {
      {"&", "&amp;"}, {"<", "&lt;"},        {">", "&gt;"},       {"\"", "&quot;"},
      {"'", "&#39;"}, {"\uFFFE", "\uFFFD"}, {"\uFFFF", "\uFFFD"}};
  const std::string shown = printable(text);
  std::string safe;
  for (std::string_view rest = shown; !rest.empty();) {
    const auto* found = std::find_if(
        std::begin(kEscapes), std::end(kEscapes),
        [&](const auto& each) { return rest[0] == each.first[0] && rest.starts_with(each.first); });
    const bool plain = found == std::end(kEscapes);
    safe += plain ? rest.substr(0, 1) : found->second;
    rest.remove_prefix(plain ? 1 : found->first.size());
  }
  return safe;
}

Markup data_block(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string base64;
  unsigned bits = 0;
  int held = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<unsigned char>(byte);
    for (held += 8; held >= 6; held -= 6) base64 += kDigits[bits >> (held - 6) & 63];
  }
  if (held > 0) base64 += kDigits[bits << (6 - held) & 63];
  base64.append((4 - base64.size() % 4) % 4, '=');
  return markup(R"(<script type="application/octet-stream">{}</script>)",
                Markup::trusted(std::move(base64)));
}

Markup source_file(std::string_view name) {
  for (const auto& [path, text] : kSources) {
    if (path == name) return Markup::trusted(std::string(text));
  }
  throw std::logic_error("no embedded file " + std::string(name));
}

Markup bundled_script() {
  constexpr std::string_view kEntry = "main.js";  // Runs at once, so it comes last.
  std::string script;
  for (const auto& [path, text] : kSources) {
    if (path.ends_with(".js") && path != kEntry) script += without_linkage(text);
  }
  return Markup::trusted(script + without_linkage(source_file(kEntry).text()));
}

}  // namespace physbench::html
