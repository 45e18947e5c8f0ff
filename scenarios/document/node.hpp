// A TOML or JSON document, with the line of each value.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace physbench {

struct Node {
  enum class Kind { Null, Boolean, Number, Text, List, Table };

  Kind kind = Kind::Null;
  int line = 0;
  double number = 0;        ///< Also a boolean's 0 or 1.
  std::string text;         ///< Of a text.
  std::string key;          ///< Its key in the table that holds it.
  std::vector<Node> items;  ///< Of a list or a table, in the file's order.

  bool is(Kind other) const { return kind == other; }
  /// Null if this is no table, or lacks the key.
  const Node* find(std::string_view name) const;
  Node* find(std::string_view name);
  /// Adds a key to this table, or replaces its value.
  Node& set(std::string_view name, Node value);
  /// Adds to the list under a key of this table, making the list if need be.
  void append(std::string_view name, Node item);
};

Node boolean_node(bool value);
Node number_node(double value);
Node text_node(std::string value);
Node list_node(std::vector<Node> items = {});
Node table_node(int line = 0);

/// For messages: "a number", "a list"...
std::string_view describe(Node::Kind kind);

/// Both take decoded text, and throw InputError for bad syntax or a document over the limits.
Node parse_toml(std::string_view text, const std::string& file);
Node parse_json(std::string_view text, const std::string& file);

}  // namespace physbench
