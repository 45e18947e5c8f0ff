// A TOML or JSON document, with the line of each value.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scenarios/support/limits.hpp"

namespace physbench {

struct Node {
  enum class Kind { Null, Boolean, Number, Text, List, Table };

  Kind kind = Kind::Null;
  int line = 0;
  double number = 0;        ///< Also a boolean's 0 or 1.
  std::string text;         ///< Of a text, or the digits of a whole number beyond 53 bits.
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
/// Exact, since seeds and counts exceed what a double holds.
Node whole_node(std::uint64_t value);
Node text_node(std::string value);
Node list_node(std::vector<Node> items = {});
Node table_node(int line = 0);

/// For messages: "a number", "a list"...
std::string_view describe(Node::Kind kind);

struct DocumentLimits {
  int values = limits::kValues;
  int nesting = limits::kNesting;

  /// Throws InputError if either is exceeded.
  void check(int values_so_far, int depth, const std::string& file, int line) const;
};

/// Both take decoded text, and throw InputError for bad syntax or a document over the limits.
Node parse_toml(std::string_view text, const std::string& file);
/// The values of the `unread` keys are passed over at any depth, and count toward no limit.
Node parse_json(std::string_view text, const std::string& file, const DocumentLimits& limits = {},
                std::span<const std::string_view> unread = {});

/// Refuses TOML or JSON that is over the limits in one quick pass, before a parser can spend its
/// stack, memory or time on it.
void check_document_size(std::string_view text, const std::string& file,
                         const DocumentLimits& limits = {});

}  // namespace physbench
