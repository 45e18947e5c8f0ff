// Tables that a draft carries over unread, cut loose from the parameters of their file.
#include <algorithm>

#include "draft_parts.hpp"
#include "scenarios/format/table_source.hpp"

namespace physbench {
namespace {

bool mentions(const Node& node, const std::string& name) {
  const auto in_name = [](char letter) {
    return std::isalnum(letter & 0xFF) != 0 || letter == '_';
  };
  const std::string& text = node.text;
  for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
    if ((at == 0 || !in_name(text[at - 1])) && !in_name(text[at + name.size()])) return true;
  }
  return std::ranges::any_of(node.items, [&](const Node& item) { return mentions(item, name); });
}

}  // namespace

Node value_node(const Value& value) {
  if (const bool* flag = std::get_if<bool>(&value)) return boolean_node(*flag);
  if (const double* number = std::get_if<double>(&value)) return number_node(*number);
  const std::string& text = std::get<std::string>(value);
  return text_node(is_word(text) ? text : "'" + text + "'");
}

Node standalone_node(const Table& table) {
  Node node = table_node();
  for (const std::string& key : table.keys()) node.set(key, *table.source().find(key));
  Node variables = table_node();
  for (const Scope* scope = table.source().scope.get(); scope; scope = scope->outer.get()) {
    for (const auto& [name, value] : scope->values) {
      const bool in_every_scene = name == "member" || name == "dt" || name == "steps";
      if (in_every_scene || variables.find(name) || !mentions(node, name)) continue;
      variables.set(name, value_node(value));
    }
  }
  if (!variables.items.empty()) node.set("let", std::move(variables));
  return node;
}

Node evaluated_node(const Table& table) {
  Node node = table_node();
  for (const std::string& key : table.keys()) {
    const Node& given = *table.source().find(key);
    Node& written = node.set(key, given);
    if (given.is(Node::Kind::Table)) node.set(key, evaluated_node(table.table(key)));
    if (!given.is(Node::Kind::Text)) continue;
    const Value* named = table.source().variable(given.text);
    try {
      node.set(key, value_node(named != nullptr ? *named : read_value(table, key, written)));
    } catch (const InputError&) {
      node.set(key, text_node(table.text(key)));  // It is a text, and no formula.
    }
  }
  return node;
}

}  // namespace physbench
