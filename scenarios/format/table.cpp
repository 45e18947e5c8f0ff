#include "table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "scenarios/formula/expression.hpp"
#include "scenarios/support/hasher.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"
#include "table_source.hpp"

namespace physbench {
namespace {

using Kind = Node::Kind;

// One value of a table: that of a key, or an entry of its list.
struct Entry {
  const Table& table;
  std::string_view key;
  const Node& node;
  std::uint64_t seed;

  [[noreturn]] void fail(std::string_view cause) const {
    Place place = table.place(key);
    if (node.line > 0) place.line = node.line;
    const Value* index = table.source().variable("i");
    if (index == nullptr) throw InputError(place, cause);
    throw InputError(place, fmt::format("{} (at i = {})", cause, to_text(*index)));
  }

  const Entry& expect(Kind kind, std::string_view wanted) const {
    if (!node.is(kind)) fail(fmt::format("expected {}, not {}", wanted, describe(node.kind)));
    return *this;
  }

  Entry operator[](std::size_t index) const {
    return {table, key, node.items[index], derive_seed(seed, index)};
  }

  [[noreturn]] void fail_in(const std::string& formula, std::string_view cause) const {
    fail(fmt::format("in the formula \"{}\": {}", printable(first_bytes(formula, 80)), cause));
  }

  const Value& variable(const std::string& name) const {
    if (const Value* value = table.source().variable(name)) return *value;
    std::vector<std::string> known;
    for (const Scope* s = table.source().scope.get(); s != nullptr; s = s->outer.get()) {
      for (const auto& value : s->values) known.push_back(value.first);
    }
    throw FormulaError(unknown_name("name", name, known));
  }

  Value evaluated(const std::string& formula) const try {
    return evaluate(
        formula, [this](const std::string& name) -> const Value& { return variable(name); }, seed);
  } catch (const FormulaError& error) {
    fail_in(formula, error.what());
  }

  double number() const {
    if (node.is(Kind::Text)) {
      const Value value = evaluated(node.text);
      if (const double* result = std::get_if<double>(&value)) return *result;
      fail(fmt::format("expected a number, not the text '{}'", printable(to_text(value))));
    }
    expect(Kind::Number, "a number");
    if (std::isnan(node.number)) fail("NaN is not a number");
    if (!std::isfinite(node.number)) fail("the number is not finite");
    return node.number;
  }

  Vec2 vec2() const {
    expect(Kind::List, "two numbers, as [x, y]");
    if (node.items.size() != 2) fail(fmt::format("expected 2 numbers, not {}", node.items.size()));
    return {(*this)[0].number(), (*this)[1].number()};
  }

  std::string filled_in(const std::string& formula) const {
    const Value* named = table.source().variable(formula);
    const Value value = named != nullptr ? *named : evaluated(formula);
    const double* result = std::get_if<double>(&value);
    return result != nullptr ? fmt::format("{:.12g}", *result + 0.0) : to_text(value);
  }

  std::string text() const {
    if (node.is(Kind::Number)) return to_text(number());
    const std::string& pattern = expect(Kind::Text, "a text in quotes").node.text;
    std::string result;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      const bool brace = pattern[i] == '{' || pattern[i] == '}';
      if (brace && pattern[i + 1] == pattern[i]) {
        result += pattern[i++];
      } else if (pattern[i] == '{') {
        const std::size_t end = pattern.find('}', i);
        if (end == std::string::npos) fail("a brace is not closed; write {{ for the brace itself");
        result += filled_in(pattern.substr(i + 1, end - i - 1));
        if (result.size() > limits::kFormulaBytes + pattern.size()) fail("the text is too long");
        i = end;
      } else {
        result += pattern[i];
      }
    }
    return result;
  }

  Table as_table() const {
    const Table::Source& outer = expect(Kind::Table, "a table").table.source();
    return Table(
        std::make_shared<Table::Source>(Table::Source{outer.document, &node, outer.scope, seed}));
  }

  Formula formula(const std::vector<std::string>& variables) const {
    if (!node.is(Kind::Text)) {
      return [value = node.is(Kind::Boolean) ? node.number : number()](auto) { return value; };
    }
    try {
      for (const std::string& name : variables_of(node.text)) {
        if (std::find(variables.begin(), variables.end(), name) == variables.end()) variable(name);
      }
    } catch (const FormulaError& error) {
      fail_in(node.text, error.what());
    }
    return [owner = table, name = std::string(key), at = &node, base = seed,
            variables](std::span<const double> numbers) {
      Values values;
      for (std::size_t i = 0; i < variables.size(); ++i) values[variables[i]] = numbers[i];
      const Table inner = owner.with(values);
      return Entry{inner, name, *at, derive_seed(base, inner.source().seed)}.number();
    };
  }
};

Entry entry(const Table& table, std::string_view key) {
  const Node* node = table.source().find(key);
  if (node == nullptr) table.fail(key, "this key is missing");
  return {table, key, *node, derive_seed(table.source().seed, key)};
}

template <typename Read>
auto read_each(const Entry& list, Read read) {
  std::vector<decltype(read(list))> results;
  results.reserve(list.node.items.size());
  for (std::size_t i = 0; i < list.node.items.size(); ++i) results.push_back(read(list[i]));
  return results;
}

bool uses_any(const Entry& value, const std::vector<std::string>& variables) {
  for (std::size_t i = 0; i < value.node.items.size(); ++i) {
    if (uses_any(value[i], variables)) return true;
  }
  if (!value.node.is(Kind::Text)) return false;
  try {
    const std::vector<std::string> used = variables_of(value.node.text);
    return std::ranges::find_first_of(used, variables) != used.end();
  } catch (const FormulaError& error) {
    value.fail_in(value.node.text, error.what());
  }
}

Table changed(const Table& table, const std::function<void(Table::Source&)>& change) {
  auto source = std::make_shared<Table::Source>(table.source());
  change(*source);
  return Table(std::move(source));
}

const Node& empty_node() {
  static const Node empty = table_node();
  return empty;
}

}  // namespace

const Node* Table::Source::find(std::string_view key) const {
  const Node* found = node->find(key);
  if (found == nullptr || std::find(hidden.begin(), hidden.end(), key) != hidden.end()) {
    return nullptr;
  }
  return found;
}

const Value* Table::Source::variable(const std::string& name) const {
  for (const Scope* s = scope.get(); s != nullptr; s = s->outer.get()) {
    if (const auto found = s->values.find(name); found != s->values.end()) return &found->second;
  }
  return nullptr;
}

Table::Table() {
  static const auto empty = std::make_shared<const Source>(Source{nullptr, &empty_node()});
  source_ = empty;
}

Table::Table(std::shared_ptr<const Source> source) : source_(std::move(source)) {}

bool Table::has(std::string_view key) const { return source_->find(key) != nullptr; }

std::vector<std::string> Table::keys() const {
  const auto hidden = source_->hidden;
  std::vector<std::string> names;
  for (const Node& item : source_->node->items) {
    if (std::find(hidden.begin(), hidden.end(), item.key) == hidden.end())
      names.push_back(item.key);
  }
  return names;
}

double Table::number(std::string_view key) const { return entry(*this, key).number(); }

double Table::number(std::string_view key, double fallback) const {
  return has(key) ? number(key) : fallback;
}

double Table::positive(std::string_view key) const {
  const double value = number(key);
  if (value <= 0) fail(key, fmt::format("must be positive, not {}", value));
  return value;
}

double Table::positive(std::string_view key, double fallback) const {
  return has(key) ? positive(key) : fallback;
}

double Table::non_negative(std::string_view key, double fallback) const {
  if (!has(key)) return fallback;
  const double value = number(key);
  if (value < 0) fail(key, fmt::format("must not be negative, but is {}", value));
  return value;
}

int Table::integer(std::string_view key, int lowest, int highest) const {
  const double value = number(key);
  const double whole = std::round(value);  // A formula such as 0.3 / 0.1 misses by rounding.
  if (std::abs(value - whole) > 1e-12 * std::abs(whole) + 1e-12) {
    fail(key, fmt::format("must be a whole number, not {}", value));
  }
  if (whole < lowest || whole > highest) {
    fail(key, fmt::format("must be from {} to {}{}, not {}", lowest,
                          whole > highest ? "the limit of " : "", highest, whole));
  }
  return static_cast<int>(whole);
}

int Table::integer(std::string_view key, int lowest, int highest, int fallback) const {
  return has(key) ? integer(key, lowest, highest) : fallback;
}

bool Table::boolean(std::string_view key, bool fallback) const {
  if (!has(key)) return fallback;
  const Entry value = entry(*this, key);
  if (value.node.is(Kind::Text) || value.node.is(Kind::Number)) return value.number() != 0;
  return value.expect(Kind::Boolean, "true or false").node.number != 0;
}

std::string Table::text(std::string_view key) const { return entry(*this, key).text(); }

std::string Table::text(std::string_view key, std::string_view fallback) const {
  return has(key) ? text(key) : std::string(fallback);
}

std::size_t Table::choice(std::string_view key, const std::vector<std::string>& choices) const {
  const std::string given = text(key);
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (lowercase(choices[i]) == lowercase(given)) return i;
  }
  fail(key, unknown_name(key, printable(given), choices));
}

std::size_t Table::choice(std::string_view key, const std::vector<std::string>& choices,
                          std::size_t fallback) const {
  return has(key) ? choice(key, choices) : fallback;
}

Vec2 Table::vec2(std::string_view key) const { return entry(*this, key).vec2(); }

Vec2 Table::vec2(std::string_view key, Vec2 fallback) const {
  return has(key) ? vec2(key) : fallback;
}

std::vector<double> Table::numbers(std::string_view key) const {
  return read_each(entry(*this, key).expect(Kind::List, "a list of numbers"),
                   [](const Entry& item) { return item.number(); });
}

std::vector<Vec2> Table::points(std::string_view key) const {
  const Entry list = entry(*this, key);
  if (list.node.is(Kind::Table)) {
    const Table curve = list.as_table();
    curve.allow_only({"count", "point"});
    std::vector<Vec2> points(static_cast<std::size_t>(curve.integer("count", 1, limits::kPoints)));
    for (std::size_t k = 0; k < points.size(); ++k) {
      points[k] = curve.with({{"k", static_cast<double>(k)}}).vec2("point");
    }
    return points;
  }
  if (list.node.items.size() > limits::kPoints) {
    fail(key, fmt::format("over the limit of {} points", limits::kPoints));
  }
  return read_each(list.expect(Kind::List, "a list of points, as [[x, y], ...]"),
                   [](const Entry& item) { return item.vec2(); });
}

std::vector<std::string> Table::texts(std::string_view key) const {
  if (!has(key)) return {};
  const Entry value = entry(*this, key);
  if (!value.node.is(Kind::List)) return {value.text()};
  return read_each(value, [](const Entry& item) { return item.text(); });
}

Table Table::table(std::string_view key) const {
  return has(key) ? entry(*this, key).as_table() : table_at(*this, empty_node());
}

std::vector<Table> Table::tables(std::string_view key) const {
  if (!has(key)) return {};
  const Entry value = entry(*this, key);
  if (value.node.is(Kind::Table)) {
    return {Entry{*this, key, value.node, derive_seed(value.seed, 0)}.as_table()};
  }
  return read_each(value.expect(Kind::List, "a list of tables"),
                   [](const Entry& item) { return item.as_table(); });
}

Formula Table::formula(std::string_view key, const std::vector<std::string>& variables) const {
  return entry(*this, key).formula(variables);
}

std::vector<Formula> Table::formulas(std::string_view key,
                                     const std::vector<std::string>& variables) const {
  return read_each(entry(*this, key).expect(Kind::List, "a list of numbers"),
                   [&](const Entry& item) { return item.formula(variables); });
}

bool Table::uses(std::string_view key, const std::vector<std::string>& variables) const {
  return has(key) && uses_any(entry(*this, key), variables);
}

Table Table::with(const Values& variables) const {
  return changed(*this, [&](Source& source) {
    source.scope = std::make_shared<Scope>(Scope{source.scope, variables});
    for (const auto& variable : variables) {
      const double* number = std::get_if<double>(&variable.second);
      if (number) source.seed = derive_seed(source.seed, std::bit_cast<std::uint64_t>(*number));
    }
  });
}

void Table::allow_only(const std::vector<std::string>& known) const {
  for (const Node& item : source_->node->items) {
    if (std::find(known.begin(), known.end(), item.key) == known.end() && has(item.key)) {
      fail(item.key, unknown_name("key", printable(item.key), known));
    }
  }
}

Place Table::place(std::string_view key) const {
  const Node* node = source_->node->find(key);
  return {source_->document ? source_->document->file : "",
          node != nullptr && node->line > 0 ? node->line : source_->node->line,
          printable(first_bytes(key, 80))};
}

void Table::fail(std::string_view key, std::string_view cause) const {
  Entry{*this, key, empty_node(), 0}.fail(cause);
}

Table root_table(std::shared_ptr<const Document> document, std::uint64_t seed) {
  const Node* root = &document->root;
  return Table(std::make_shared<Table::Source>(Table::Source{std::move(document), root, {}, seed}));
}

Table table_at(const Table& table, const Node& node) {
  return changed(table, [&](Table::Source& source) {
    source.node = &node;
    source.hidden = {};
  });
}

Table hiding(const Table& table, std::span<const std::string_view> keys) {
  return changed(table, [&](Table::Source& source) { source.hidden = keys; });
}

bool is_word(std::string_view text) {
  const bool starts_as_number = text.find_first_of("0123456789.-") == 0;
  return !starts_as_number && text != "pi" &&
         text.find_first_of(" \t\n+*/^%<>=!&|?:(),'") == std::string_view::npos;
}

Value read_value(const Table& table, std::string_view key, const Node& node) {
  const Entry value{table, key, node, derive_seed(table.source().seed, key)};
  if (node.is(Kind::Boolean)) return node.number != 0;
  if (!node.is(Kind::Text)) return value.number();
  if (node.text.size() > limits::kFormulaBytes) value.fail("the text is too long");
  return is_word(node.text) ? parse_value(node.text) : value.evaluated(node.text);
}

}  // namespace physbench
