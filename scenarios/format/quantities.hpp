// Numbers in SI units, within what a 32-bit engine can take.
#pragma once

#include <string_view>

#include "scenarios/model/scene.hpp"

namespace physbench {

/// Returns `value`, which was read from `key`, or fails if it is outside the range.
double within(const Table& table, std::string_view key, double value, double lowest,
              double highest);
/// The same for limits::kMagnitude.
double bounded(const Table& table, std::string_view key, double value);

/// Each gives the fallback, which is in SI units already, if the key is missing.
Vec2 read_vector(const Table& table, std::string_view key, const Units& units, Vec2 fallback = {});
double read_angle(const Table& table, std::string_view key, const Units& units,
                  double fallback = 0);
double read_non_negative(const Table& table, std::string_view key, double fallback);

/// Fails if the table has both keys.
void forbid_both(const Table& table, std::string_view first, std::string_view second);

}  // namespace physbench
