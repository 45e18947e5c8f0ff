// Round limits and ticks for the values on one axis.
#pragma once

#include <string>
#include <vector>

namespace physbench::html {

struct AxisSpec {
  std::string label;
  std::string unit;  ///< As in MetricInfo.
  bool log = false;  ///< Ignored unless every value is above 0.
  bool from_zero = true;
  bool tight = false;  ///< Ends at the largest value, and not at the next tick.
};

struct Tick {
  double value = 0;
  std::string text;  ///< Empty for a minor tick.
};

class Axis {
 public:
  /// Aims at `ticks` labels.
  Axis(const AxisSpec& spec, const std::vector<double>& values, int ticks);

  /// From 0 at the low end to 1 at the high end. Values beyond stop there.
  double share(double value) const;
  bool is_log() const { return log_; }
  const std::vector<Tick>& ticks() const { return ticks_; }
  /// With the unit, unless the ticks carry their own: "overlap (mm)".
  const std::string& title() const { return title_; }

 private:
  void lay_out_log(const AxisSpec& spec, int ticks);
  void lay_out_linear(const AxisSpec& spec, int ticks);

  bool log_ = false;
  double low_ = 0;
  double high_ = 1;
  std::vector<Tick> ticks_;
  std::string title_;
};

}  // namespace physbench::html
