// A value in another tool's file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenarios/document/node.hpp"
#include "scenarios/support/error.hpp"

namespace physbench {

/// May be missing, as are all of its keys then. Unlike Table it knows no formulas, and reads
/// numbers and booleans from texts too, which is all that XML has. Getters throw InputError with
/// the place. The document and the file's name must outlive it.
class Field {
 public:
  Field() = default;
  Field(const Node& root, const std::string& file) : node_(&root), file_(&file), line_(root.line) {}

  explicit operator bool() const { return node_ != nullptr; }
  bool is(Node::Kind kind) const { return node_ != nullptr && node_->is(kind); }
  bool is_null() const { return null_; }
  const Node* node() const { return node_; }
  std::string_view key() const { return key_; }
  int line() const { return line_; }
  const std::string& file() const { return *file_; }

  /// `key` must outlive the result. JSON's null counts as missing, but is no number.
  Field operator[](std::string_view key) const;
  /// The same value under another key, for messages.
  Field named(std::string_view key) const;
  /// The entries of a list or a table; none if it is missing.
  std::vector<Field> items() const;

  /// Finite, and of a size that can be squared.
  double number() const;
  double number(double fallback) const { return node_ != nullptr || null_ ? number() : fallback; }
  std::int64_t integer(std::int64_t lowest, std::int64_t highest) const;
  std::int64_t integer(std::int64_t lowest, std::int64_t highest, std::int64_t fallback) const;
  bool boolean(bool fallback = false) const;
  /// Empty if it is missing.
  std::string text() const;

  [[noreturn]] void fail(std::string_view cause) const;

 private:
  Field child(const Node* node, std::string_view key) const;

  const Node* node_ = nullptr;
  const std::string* file_ = nullptr;
  int line_ = 0;
  bool null_ = false;
  std::string_view key_;
};

}  // namespace physbench
