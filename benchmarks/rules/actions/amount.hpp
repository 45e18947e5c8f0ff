// An action's numbers, which may be formulas of time and of the body that it acts on.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "benchmarks/rules/order_book.hpp"

namespace physbench {

/// The values of the formulas' variables, in the file's units.
using Variables = std::vector<double>;

/// Of an action that has fired `fired` times before.
Variables clock_variables(const Scene& scene, const Moment& moment, int fired);
/// Those and the body's. `index` is its place among the bodies that the action selects.
Variables body_variables(const Scene& scene, const Moment& moment, const OrderBook& orders,
                         int fired, BodyId id, int index);
/// The clock's variables by name, for Table::with.
Values named_clock_variables(const Variables& variables);

/// One key: a number or a pair of them, as written. It may be absent.
class Amount {
 public:
  enum class Form { Number, Pair };
  Amount(const Table& table, std::string_view key, Form form);

  explicit operator bool() const { return !formulas_.empty(); }
  /// Throws InputError if the key is absent.
  const Amount& required() const;

  /// Both take body_variables, and throw InputError if the result is not finite.
  double number(const Variables& variables) const { return part(0, variables); }
  Vec2 pair(const Variables& variables) const { return {part(0, variables), part(1, variables)}; }

 private:
  double part(std::size_t index, const Variables& variables) const;

  Place place_;
  std::vector<Formula> formulas_;
};

}  // namespace physbench
