#include "quantities.hpp"

#include <fmt/core.h>

#include "scenarios/support/limits.hpp"

namespace physbench {

double within(const Table& table, std::string_view key, double value, double lowest,
              double highest) {
  if (value >= lowest && value <= highest) return value;
  table.fail(key, fmt::format("{:g} is outside the limits of {:g} to {:g}, in SI units", value,
                              lowest, highest));
}

double bounded(const Table& table, std::string_view key, double value) {
  return within(table, key, value, -limits::kMagnitude, limits::kMagnitude) + 0.0;  // Never −0.
}

Vec2 read_vector(const Table& table, std::string_view key, const Units& units, Vec2 fallback) {
  if (!table.has(key)) return fallback;
  const Vec2 value = units.vector(table.vec2(key));
  return {bounded(table, key, value.x), bounded(table, key, value.y)};
}

double read_angle(const Table& table, std::string_view key, const Units& units, double fallback) {
  return table.has(key) ? bounded(table, key, units.angle(table.number(key))) : fallback;
}

double read_non_negative(const Table& table, std::string_view key, double fallback) {
  return within(table, key, table.non_negative(key, fallback), 0, limits::kMagnitude);
}

void forbid_both(const Table& table, std::string_view first, std::string_view second) {
  if (table.has(first) && table.has(second)) {
    table.fail(second, fmt::format("give either {} or {}, not both", first, second));
  }
}

}  // namespace physbench
