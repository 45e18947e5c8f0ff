// Reads the protocol's types out of parsed JSON. Missing keys keep their defaults and unknown keys
// are ignored, so that either end can gain keys. Everything here throws Malformed.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <string>

#include "messages.hpp"

namespace physbench::wire {

using Json = nlohmann::json;

[[noreturn]] inline void expected(const char* what, const Json& found) {
  throw Malformed(std::string("expected ") + what + ", found " + found.type_name());
}

inline void read(const Json& json, bool& value) {
  if (!json.is_boolean()) expected("true or false", json);
  value = json.get<bool>();
}

inline void read(const Json& json, double& value) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (json.is_number()) {
    value = json.get<double>();
  } else if (json.is_null() || json == "NaN") {
    value = std::numeric_limits<double>::quiet_NaN();
  } else if (json == "Infinity") {
    value = kInfinity;
  } else if (json == "-Infinity") {
    value = -kInfinity;
  } else {
    expected("a number", json);
  }
}

inline void read(const Json& json, std::string& value) {
  if (!json.is_string()) expected("a string", json);
  value = json.get_ref<const std::string&>();
}

inline void read(const Json& json, Vec2& value) {
  if (!json.is_array() || json.size() != 2) expected("[x, y]", json);
  read(json[0], value.x);
  read(json[1], value.y);
}

inline void read(const Json& json, SettingValue& value) {
  if (json.is_boolean()) {
    value = json.get<bool>();
  } else if (json.is_number()) {
    value = json.get<double>();
  } else if (json.is_string()) {
    value = json.get_ref<const std::string&>();
  } else {
    expected("a boolean, number or string", json);
  }
}

inline void read(const Json& json, Settings& settings) {
  if (!json.is_object()) expected("an object", json);
  for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) read(value, settings[key]);
}

template <class T>
T whole_number(double number) {
  constexpr T kLowest = std::numeric_limits<T>::min();
  constexpr T kHighest = std::numeric_limits<T>::max();
  if (!(number >= static_cast<double>(kLowest) && number < static_cast<double>(kHighest) + 1) ||
      number != static_cast<double>(static_cast<T>(number))) {
    throw Malformed("expected a whole number from " + std::to_string(kLowest) + " to " +
                    std::to_string(kHighest));
  }
  return static_cast<T>(number);
}

template <class Enum>
std::optional<Enum> find_named(const Json& json) {
  if (!json.is_string()) expected("a string", json);
  static const std::vector<Enum> values = all_values<Enum>();
  for (const Enum value : values) {
    if (name_of(value) == json.get_ref<const std::string&>()) return value;
  }
  return std::nullopt;
}

/// A newer worker may list more than this harness knows.
inline void read(const Json& json, std::vector<Extension>& extensions) {
  if (!json.is_array()) expected("a list", json);
  for (const Json& name : json) {
    if (const auto extension = find_named<Extension>(name)) extensions.push_back(*extension);
  }
}

template <class T>
void read(const Json& json, T& value);

template <class T>
void read(const Json& json, std::optional<T>& value) {
  if (!json.is_null()) read(json, value.emplace());
}

/// Appends.
template <class T>
void read(const Json& json, std::vector<T>& values) {
  if (!json.is_array()) expected("a list", json);
  values.reserve(values.size() + json.size());
  for (const Json& element : json.get_ref<const Json::array_t&>()) {
    read(element, values.emplace_back());
  }
}

/// Returns whether the object has the key.
template <class T>
bool read_key(const Json& object, std::string_view key, T& value) {
  const auto found = object.find(key);
  if (found == object.end()) return false;
  try {
    read(*found, value);
  } catch (const Malformed& error) {
    throw Malformed(std::string(key) + ": " + error.what());
  }
  return true;
}

template <class T>
void require_key(const Json& object, std::string_view key, T& value) {
  if (!read_key(object, key, value)) throw Malformed('"' + std::string(key) + "\" is missing");
}

template <class T>
void read(const Json& json, T& value) {
  if constexpr (std::is_enum_v<T>) {
    const std::optional<T> named = find_named<T>(json);
    if (!named) throw Malformed("unknown value '" + json.get<std::string>().substr(0, 40) + "'");
    value = *named;
  } else if constexpr (std::is_integral_v<T>) {
    if (!json.is_number()) expected("a number", json);
    value = whole_number<T>(json.get<double>());
  } else {
    if (!json.is_object()) expected("an object", json);
    keys(Of<T>{},
         [&](std::string_view key, auto field, Since = {}) { read_key(json, key, value.*field); });
  }
}

}  // namespace physbench::wire
