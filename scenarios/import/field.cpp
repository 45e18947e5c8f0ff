#include "field.hpp"

#include <fmt/core.h>

#include <cmath>

#include "scenarios/support/text.hpp"
#include "scenarios/support/value.hpp"

namespace physbench {

Field Field::child(const Node* node, std::string_view key) const {
  Field field = *this;
  field.node_ = node != nullptr && !node->is(Node::Kind::Null) ? node : nullptr;
  field.null_ = node != nullptr && field.node_ == nullptr;
  field.key_ = key;
  if (node != nullptr && node->line > 0) field.line_ = node->line;
  return field;
}

Field Field::named(std::string_view key) const {
  Field field = *this;
  field.key_ = key;
  return field;
}

Field Field::operator[](std::string_view key) const {
  if (node_ != nullptr && !is(Node::Kind::Table)) {
    fail(fmt::format("expected a table, not {}", describe(node_->kind)));
  }
  return child(node_ != nullptr ? node_->find(key) : nullptr, key);
}

std::vector<Field> Field::items() const {
  if (node_ == nullptr) return {};
  if (!is(Node::Kind::List) && !is(Node::Kind::Table)) {
    fail(fmt::format("expected a list, not {}", describe(node_->kind)));
  }
  std::vector<Field> fields;
  for (const Node& item : node_->items) {
    fields.push_back(child(&item, is(Node::Kind::Table) ? item.key : key_));
  }
  return fields;
}

double Field::number() const {
  if (node_ == nullptr) fail(null_ ? "expected a number, not null" : "this value is missing");
  double value = node_->number;
  if (is(Node::Kind::Text)) {
    const Value parsed = parse_value(node_->text);
    if (!std::holds_alternative<double>(parsed)) {
      const bool comma = node_->text.find(',') != std::string::npos;
      fail(fmt::format("expected a number{}, not '{}'", comma ? " with a decimal point" : "",
                       printable(first_bytes(node_->text, 40))));
    }
    value = std::get<double>(parsed);
  } else if (!is(Node::Kind::Number)) {
    fail(fmt::format("expected a number, not {}", describe(node_->kind)));
  }
  if (!(std::abs(value) <= 1e39)) fail("the number is too large");
  return value;
}

std::int64_t Field::integer(std::int64_t lowest, std::int64_t highest) const {
  const double value = number();
  if (value != std::round(value) || value < static_cast<double>(lowest) ||
      value > static_cast<double>(highest)) {
    fail(fmt::format("expected a whole number from {} to {}, not {}", lowest, highest, value));
  }
  return static_cast<std::int64_t>(value);
}

std::int64_t Field::integer(std::int64_t lowest, std::int64_t highest,
                            std::int64_t fallback) const {
  return node_ != nullptr || null_ ? integer(lowest, highest) : fallback;
}

bool Field::boolean(bool fallback) const {
  if (node_ == nullptr) return fallback;
  const Value value = parse_value(text());
  if (std::holds_alternative<std::string>(value)) fail("expected true or false");
  return value != Value(false) && value != Value(0.0);
}

std::string Field::text() const {
  if (node_ == nullptr) return "";
  if (is(Node::Kind::Boolean)) return to_text(node_->number != 0);
  if (is(Node::Kind::Number)) return to_text(node_->number);
  if (!is(Node::Kind::Text)) fail(fmt::format("expected a text, not {}", describe(node_->kind)));
  return node_->text;
}

void Field::fail(std::string_view cause) const {
  throw InputError({file_ != nullptr ? *file_ : "", line_, printable(first_bytes(key_, 80))},
                   cause);
}

}  // namespace physbench
