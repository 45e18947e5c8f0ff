// Charts, without any knowledge of what they plot.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "axis.hpp"
#include "drawing.hpp"

namespace physbench::html {

struct ChartPoint {
  double x = 0;
  double y = 0;
  std::optional<Interval> spread;  ///< Of y.
  bool hollow = false;
  std::string tip;
  bool on_line = true;
  std::string callout;  ///< Rings the point and names it, in place of its curve.
};

struct Curve {
  Look look;
  std::vector<ChartPoint> points;
};

/// A limit or a budget.
struct Guide {
  bool upright = false;  ///< Marks an x, not a y.
  double value = 0;
  std::string label;
};

enum class ChartKind {
  Scatter,  ///< Markers with their engines' names.
  Sweep,    ///< Markers joined by lines.
  Run,      ///< Lines over the steps, and the replay's cursor.
};

struct Chart {
  ChartKind kind = ChartKind::Sweep;
  AxisSpec x;
  AxisSpec y;
  std::vector<Curve> curves;
  std::vector<Guide> guides;
  bool nudged = false;  ///< Shifts each curve a little along x, so that equal ones all show.
  std::optional<double> y_ceiling;  ///< Values above it are drawn at the top of the axis.
};

Drawing draw_chart(const Chart& chart);

struct Bar {
  Look look;
  Interval value;
  bool failing = false;
  std::string text;  ///< Stands to its right.
};

/// Markers instead of bars if the axis is logarithmic, as it then has no zero to start from.
Drawing draw_bars(const std::vector<Bar>& bars, const AxisSpec& axis);

}  // namespace physbench::html
