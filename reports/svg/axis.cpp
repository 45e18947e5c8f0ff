#include "axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reports/summary/units.hpp"

namespace physbench::html {
namespace {

// Keeps ranges and their logarithms finite, whatever a file of results holds.
constexpr double kLargest = 1e100;
constexpr double kSmallest = 1e-100;

struct DisplayUnit {
  double size = 1;
  std::string symbol;
};

DisplayUnit display_unit(const std::string& unit, double largest) {
  if (unit == "share") return {0.01, "%"};
  if ((unit != "m" && unit != "s" && unit != "m/s") || largest >= 1) return {1, unit};
  return largest >= 1e-3 ? DisplayUnit{1e-3, "m" + unit} : DisplayUnit{1e-6, "µ" + unit};
}

double round_step(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= least * (1 - 1e-9)) return factor * decade;
  }
  return 10 * decade;
}

}  // namespace

Axis::Axis(const AxisSpec& spec, const std::vector<double>& values, int ticks) {
  if (!values.empty()) {
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    low_ = std::clamp(*least, -kLargest, kLargest);
    high_ = std::clamp(*most, -kLargest, kLargest);
  }
  log_ = spec.log && low_ > kSmallest;
  if (log_) {
    lay_out_log(spec, ticks);
  } else {
    lay_out_linear(spec, ticks);
  }
}

void Axis::lay_out_log(const AxisSpec& spec, int ticks) {
  const double margin = std::max(std::pow(high_ / low_, 0.05), high_ / low_ < 3 ? 1.8 : 1.1);
  low_ /= margin;
  high_ *= margin;
  const double decades = std::log10(high_ / low_);
  const int every = static_cast<int>(std::ceil(decades / (ticks + 1)));
  for (auto power = static_cast<int>(std::floor(std::log10(low_))); std::pow(10, power) <= high_;
       ++power) {
    for (const int factor : {1, 2, 5}) {
      const double value = factor * std::pow(10, power);
      const bool labeled = factor == 1 ? power % every == 0 : 3 * decades <= ticks + 1.5;
      if (value < low_ || value > high_ || (!labeled && decades > 4)) continue;
      ticks_.push_back({value, labeled ? format_quantity(value, spec.unit) : ""});
    }
  }
  title_ = spec.label + ", log scale";
}

void Axis::lay_out_linear(const AxisSpec& spec, int ticks) {
  if (spec.from_zero) {
    low_ = std::min(low_, 0.0);
    high_ = std::max(high_, 0.0);
  }
  const double size = std::max(std::abs(low_), std::abs(high_));
  if (size < kSmallest) {
    low_ = 0;
    high_ = spec.unit == "m" ? 1e-3 : 1;
  } else if (high_ - low_ < 1e-4 * size) {
    low_ -= 1e-4 * size;
    high_ += 1e-4 * size;
  }
  const double step = round_step((high_ - low_) / ticks);
  const double first = std::floor(low_ / step + 1e-9);
  low_ = first * step;
  if (!spec.tight) high_ = std::ceil(high_ / step - 1e-9) * step;

  const DisplayUnit unit = display_unit(spec.unit, std::max(-low_, high_));
  for (int i = 0; (first + i) * step <= high_ + 1e-6 * step; ++i) {
    const double value = (first + i) * step;
    const double shown = value / unit.size;
    const bool whole = step / unit.size >= 1 && std::abs(shown) < 1e7;
    ticks_.push_back({value, whole ? format_number(shown, 4) : fmt::format("{:.6g}", shown + 0.0)});
  }
  title_ = unit.symbol.empty() ? spec.label : fmt::format("{} ({})", spec.label, unit.symbol);
}

double Axis::share(double value) const {
  const double inside = std::clamp(value, low_, high_);
  return log_ ? std::log(inside / low_) / std::log(high_ / low_) : (inside - low_) / (high_ - low_);
}

}  // namespace physbench::html
