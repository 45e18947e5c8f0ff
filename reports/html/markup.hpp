// HTML and SVG in which text cannot be mistaken for markup.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>

namespace physbench::html {

/// Grows only by patterns that stand in the source. Their arguments are escaped, unless they are
/// numbers or Markup themselves.
class Markup {
 public:
  /// For the embedded sources and base64.
  static Markup trusted(std::string text);

  template <std::size_t N, typename... Args>
  Markup& add(const char (&pattern)[N], const Args&... args) {
    append(pattern, fmt::make_format_args(safe(args)...));
    return *this;
  }
  Markup& operator+=(const Markup& more);

  const std::string& text() const { return text_; }
  bool empty() const { return text_.empty(); }

 private:
  static std::string escaped(std::string_view text);
  void append(const char* pattern, fmt::format_args args);

  template <typename T>
  static decltype(auto) safe(const T& value) {
    if constexpr (std::is_same_v<T, Markup>) {
      return value.text();
    } else if constexpr (std::is_arithmetic_v<T>) {
      return value;
    } else {
      return escaped(value);
    }
  }

  std::string text_;
};

template <std::size_t N, typename... Args>
Markup markup(const char (&pattern)[N], const Args&... args) {
  Markup made;
  made.add(pattern, args...);
  return made;
}

/// Bytes that the page's script reads, in an element that nothing runs or shows.
Markup data_block(std::string_view bytes);

/// A file of page/, embedded when the program was built.
Markup source_file(std::string_view name);
/// The modules of page/ as one, which a page opened from disk could not import.
Markup bundled_script();

}  // namespace physbench::html
