#include "json_record.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "scenarios/support/error.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

std::string path_of(const JsonCursor& at) {
  if (at.parent == nullptr) return "";
  const std::string outer = path_of(*at.parent);
  if (at.parent->value.is(Node::Kind::List)) return fmt::format("{}[{}]", outer, at.index);
  return fmt::format("{}{}{}", outer, outer.empty() ? "" : ".", at.key);
}

const Node& held_as(const JsonCursor& at, Node::Kind kind) {
  if (!at.value.is(kind))
    at.fail(fmt::format("expected {}, found {}", describe(kind), describe(at.value.kind)));
  return at.value;
}

double number_of(const JsonCursor& at) { return held_as(at, Node::Kind::Number).number; }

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

const std::vector<Node>& JsonCursor::array() const {
  return held_as(*this, Node::Kind::List).items;
}

const std::vector<Node>& JsonCursor::object() const {
  return held_as(*this, Node::Kind::Table).items;
}

std::size_t JsonCursor::choice(std::span<const std::string_view> names) const {
  const std::string& text = held_as(*this, Node::Kind::Text).text;
  const std::string lower = lowercase(text);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == lower) return i;
  }
  fail(unknown_name("value", text, {names.begin(), names.end()}));
}

void decode(const JsonCursor& at, bool& target) {
  target = held_as(at, Node::Kind::Boolean).number != 0;
}

void decode(const JsonCursor& at, int& target) {
  using Limits = std::numeric_limits<int>;
  target = static_cast<int>(whole_number(at, Limits::min(), Limits::max()));
}

void decode(const JsonCursor& at, std::uint64_t& target) {
  constexpr double kLargestBelowTwoTo64 = 0x1.fffffffffffffp63;
  const std::string& digits = held_as(at, Node::Kind::Number).text;
  target = digits.empty() ? static_cast<std::uint64_t>(whole_number(at, 0, kLargestBelowTwoTo64))
                          : std::stoull(digits);
}

void decode(const JsonCursor& at, double& target) {
  const std::string& text = at.value.text;
  target = text == "inf" || text == "-inf" || text == "nan" ? std::stod(text) : number_of(at);
}

void decode(const JsonCursor& at, std::string& target) {
  target = held_as(at, Node::Kind::Text).text;
}

void decode(const JsonCursor& at, Value& target) {
  if (at.value.is(Node::Kind::Boolean)) {
    target = at.value.number != 0;
  } else if (at.value.is(Node::Kind::Text)) {
    target = at.value.text;
  } else {
    target = number_of(at);
  }
}

Node encode(bool value) { return boolean_node(value); }
Node encode(int value) { return number_node(value); }
Node encode(std::uint64_t value) { return whole_node(value); }
Node encode(const std::string& value) { return text_node(value); }

Node encode(double value) {
  if (std::isfinite(value)) return number_node(value);
  return text_node(std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
}

Node encode(const Value& value) {
  return std::visit([](const auto& held) { return encode(held); }, value);
}

const Node* JsonFields::find(std::string_view key) const {
  for (const Node& item : source_->object()) {
    if (item.key == key && !item.is(Node::Kind::Null)) return &item;
  }
  return nullptr;
}

void JsonFields::fail_missing(std::string_view key) const {
  source_->fail(fmt::format("lacks the key '{}'", key));
}

void JsonFields::insist(bool condition, std::string_view key, std::string_view cause) const {
  if (condition || !reading()) return;
  const Node* found = find(key);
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
