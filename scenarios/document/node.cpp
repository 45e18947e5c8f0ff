#include "node.hpp"

#include <array>
#include <utility>

namespace physbench {

const Node* Node::find(std::string_view name) const {
  if (kind != Kind::Table) return nullptr;
  for (const Node& item : items) {
    if (item.key == name) return &item;
  }
  return nullptr;
}

Node* Node::find(std::string_view name) {
  return const_cast<Node*>(std::as_const(*this).find(name));
}

Node& Node::set(std::string_view name, Node value) {
  value.key = name;
  Node* old = find(name);
  return old != nullptr ? *old = std::move(value) : items.emplace_back(std::move(value));
}

void Node::append(std::string_view name, Node item) {
  Node* list = find(name);
  (list != nullptr ? *list : set(name, list_node())).items.push_back(std::move(item));
}

Node boolean_node(bool value) { return {.kind = Node::Kind::Boolean, .number = value ? 1.0 : 0.0}; }
Node number_node(double value) { return {.kind = Node::Kind::Number, .number = value}; }
Node text_node(std::string value) { return {.kind = Node::Kind::Text, .text = std::move(value)}; }
Node table_node(int line) { return {.kind = Node::Kind::Table, .line = line}; }

Node whole_node(std::uint64_t value) {
  Node node = number_node(static_cast<double>(value));
  if (value >> 53 != 0) node.text = std::to_string(value);
  return node;
}

Node list_node(std::vector<Node> items) {
  return {.kind = Node::Kind::List, .items = std::move(items)};
}

std::string_view describe(Node::Kind kind) {
  constexpr std::array<std::string_view, 6> kNames = {"null",   "a boolean", "a number",
                                                      "a text", "a list",    "a table"};
  return kNames[static_cast<std::size_t>(kind)];
}

}  // namespace physbench
