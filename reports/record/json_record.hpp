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
  const JsonValue& value;
  const std::string& file;
  const JsonCursor* parent = nullptr;
  std::string_view key = {};  ///< In its parent, if that is an object.
  std::size_t index = 0;      ///< In its parent, if that is an array.

  /// Throws InputError: "file:line: results[3].status: cause".
  [[noreturn]] void fail(std::string_view cause) const;
  const JsonValue::Array& array() const;
  const JsonValue::Object& object() const;
  /// The position of this string among `names`, whatever its case.
  std::size_t choice(std::span<const std::string_view> names) const;
};

void decode(const JsonCursor& at, bool& target);
void decode(const JsonCursor& at, int& target);
void decode(const JsonCursor& at, std::uint64_t& target);
void decode(const JsonCursor& at, double& target);
void decode(const JsonCursor& at, std::string& target);
void decode(const JsonCursor& at, Value& target);

JsonValue encode(bool value);
JsonValue encode(int value);
JsonValue encode(std::uint64_t value);
/// JSON has no infinity or NaN; they become the strings "inf", "-inf" and "nan".
JsonValue encode(double value);
JsonValue encode(const std::string& value);
JsonValue encode(const Value& value);

class JsonFields;
template <class T>
concept JsonRecord = requires(JsonFields& fields, T& record) {
  describe(fields, record);
};

template <JsonRecord T>
void decode(const JsonCursor& at, T& record);
template <JsonRecord T>
JsonValue encode(const T& record);

template <class T, std::enable_if_t<std::is_enum_v<T>, int> = 0>
void decode(const JsonCursor& at, T& target) {
  target = static_cast<T>(at.choice(names_of(target)));
}

template <class T, std::enable_if_t<std::is_enum_v<T>, int> = 0>
JsonValue encode(T value) {
  return encode(std::string(names_of(value)[static_cast<std::size_t>(value)]));
}

template <class T>
void decode(const JsonCursor& at, std::vector<T>& items) {
  items.clear();
  for (const JsonValue& item : at.array()) {
    const JsonCursor inner{item, at.file, &at, {}, items.size()};
    decode(inner, items.emplace_back());
  }
}

template <class T>
JsonValue encode(const std::vector<T>& items) {
  JsonValue::Array array;
  for (const T& item : items) array.push_back(encode(item));
  return {std::move(array)};
}

template <class T>
void decode(const JsonCursor& at, std::map<std::string, T>& entries) {
  for (const auto& [key, item] : at.object()) decode({item, at.file, &at, key}, entries[key]);
}

template <class T>
JsonValue encode(const std::map<std::string, T>& entries) {
  JsonValue::Object object;
  for (const auto& [key, item] : entries) object.emplace_back(key, encode(item));
  return {std::move(object)};
}

/// The fields of one object. Keys that nobody asks for are passed over, so that a file from a later
/// version of the same format still reads.
class JsonFields {
 public:
  explicit JsonFields(const JsonCursor& source) : source_(&source) {}
  explicit JsonFields(JsonValue::Object& target) : target_(&target) {}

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
      target_->emplace_back(key, encode(field));
    } else if (const JsonValue* found = find(key)) {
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
  const JsonValue* find(std::string_view key) const;
  [[noreturn]] void fail_missing(std::string_view key) const;

  const JsonCursor* source_ = nullptr;
  JsonValue::Object* target_ = nullptr;
};

template <JsonRecord T>
void decode(const JsonCursor& at, T& record) {
  JsonFields fields(at);
  describe(fields, record);
}

template <JsonRecord T>
JsonValue encode(const T& record) {
  JsonValue::Object object;
  JsonFields fields(object);
  describe(fields, const_cast<T&>(record));  // Writing changes no field.
  return {std::move(object)};
}

}  // namespace physbench
