// `count`, `columns`, `rows`, `let` and `when`.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "table.hpp"

namespace physbench {

/// The tables under one key, such as "body", and all that they expand to.
class Generators {
 public:
  /// Fails at once if they would make more than `limit`. Unless `known` is empty, also checks the
  /// keys of every table, even one that `when` leaves out.
  Generators(const Table& parent, std::string_view key, int limit,
             const std::vector<std::string>& known = {});

  /// `index` is the item's `i`, or −1 if its table is no generator; `remaining` counts the items
  /// that its table may still make. The generator's own keys are hidden from the item.
  void each(const std::function<void(const Table& item, int index, int remaining)>& visit) const;
  std::vector<Table> all() const;
  /// The number of items, with those that `when` leaves out.
  int size() const { return static_cast<int>(size_); }
  /// Each table, with the number of its items.
  std::vector<std::pair<Table, int>> sizes() const;

 private:
  struct Grid {
    Table table;
    int count = -1;
    int columns = 0;
  };
  std::vector<Grid> grids_;
  std::int64_t size_ = 0;
};

/// The tables under `key` whose `when` holds. They keep `count` and its kin for their own use.
std::vector<Table> chosen_tables(const Table& parent, std::string_view key);

}  // namespace physbench
