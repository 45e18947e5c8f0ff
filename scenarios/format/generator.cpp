#include "generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "parameters.hpp"
#include "scenarios/support/limits.hpp"
#include "table_source.hpp"

namespace physbench {
namespace {

constexpr std::array<std::string_view, 5> kGeneratorKeys = {"when", "let", "count", "columns",
                                                            "rows"};

Table with_lets(const Table& table) {
  return table.has("let") ? table.with(resolve_variables(table.table("let"))) : table;
}

}  // namespace

Generators::Generators(const Table& parent, std::string_view key, int limit,
                       const std::vector<std::string>& known) {
  std::vector<std::string> allowed = known;
  allowed.insert(allowed.end(), kGeneratorKeys.begin(), kGeneratorKeys.end());
  for (const Table& table : parent.tables(key)) {
    if (!known.empty()) table.allow_only(allowed);
    std::int64_t count = table.integer("count", 0, limit, -1);
    const int columns = table.integer("columns", 1, limit, 0);
    if (table.has("rows")) {
      if (count >= 0) table.fail("rows", "give either count or rows, not both");
      if (columns == 0) table.fail("rows", "needs columns too");
      count = std::int64_t{columns} * table.integer("rows", 0, limit);
    } else if (columns > 0 && count < 0) {
      table.fail("columns", "needs count or rows too");
    }
    size_ += count < 0 ? 1 : count;
    if (size_ > limit) {
      table.fail(table.has("count") ? "count" : key,
                 fmt::format("the [[{}]] tables make more than the limit of {}", key, limit));
    }
    grids_.push_back({table, static_cast<int>(count), columns});
  }
}

void Generators::each(const std::function<void(const Table&, int, int)>& visit) const {
  const auto offer = [&](const Table& table, int index, int remaining) {
    const Table item = with_lets(table);
    if (item.boolean("when", true)) visit(hiding(item, kGeneratorKeys), index, remaining);
  };
  for (const Grid& grid : grids_) {
    if (grid.count < 0) offer(grid.table, -1, 0);
    for (int i = 0; i < grid.count; ++i) {
      const int row = grid.columns > 0 ? i / grid.columns : 0;
      const Values indices = {{"i", static_cast<double>(i)},
                              {"row", static_cast<double>(row)},
                              {"col", static_cast<double>(i - row * grid.columns)}};
      offer(grid.table.with(indices), i, grid.count - 1 - i);
    }
  }
}

std::vector<std::pair<Table, int>> Generators::sizes() const {
  std::vector<std::pair<Table, int>> sizes;
  for (const Grid& grid : grids_) sizes.emplace_back(grid.table, grid.count < 0 ? 1 : grid.count);
  return sizes;
}

std::vector<Table> Generators::all() const {
  std::vector<Table> items;
  each([&](const Table& item, int, int) { items.push_back(item); });
  return items;
}

std::vector<Table> chosen_tables(const Table& parent, std::string_view key) {
  const std::vector<Table> tables = parent.tables(key);
  if (tables.size() > limits::kExpectations) {
    parent.fail(key, fmt::format("over the limit of {} tables", limits::kExpectations));
  }
  std::vector<Table> chosen;
  for (const Table& table : tables) {
    const Table item = with_lets(table);
    if (item.boolean("when", true)) {
      chosen.push_back(hiding(item, std::span(kGeneratorKeys).first(2)));
    }
  }
  return chosen;
}

}  // namespace physbench
