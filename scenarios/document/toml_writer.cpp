#include "toml_writer.hpp"

#include <fmt/core.h>

#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr std::size_t kLineWidth = 100;

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\') result += '\\';
    result += code < 0x20 || code == 0x7F ? fmt::format("\\u{:04X}", code) : std::string(1, letter);
  }
  return result + '"';
}

std::string key_of(const Node& item) {
  constexpr std::string_view kBare =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
  const bool bare = !item.key.empty() && item.key.find_first_not_of(kBare) == std::string::npos;
  return bare ? item.key : in_quotes(item.key);
}

std::string inline_value(const Node& node) {
  if (node.is(Node::Kind::Text)) return in_quotes(node.text);
  if (node.is(Node::Kind::Boolean)) return node.number != 0 ? "true" : "false";
  if (node.is(Node::Kind::Number)) return fmt::format("{}", node.number + 0.0);
  const bool table = node.is(Node::Kind::Table);
  std::vector<std::string> items;
  for (const Node& item : node.items) {
    items.push_back((table ? key_of(item) + " = " : "") + inline_value(item));
  }
  return table ? "{ " + join(items, ", ") + " }" : "[" + join(items, ", ") + "]";
}

std::string wrapped_value(const Node& node) {
  std::string text = inline_value(node);
  if (!node.is(Node::Kind::List) || node.key.size() + 3 + text.size() <= kLineWidth) return text;
  text = "[";
  std::size_t column = kLineWidth;
  for (const Node& item : node.items) {
    const std::string entry = " " + inline_value(item) + ",";
    if (item.is(Node::Kind::Text) || column + entry.size() > kLineWidth) {
      text += "\n ";
      column = 1;
    }
    text += entry;
    column += entry.size();
  }
  return text + "\n]";
}

// `prefix` is empty at the top level, where tables get headers; deeper ones are written inline.
void write_table(const Node& table, const std::string& prefix, std::string& out) {
  const auto has_header = [&](const Node& item) {
    if (item.is(Node::Kind::Table)) return prefix.empty();
    return !item.items.empty() && item.items[0].is(Node::Kind::Table);
  };
  for (const Node& item : table.items) {
    if (!has_header(item)) out += key_of(item) + " = " + wrapped_value(item) + "\n";
  }
  for (const Node& item : table.items) {
    if (!has_header(item)) continue;
    const std::string path = prefix + key_of(item);
    if (item.is(Node::Kind::Table)) {
      out += "\n[" + path + "]\n";
      write_table(item, path + ".", out);
      continue;
    }
    for (const Node& entry : item.items) {
      out += "\n[[" + path + "]]\n";
      write_table(entry, path + ".", out);
    }
  }
}

}  // namespace

std::string to_toml(const Node& root) {
  std::string text;
  write_table(root, "", text);
  return text;
}

}  // namespace physbench
