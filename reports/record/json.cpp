#include "json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace physbench {
namespace {

std::string json_string(const std::string& text) {
  // Most strings are plain keys, for which the library's writer is slow to set up.
  const auto plain = [](char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
  };
  if (std::all_of(text.begin(), text.end(), plain)) return '"' + text + '"';
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

constexpr std::size_t kLongestLine = 96;

std::string json_number(const Node& node) {
  if (!node.text.empty()) return node.text;
  // -0 reads back as 0.
  return node.number == 0 && std::signbit(node.number) ? "-0.0" : fmt::format("{}", node.number);
}

std::string enclose(char open, const std::vector<std::string>& parts, char close,
                    std::size_t indent) {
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

// Of a value whose own line is indented by `indent`.
std::string laid_out(const Node& node, std::size_t indent) {
  if (node.is(Node::Kind::Null)) return "null";
  if (node.is(Node::Kind::Boolean)) return node.number != 0 ? "true" : "false";
  if (node.is(Node::Kind::Number)) return json_number(node);
  if (node.is(Node::Kind::Text)) return json_string(node.text);
  const bool is_table = node.is(Node::Kind::Table);
  std::vector<std::string> parts;
  for (const Node& item : node.items) {
    std::string text = laid_out(item, indent + 2);
    if (is_table) {
      parts.push_back(json_string(item.key) + ": " + text);
    } else if (!parts.empty() && indent + parts.back().size() + text.size() + 4 <= kLongestLine) {
      // Short items share lines, which keeps samples and ensembles from running down the page.
      parts.back() += ", " + text;
    } else {
      parts.push_back(std::move(text));
    }
  }
  return is_table ? enclose('{', parts, '}', indent) : enclose('[', parts, ']', indent);
}

}  // namespace

std::string json_text(const Node& value) { return laid_out(value, 0) + "\n"; }

}  // namespace physbench
