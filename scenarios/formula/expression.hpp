// The formulas of scene files.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "scenarios/support/value.hpp"

namespace physbench {

/// Holds the cause alone; the caller knows the place.
class FormulaError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The value of a variable. It must not evaluate another formula, and may throw.
using Lookup = std::function<const Value&(const std::string& name)>;

/// The variables that a formula uses.
std::vector<std::string> variables_of(const std::string& formula);

/// A finite number, or a text that the formula chose. `seed` decides what random() gives. Each
/// thread compiles a formula once.
Value evaluate(const std::string& formula, const Lookup& lookup, std::uint64_t seed);

/// Whether a formula can use this name for a variable.
bool is_variable_name(std::string_view name);

}  // namespace physbench
