#include "parameters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scenarios/formula/expression.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/text.hpp"
#include "table_source.hpp"

namespace physbench {
namespace {

// Definitions by name. They are nodes of one document, or made from the command line.
using Definitions = std::map<std::string, const Node*>;

Definitions definitions_of(const Table& table) {
  const std::vector<Node>& items = table.source().node->items;
  if (items.size() > limits::kParameters) {
    table.fail({}, fmt::format("over the limit of {} parameters", limits::kParameters));
  }
  Definitions definitions;
  for (const Node& item : items) {
    if (!is_variable_name(item.key) || item.key == "member") {
      table.fail(item.key,
                 "a parameter's name is letters, digits and _, and not pi, true, false or member");
    }
    definitions[item.key] = &item;
  }
  return definitions;
}

std::vector<std::string> needs_of(const Node& node) try {
  if (!node.is(Node::Kind::Text) || is_word(node.text)) return {};
  return variables_of(node.text);
} catch (const FormulaError&) {
  return {};  // Evaluating it reports the error, with its place.
}

class Resolver {
 public:
  Resolver(const Table& scope, const Definitions& definitions, Values pinned)
      : scope_(scope), definitions_(definitions), values_(std::move(pinned)) {}

  const Value& resolve(const std::string& name) {
    if (const auto known = values_.find(name); known != values_.end()) return known->second;
    const Node& node = *definitions_.at(name);
    if (!started_.insert(name).second) {
      throw InputError({scope_.place().file, node.line, name}, "its formula depends on itself");
    }
    const std::vector<std::string> needs = needs_of(node);
    for (const std::string& need : needs) {
      if (definitions_.contains(need)) resolve(need);
    }
    if (needs.empty()) return values_[name] = read_value(scope_, name, node);
    // Other variables must not stir the seed, or a new parameter would change random().
    Table::Source source = scope_.source();
    source.scope = std::make_shared<Scope>(Scope{source.scope, values_});
    return values_[name] = read_value(Table(std::make_shared<Table::Source>(source)), name, node);
  }

  Values resolve_all() {
    for (const auto& definition : definitions_) resolve(definition.first);
    return values_;
  }

 private:
  const Table& scope_;
  const Definitions& definitions_;
  Values values_;
  std::set<std::string> started_;
};

// A value from the command line, which must be of the kind that the scene has there.
Value checked_override(const Table& root, const std::string& name, const Value& given,
                       const Value& usual) {
  const Place place{root.place().file, 0, "--param " + name};
  if (std::holds_alternative<std::string>(usual)) return given;
  Value value = given;
  if (const auto* text = std::get_if<std::string>(&given)) {
    const auto no_variables = [](const std::string&) -> const Value& { throw FormulaError(""); };
    try {
      value = evaluate(*text, no_variables, 0);
    } catch (const FormulaError&) {
    }
  }
  if (std::holds_alternative<std::string>(value)) {
    throw InputError(place, fmt::format("expected {}, not '{}'",
                                        usual.index() == 0 ? "true or false" : "a number",
                                        printable(to_text(given))));
  }
  if (const double* number = std::get_if<double>(&value); number && usual.index() == 0) {
    return *number != 0;
  }
  return value;
}

// Each [[variant]] with each combination of the sweep, the first list changing slowest.
std::vector<Definitions> combinations(const Table& root) {
  const std::string too_many = fmt::format("over the limit of {} variants", limits::kVariants);
  const std::vector<Table> variants = root.tables("variant");
  if (variants.size() > limits::kVariants) root.fail("variant", too_many);
  const Table sweep = root.table("sweep");
  const Definitions swept = definitions_of(sweep);
  std::vector<Definitions> rows;
  for (const Table& variant : variants) {
    rows.push_back(definitions_of(variant));
    for (const auto& definition : swept) {
      if (variant.has(definition.first)) variant.fail(definition.first, "is also in [sweep]");
    }
  }
  if (rows.empty()) rows.emplace_back();
  for (const Node& list : sweep.source().node->items) {
    if (!list.is(Node::Kind::List) || list.items.empty()) {
      sweep.fail(list.key, "expected a list of one or more values");
    }
    if (rows.size() * list.items.size() > limits::kVariants) sweep.fail(list.key, too_many);
    std::vector<Definitions> longer;
    for (const Definitions& row : rows) {
      for (const Node& value : list.items) longer.emplace_back(row)[list.key] = &value;
    }
    rows = std::move(longer);
  }
  return rows;
}

std::set<std::string> varied_names(const Table& root) {
  std::set<std::string> names;
  std::vector<Table> tables = root.tables("variant");
  tables.push_back(root.table("sweep"));
  for (const Table& table : tables) {
    for (const std::string& name : table.keys()) names.insert(name);
    if (names.size() > limits::kParameters) {
      table.fail({}, fmt::format("over the limit of {} parameters", limits::kParameters));
    }
  }
  return names;
}

// The values of `names` in one row.
Values resolve_row(const Table& root, Definitions row, const std::set<std::string>& names,
                   const Values& pinned) {
  const Table scope = root.table("parameters");
  row.merge(definitions_of(scope));
  Resolver resolver(scope, row, pinned);
  Values values;
  for (const std::string& name : names) {
    if (!row.contains(name)) {
      root.fail("variant", fmt::format("some lack '{}', and [parameters] has no default", name));
    }
    values[name] = resolver.resolve(name);
  }
  return values;
}

}  // namespace

Values resolve_variables(const Table& definitions, Values pinned) {
  return Resolver(definitions, definitions_of(definitions), std::move(pinned)).resolve_all();
}

std::vector<std::string> parameter_names(const Table& root) {
  std::set<std::string> names = varied_names(root);
  for (const std::string& name : root.table("parameters").keys()) names.insert(name);
  return {names.begin(), names.end()};
}

std::vector<Values> list_variants(const Table& root, const Values& overrides) {
  const Table scope = root.table("parameters");
  std::vector<Definitions> rows = combinations(root);
  std::set<std::string> shown = varied_names(root);
  Values pinned;
  for (const auto& [name, given] : overrides) {
    if (!shown.contains(name) && !scope.has(name)) continue;
    // A sweep may mix words with numbers, so a value that some row has is always welcome.
    std::vector<Definitions> matching;
    for (const Definitions& row : rows) {
      if (resolve_row(root, row, {name}, {}).at(name) == given) matching.push_back(row);
    }
    const Value usual = resolve_row(root, rows[0], {name}, {}).at(name);
    pinned[name] = matching.empty() ? checked_override(root, name, given, usual) : given;
    if (!matching.empty() && !root.table("sweep").has(name)) rows = std::move(matching);
    shown.insert(name);
  }
  std::vector<Values> variants;
  for (const Definitions& row : rows) {
    Values variant = resolve_row(root, row, shown, pinned);
    if (std::find(variants.begin(), variants.end(), variant) == variants.end()) {
      variants.push_back(std::move(variant));
    }
  }
  return variants;
}

Values resolve_parameters(const Table& root, const Values& variant) {
  return resolve_variables(root.table("parameters"), variant);
}

}  // namespace physbench
