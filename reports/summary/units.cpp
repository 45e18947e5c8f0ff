#include "units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>

#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

struct Scale {
  double size;
  std::string_view symbol;
};

double rounded(double value, int digits) {
  const std::string text = fmt::format("{:.{}g}", value, digits);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

// Takes the largest scale that leaves at least 1, judged after rounding: 999.96 µs is "1 ms".
std::string scaled(double value, std::initializer_list<Scale> largest_first, int digits) {
  const double size = std::abs(rounded(value, digits));
  const Scale* scale = largest_first.begin();
  while (scale + 1 != largest_first.end() && size < scale->size) ++scale;
  const std::string number = format_number(value / scale->size, digits);
  return scale->symbol.empty() ? number : fmt::format("{} {}", number, scale->symbol);
}

}  // namespace

std::string format_number(double value, int digits) {
  if (value == 0) return "0";
  const double size = std::abs(rounded(value, digits));
  if (!(size >= std::pow(10, digits) && size < 1e12)) {
    return fmt::format("{:.{}g}", value, digits);
  }
  std::string text = fmt::format("{:.0f}", std::abs(value));
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return value < 0 ? "-" + text : text;
}

std::string format_quantity(double value, std::string_view unit, int digits) {
  if (unit == "share") return format_number(100 * value, digits) + "%";
  if (unit.empty()) return format_number(value, digits);
  if (value == 0 || !std::isfinite(value)) return scaled(value, {{1, unit}}, digits);
  if (unit == "s")
    return scaled(value, {{1, "s"}, {1e-3, "ms"}, {1e-6, "µs"}, {1e-9, "ns"}}, digits);
  if (unit == "m") return scaled(value, {{1, "m"}, {1e-3, "mm"}, {1e-6, "µm"}}, digits);
  if (unit == "m/s") return scaled(value, {{1, "m/s"}, {1e-3, "mm/s"}, {1e-6, "µm/s"}}, digits);
  if (unit == "B") return scaled(value, {{1e9, "GB"}, {1e6, "MB"}, {1e3, "kB"}, {1, "B"}}, digits);
  return scaled(value, {{1, unit}}, digits);
}

int digits_to_tell_apart(double a, double b, std::string_view unit) {
  constexpr int kUsual = 3;
  constexpr int kMost = 17;
  for (int digits = kUsual; digits <= kMost; ++digits) {
    if (format_quantity(a, unit, digits) != format_quantity(b, unit, digits)) return digits;
  }
  return kUsual;
}

std::string format_seconds(double seconds) { return format_quantity(seconds, "s"); }
std::string format_bytes(double bytes) { return format_quantity(bytes, "B"); }

std::string format_count(double count, int digits) {
  return scaled(count, {{1e9, "G"}, {1e6, "M"}, {1e3, "k"}, {1, ""}}, digits);
}

std::pair<std::string, std::string> format_counts(double from, double to) {
  const int digits = std::abs(to / from - 1) < 0.1 ? 5 : 4;
  return {format_count(from, digits), format_count(to, digits)};
}

std::string format_ratio(double ratio) {
  return (ratio >= 0.1 && ratio < 10 ? fmt::format("{:.2f}", ratio) : format_number(ratio, 2)) +
         "×";
}

std::string format_margin(const Interval& interval) {
  if (!(interval.value > 0)) return "";
  const double arm = std::max(interval.high - interval.value, interval.value - interval.low);
  const double percent = 100 * arm / interval.value;
  return fmt::format("±{}%",
                     percent < 9.95 ? fmt::format("{:.1f}", percent) : format_number(percent, 2));
}

std::string format_change(double ratio) {
  const double percent = 100 * (ratio - 1);
  return fmt::format("{:+.{}f}%", percent, std::abs(percent) < 10 ? 2 : 0);
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", format_number(static_cast<double>(count)), noun,
                     count == 1 ? "" : "s");
}

std::string list_of(const std::vector<std::string>& names) {
  if (names.size() < 2) return join(names, "");
  return join({names.begin(), names.end() - 1}, ", ") + " and " + names.back();
}

}  // namespace physbench
