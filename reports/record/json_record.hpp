// Stores plain structs as JSON. A struct lists its fields once, for reading and writing alike, in a
// function `void describe(JsonFields&, Struct&)`. An enum has `names_of(Enum)`, in its own order.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <type_traits>

#include "json.hpp"
#include "scenarios/support/value.hpp"

namespace physbench {

/// A value that is being read, and the way to it.
struct JsonCursor {
  const Node& value;
  const std::string& file;
  const JsonCursor* parent = nullptr;
  std::string_view key = {};  ///< In its parent, if that is an object.
  std::size_t index = 0;      ///< In its parent, if that is an array.

  /// Throws InputError: "file:line: results[3].status: cause".
  [[noreturn]] void fail(std::string_view cause) const;
  const std::vector<Node>& array() const;
  const std::vector<Node>& object() const;
  /// The position of this string among `names`, whatever its case.
  std::size_t choice(std::span<const std::string_view> names) const;
};

void decode(const JsonCursor& at, bool& target);
void decode(const JsonCursor& at, int& target);
void decode(const JsonCursor& at, std::uint64_t& target);
void decode(const JsonCursor& at, double& target);
void decode(const JsonCursor& at, std::string& target);
void decode(const JsonCursor& at, Value& target);

Node encode(bool value);
Node encode(int value);
Node encode(std::uint64_t value);
/// JSON has no infinity or NaN; they become the strings "inf", "-inf" and "nan".
Node encode(double value);
Node encode(const std::string& value);
Node encode(const Value& value);

class JsonFields;
template <class T>
concept JsonRecord = requires(JsonFields& fields, T& record) {
  describe(fields, record);
};

template <JsonRecord T>
void decode(const JsonCursor& at, T& record);
template <JsonRecord T>
Node encode(const T& record);

template <class T, std::enable_if_t<std::is_enum_v<T>, int> = 0>
void decode(const JsonCursor& at, T& target) {
  target = static_cast<T>(at.choice(names_of(target)));
}

template <class T, std::enable_if_t<std::is_enum_v<T>, int> = 0>
Node encode(T value) {
  return encode(std::string(names_of(value)[static_cast<std::size_t>(value)]));
}

template <class T>
void decode(const JsonCursor& at, std::vector<T>& items) {
  items.clear();
  for (const Node& item : at.array()) {
    const JsonCursor inner{item, at.file, &at, {}, items.size()};
    decode(inner, items.emplace_back());
  }
}

template <class T>
Node encode(const std::vector<T>& items) {
  Node list = list_node();
  for (const T& item : items) list.items.push_back(encode(item));
  return list;
}

template <class T>
void decode(const JsonCursor& at, std::map<std::string, T>& entries) {
  for (const Node& item : at.object()) decode({item, at.file, &at, item.key}, entries[item.key]);
}

template <class T>
Node encode(const std::map<std::string, T>& entries) {
  Node table = table_node();
  for (const auto& [key, item] : entries) table.items.emplace_back(encode(item)).key = key;
  return table;
}

/// The fields of one object. Keys that nobody asks for are passed over, so that a file from a later
/// version of the same format still reads.
class JsonFields {
 public:
  explicit JsonFields(const JsonCursor& source) : source_(&source) {}
  explicit JsonFields(Node& target) : target_(&target) {}

  bool reading() const { return source_ != nullptr; }

  template <class T>
  void required(std::string_view key, T& field) {
    if (reading() && find(key) == nullptr) fail_missing(key);
    optional(key, field);
  }

  /// Always written. If it is absent or null, the field keeps its default.
  template <class T>
  void optional(std::string_view key, T& field) {
    if (!reading()) {
      target_->items.emplace_back(encode(field)).key = key;
    } else if (const Node* found = find(key)) {
      decode({*found, source_->file, source_, key}, field);
    }
  }

  template <class T>
  void optional(std::string_view key, std::optional<T>& field) {
    if (reading() && find(key) != nullptr) field.emplace();
    if (field) optional(key, *field);
  }

  /// A string, list or map that is written only if it holds something.
  template <class T>
  void sparse(std::string_view key, T& field) {
    if (reading() || !field.empty()) optional(key, field);
  }

  /// When reading, refuses the key's value unless the condition holds.
  void insist(bool condition, std::string_view key, std::string_view cause) const;

  /// Writes or checks the key "format", which must not be newer than `newest`.
  void format(int newest);

 private:
  const Node* find(std::string_view key) const;
  [[noreturn]] void fail_missing(std::string_view key) const;

  const JsonCursor* source_ = nullptr;
  Node* target_ = nullptr;
};

template <JsonRecord T>
void decode(const JsonCursor& at, T& record) {
  JsonFields fields(at);
  describe(fields, record);
}

template <JsonRecord T>
Node encode(const T& record) {
  Node table = table_node();
  JsonFields fields(table);
  describe(fields, const_cast<T&>(record));  // Writing changes no field.
  return table;
}

/// Throws InputError, naming the file, the place and the cause.
template <JsonRecord T>
T parse_record(std::string_view json, const std::string& file) {
  T record;
  decode({parse_json(json, file, kRecordLimits), file}, record);
  return record;
}

}  // namespace physbench
