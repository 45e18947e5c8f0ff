#include "json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "scenarios/support/error.hpp"

namespace physbench {
namespace {

// One quick pass, so that input past a limit is refused before any of it is stored.
void check_limits(std::string_view text, const std::string& file) {
  if (text.size() > kMaxRecordBytes) {
    throw InputError({file}, fmt::format("is larger than {} MiB", kMaxRecordBytes >> 20));
  }
  int line = 1;
  int depth = 0;
  std::size_t values = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '\n') ++line;
    if (letter == '"') quoted = !quoted;
    if (quoted) {
      if (letter == '\\') ++i;
      continue;
    }
    const bool opens = letter == '[' || letter == '{';
    if (letter == ']' || letter == '}') --depth;
    if (opens && ++depth > kMaxRecordDepth) {
      throw InputError({file, line}, fmt::format("is nested more than {} deep", kMaxRecordDepth));
    }
    if ((opens || letter == ',') && ++values > kMaxRecordValues) {
      throw InputError({file, line}, fmt::format("has more than {} values", kMaxRecordValues));
    }
  }
}

// Tells the line of the last token that the parser took, which the parser does not.
struct LineCounter {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  const char* next;
  int* token_line;
  int line = 1;

  char operator*() const { return *next; }
  bool operator==(const LineCounter& other) const { return next == other.next; }
  LineCounter& operator++() {
    if (*next++ == '\n') {
      ++line;
    } else {
      *token_line = line;
    }
    return *this;
  }
};

// Receives the parser's events.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  JsonValue build() {
    nlohmann::json::sax_parse(LineCounter{text_.data(), &line_},
                              LineCounter{text_.data() + text_.size(), &line_}, this);
    return std::move(root_);
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add({value}); }
  bool number_integer(std::int64_t value) { return add({static_cast<double>(value)}); }
  bool number_unsigned(std::uint64_t value) { return add({value}); }
  bool number_float(double value, const std::string& /*text*/) { return add({value}); }
  bool string(std::string& value) { return add({value}); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_array(std::size_t /*size*/) { return open({JsonValue::Array()}); }
  bool start_object(std::size_t /*size*/) { return open({JsonValue::Object()}); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    std::get<JsonValue::Object>(open_.back().held).emplace_back(name, JsonValue());
    return true;
  }

  bool end_object() {
    std::vector<std::pair<std::string_view, int>> keys;
    for (const auto& [name, value] : std::get<JsonValue::Object>(open_.back().held)) {
      keys.emplace_back(name, value.line);
    }
    std::sort(keys.begin(), keys.end());
    for (std::size_t i = 1; i < keys.size(); ++i) {
      if (keys[i].first != keys[i - 1].first) continue;
      throw InputError({file_, keys[i].second, std::string(keys[i].first)}, "is given twice");
    }
    return close();
  }

  bool parse_error(std::size_t position, const std::string& token,
                   const nlohmann::json::exception& error) {
    if (position > text_.size()) throw InputError({file_, line_}, "ends early; is it truncated?");
    if (text_.find("\n<<<<<<< ") != std::string_view::npos) {
      throw InputError({file_, line_}, "holds an unresolved merge conflict");
    }
    // The library's message is "[id] where - cause; last read: 'token'", with no bound on the
    // token.
    constexpr std::size_t kLongestToken = 40;
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
    const std::size_t shown = std::min(token.size(), kLongestToken);
    throw InputError({file_, line_}, fmt::format("is not valid JSON near '{}': {}",
                                                 token.substr(token.size() - shown), cause));
  }

 private:
  bool add(JsonValue value) {
    if (value.line == 0) value.line = line_;
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (auto* array = std::get_if<JsonValue::Array>(&open_.back().held)) {
      array->push_back(std::move(value));
    } else {
      std::get<JsonValue::Object>(open_.back().held).back().second = std::move(value);
    }
    return true;
  }

  bool open(JsonValue container) {
    container.line = line_;
    open_.push_back(std::move(container));
    return true;
  }

  bool close() {
    JsonValue container = std::move(open_.back());
    open_.pop_back();
    return add(std::move(container));
  }

  std::string_view text_;
  const std::string& file_;
  int line_ = 1;
  std::vector<JsonValue> open_;
  JsonValue root_;
};

std::string json_string(const std::string& text) {
  // Most strings are plain keys, for which the library's writer is slow to set up.
  const auto plain = [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  };
  if (std::all_of(text.begin(), text.end(), plain)) return '"' + text + '"';
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// Lays out a value whose own line is indented by `indent`.
struct Printer {
  static constexpr std::size_t kLongestLine = 96;
  std::size_t indent = 0;

  std::string operator()(std::monostate) const { return "null"; }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(std::uint64_t value) const { return std::to_string(value); }
  std::string operator()(double value) const {
    return value == 0 && std::signbit(value) ? "-0.0" : fmt::format("{}", value);  // -0 reads as 0.
  }
  std::string operator()(const std::string& value) const { return json_string(value); }

  std::string operator()(const JsonValue::Array& array) const {
    std::vector<std::string> parts;
    for (const JsonValue& item : array) {
      // Short items share lines, which keeps samples and ensembles from running down the page.
      std::string text = inner(item);
      if (!parts.empty() && indent + parts.back().size() + text.size() + 4 <= kLongestLine) {
        parts.back() += ", " + text;
      } else {
        parts.push_back(std::move(text));
      }
    }
    return enclose('[', parts, ']');
  }

  std::string operator()(const JsonValue::Object& object) const {
    std::vector<std::string> parts;
    for (const auto& [key, item] : object) parts.push_back(json_string(key) + ": " + inner(item));
    return enclose('{', parts, '}');
  }

  std::string inner(const JsonValue& item) const {
    return std::visit(Printer{indent + 2}, item.held);
  }

  std::string enclose(char open, const std::vector<std::string>& parts, char close) const {
    std::size_t length = indent;
    for (const std::string& part : parts) length += part.size() + 2;
    const bool flat = parts.empty() || length <= kLongestLine;
    const std::string line_start = "\n" + std::string(indent, ' ');
    std::string text(1, open);
    for (const std::string& part : parts) {
      if (&part != parts.data()) text += flat ? ", " : ",";
      if (!flat) text += line_start + "  ";
      text += part;
    }
    if (!flat) text += line_start;
    return std::move(text) + close;
  }
};

}  // namespace

JsonValue parse_json_value(std::string_view text, const std::string& file) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    throw InputError({file}, "is empty");
  }
  check_limits(text, file);
  return TreeBuilder(text, file).build();
}

std::string json_text(const JsonValue& value) { return std::visit(Printer(), value.held) + "\n"; }

}  // namespace physbench
