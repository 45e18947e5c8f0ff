#include "json_record.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>

#include "scenarios/support/error.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

std::string path_of(const JsonCursor& at) {
  if (at.parent == nullptr) return "";
  const std::string outer = path_of(*at.parent);
  if (std::holds_alternative<JsonValue::Array>(at.parent->value.held)) {
    return fmt::format("{}[{}]", outer, at.index);
  }
  return fmt::format("{}{}{}", outer, outer.empty() ? "" : ".", at.key);
}

template <class T>
const T& held_as(const JsonCursor& at, std::string_view wanted) {
  constexpr std::array kKinds = {"null", "true or false", "a number", "a number",
                                 "text", "a list",        "an object"};
  const T* held = std::get_if<T>(&at.value.held);
  if (held == nullptr) {
    at.fail(fmt::format("expected {}, found {}", wanted, kKinds.at(at.value.held.index())));
  }
  return *held;
}

double number_of(const JsonCursor& at) {
  const auto* whole = std::get_if<std::uint64_t>(&at.value.held);
  return whole != nullptr ? static_cast<double>(*whole) : held_as<double>(at, "a number");
}

double whole_number(const JsonCursor& at, double lowest, double highest) {
  const double number = number_of(at);
  if (number != std::floor(number) || number < lowest || number > highest) {
    at.fail(
        fmt::format("expected a whole number from {} to {}, found {}", lowest, highest, number));
  }
  return number;
}

}  // namespace

void JsonCursor::fail(std::string_view cause) const {
  throw InputError({file, value.line, path_of(*this)}, cause);
}

const JsonValue::Array& JsonCursor::array() const {
  return held_as<JsonValue::Array>(*this, "a list");
}

const JsonValue::Object& JsonCursor::object() const {
  return held_as<JsonValue::Object>(*this, "an object");
}

std::size_t JsonCursor::choice(std::span<const std::string_view> names) const {
  const std::string& text = held_as<std::string>(*this, "text");
  const std::string lower = lowercase(text);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == lower) return i;
  }
  fail(unknown_name("value", text, {names.begin(), names.end()}));
}

void decode(const JsonCursor& at, bool& target) { target = held_as<bool>(at, "true or false"); }

void decode(const JsonCursor& at, int& target) {
  using Limits = std::numeric_limits<int>;
  target = static_cast<int>(whole_number(at, Limits::min(), Limits::max()));
}

void decode(const JsonCursor& at, std::uint64_t& target) {
  constexpr double kLargestBelowTwoTo64 = 0x1.fffffffffffffp63;
  const auto* exact = std::get_if<std::uint64_t>(&at.value.held);
  target = exact != nullptr ? *exact
                            : static_cast<std::uint64_t>(whole_number(at, 0, kLargestBelowTwoTo64));
}

void decode(const JsonCursor& at, double& target) {
  const auto* text = std::get_if<std::string>(&at.value.held);
  const bool special = text != nullptr && (*text == "inf" || *text == "-inf" || *text == "nan");
  target = special ? std::stod(*text) : number_of(at);
}

void decode(const JsonCursor& at, std::string& target) {
  target = held_as<std::string>(at, "text");
}

void decode(const JsonCursor& at, Value& target) {
  if (const auto* flag = std::get_if<bool>(&at.value.held)) {
    target = *flag;
  } else if (const auto* text = std::get_if<std::string>(&at.value.held)) {
    target = *text;
  } else {
    target = number_of(at);
  }
}

JsonValue encode(bool value) { return {value}; }
JsonValue encode(int value) { return {static_cast<double>(value)}; }
JsonValue encode(std::uint64_t value) { return {value}; }
JsonValue encode(const std::string& value) { return {value}; }

JsonValue encode(double value) {
  if (std::isfinite(value)) return {value};
  return {std::string(std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf")};
}

JsonValue encode(const Value& value) {
  return std::visit([](const auto& held) { return encode(held); }, value);
}

const JsonValue* JsonFields::find(std::string_view key) const {
  for (const auto& [name, value] : source_->object()) {
    if (name == key && !std::holds_alternative<std::monostate>(value.held)) return &value;
  }
  return nullptr;
}

void JsonFields::fail_missing(std::string_view key) const {
  source_->fail(fmt::format("lacks the key '{}'", key));
}

void JsonFields::insist(bool condition, std::string_view key, std::string_view cause) const {
  if (condition || !reading()) return;
  const JsonValue* found = find(key);
  JsonCursor{found != nullptr ? *found : source_->value, source_->file, source_, key}.fail(cause);
}

void JsonFields::format(int newest) {
  int number = newest;
  required("format", number);
  insist(number >= 1, "format", "must be 1 or more");
  insist(number <= newest, "format",
         fmt::format("{} is newer than this physbench reads ({}); upgrade it", number, newest));
}

}  // namespace physbench
