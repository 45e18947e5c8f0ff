// What stands behind a Table.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "scenarios/document/node.hpp"
#include "table.hpp"

namespace physbench {

struct Document {
  std::string file;
  Node root;
};

/// Variables, which hide those of the same name further out.
struct Scope {
  std::shared_ptr<const Scope> outer;
  Values values;
};

struct Table::Source {
  std::shared_ptr<const Document> document;
  const Node* node = nullptr;
  std::shared_ptr<const Scope> scope;
  std::uint64_t seed = 0;                    ///< Of this table's place and variables, for random().
  std::span<const std::string_view> hidden;  ///< Keys that the loader has dealt with.

  /// Null if the key is missing or hidden.
  const Node* find(std::string_view key) const;
  /// Null if no scope has it.
  const Value* variable(const std::string& name) const;
};

Table root_table(std::shared_ptr<const Document> document, std::uint64_t seed);
/// Another table of the same document, seen with the variables of `table`.
Table table_at(const Table& table, const Node& node);
Table hiding(const Table& table, std::span<const std::string_view> keys);

/// Whether a parameter's string is a text, and not a formula.
bool is_word(std::string_view text);
/// A number, a boolean, a word, or the result of a formula. `node` is the key's or within its list.
Value read_value(const Table& table, std::string_view key, const Node& node);

}  // namespace physbench
