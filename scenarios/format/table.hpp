// Part of a scene file, as its reader sees it.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "physbench/world.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/value.hpp"

namespace physbench {

/// Takes the values of the variables named to Table::formula, in that order.
using Formula = std::function<double(std::span<const double>)>;

/// A table of keys that knows its file, its lines and the scene's parameters, and is cheap to copy.
/// Wherever a number or a boolean is wanted, a string is a formula over the parameters. A getter
/// throws InputError, with file, line, key and cause, if the key is of the wrong type, is not
/// finite, or is missing and has no fallback. Numbers come as written: see Units.
class Table {
 public:
  Table();  ///< Empty.

  bool has(std::string_view key) const;
  std::vector<std::string> keys() const;

  double number(std::string_view key) const;
  double number(std::string_view key, double fallback) const;
  double positive(std::string_view key) const;
  double positive(std::string_view key, double fallback) const;
  double non_negative(std::string_view key, double fallback) const;
  int integer(std::string_view key, int lowest, int highest) const;
  int integer(std::string_view key, int lowest, int highest, int fallback) const;
  bool boolean(std::string_view key, bool fallback) const;
  /// "{name}" inside a text stands for that parameter or variable.
  std::string text(std::string_view key) const;
  std::string text(std::string_view key, std::string_view fallback) const;
  /// The index of the key's text among `choices`, in any letter case.
  std::size_t choice(std::string_view key, const std::vector<std::string>& choices) const;
  std::size_t choice(std::string_view key, const std::vector<std::string>& choices,
                     std::size_t fallback) const;
  Vec2 vec2(std::string_view key) const;
  Vec2 vec2(std::string_view key, Vec2 fallback) const;
  std::vector<double> numbers(std::string_view key) const;
  std::vector<Vec2> points(std::string_view key) const;
  /// One text or a list of them; empty if missing.
  std::vector<std::string> texts(std::string_view key) const;
  Table table(std::string_view key) const;                ///< Empty if missing.
  std::vector<Table> tables(std::string_view key) const;  ///< Empty if missing.

  /// A formula compiled once for many evaluations, over the parameters and `variables`.
  Formula formula(std::string_view key, const std::vector<std::string>& variables) const;
  /// The same for each entry of a list. Both also take plain numbers.
  std::vector<Formula> formulas(std::string_view key,
                                const std::vector<std::string>& variables) const;
  /// Whether any formula under the key, however deep, uses one of the variables.
  bool uses(std::string_view key, const std::vector<std::string>& variables) const;
  /// This table with further variables in scope, such as a generator's index.
  Table with(const Values& variables) const;

  /// Fails on any other key, suggesting the nearest.
  void allow_only(const std::vector<std::string>& known) const;
  /// The key's place, or the table's own if it lacks the key.
  Place place(std::string_view key = {}) const;
  [[noreturn]] void fail(std::string_view key, std::string_view cause) const;

  struct Source;  ///< Defined by the loader.
  explicit Table(std::shared_ptr<const Source> source);
  const Source& source() const { return *source_; }

 private:
  std::shared_ptr<const Source> source_;
};

}  // namespace physbench
