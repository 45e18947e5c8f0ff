#include <toml++/toml.h>

#include <algorithm>

#include "node.hpp"
#include "scenarios/support/error.hpp"

namespace physbench {
namespace {

Node convert(const toml::node& value, const std::string& file);

Node convert_table(const toml::table& table, const std::string& file) {
  std::vector<std::pair<const toml::key*, const toml::node*>> entries;
  for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
  std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
    return a.first->source().begin < b.first->source().begin;
  });
  Node node = table_node();
  node.items.reserve(entries.size());
  for (const auto& [key, value] : entries) {
    node.items.push_back(convert(*value, file));
    node.items.back().key = key->str();
  }
  return node;
}

Node convert(const toml::node& value, const std::string& file) {
  const int line = static_cast<int>(value.source().begin.line);
  Node node;
  if (const auto* table = value.as_table()) {
    node = convert_table(*table, file);
  } else if (const auto* list = value.as_array()) {
    node = list_node();
    node.items.reserve(list->size());
    for (const toml::node& item : *list) node.items.push_back(convert(item, file));
  } else if (const auto* text = value.as_string()) {
    node = text_node(text->get());
  } else if (const auto* boolean = value.as_boolean()) {
    node = boolean_node(boolean->get());
  } else if (const auto* integer = value.as_integer()) {
    node = number_node(static_cast<double>(integer->get()));
  } else if (const auto* real = value.as_floating_point()) {
    node = number_node(real->get());
  } else {
    throw InputError({file, line}, "a date or a time has no use here; put it in quotes");
  }
  node.line = line;
  return node;
}

std::string_view line_of(std::string_view text, int line) {
  for (; line > 1 && text.find('\n') != std::string_view::npos; --line) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return text.substr(0, text.find('\n'));
}

// The key of a line "key = value", or nothing.
std::string key_of(std::string_view line) {
  const std::size_t start = std::min(line.find_first_not_of(" \t"), line.size());
  const std::size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789", start);
  const std::size_t next = line.find_first_not_of(" \t", end);
  if (next == std::string_view::npos || line[next] != '=') return "";
  return std::string(line.substr(start, std::min(end - start, std::size_t{80})));
}

bool is_digit(std::string_view line, std::size_t index) {
  return index < line.size() && line[index] >= '0' && line[index] <= '9';
}

}  // namespace

Node parse_toml(std::string_view text, const std::string& file) {
  check_document_size(text, file);
  try {
    return convert(toml::parse(text), file);
  } catch (const toml::parse_error& error) {
    const int number = static_cast<int>(error.source().begin.line);
    const std::string_view line = line_of(text, number);
    const std::size_t at = error.source().begin.column - 1;
    std::string cause = "not valid TOML: " + std::string(error.description());
    if (is_digit(line, at - 1) && is_digit(line, at + 1) && line[at] == ',') {
      cause = "write numbers with a decimal point, not a comma";
    }
    throw InputError({file, number, key_of(line)}, cause);
  }
}

}  // namespace physbench
