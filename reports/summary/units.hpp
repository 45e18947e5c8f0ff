// Numbers as people read them: three significant digits and a fitting unit.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "reports/record/results.hpp"

namespace physbench {

/// "0.0123", "1.8", "271", "10,000", "1.2e-07".
std::string format_number(double value, int digits = 3);

/// `unit` is a MetricInfo's: "271 mm", "52.1 µs", "70%" for a share, "3.2 MB" for "B".
std::string format_quantity(double value, std::string_view unit, int digits = 3);

/// The fewest digits, from 3 up, at which the two read differently.
int digits_to_tell_apart(double a, double b, std::string_view unit);

std::string format_seconds(double seconds);
std::string format_bytes(double bytes);
/// "436 M".
std::string format_count(double count, int digits = 3);
/// With as many digits as it takes to agree with the change between them, as format_change has it.
std::pair<std::string, std::string> format_counts(double from, double to);
/// "1.25×".
std::string format_ratio(double ratio);
/// The interval's longer arm as a share of its value: "±1.2%".
std::string format_margin(const Interval& interval);
/// A ratio as a change: "+2.1%".
std::string format_change(double ratio);

/// "1 row", "3 rows".
std::string count_of(std::size_t count, std::string_view noun);
/// "a", "a and b", "a, b and c".
std::string list_of(const std::vector<std::string>& names);

}  // namespace physbench
