#include "chart.hpp"

#include <algorithm>
#include <cmath>

#include "scenarios/geometry/vec2.hpp"

namespace physbench::html {
namespace {

constexpr double kWidth = 380;
constexpr double kBelow = 38;  // For the x axis's ticks and title.

/// In a picture, where y points down.
struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  double x(double share) const { return left + share * (right - left); }
  double y(double share) const { return bottom - share * (bottom - top); }
  bool touches(const Box& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }
};

Markup x_axis(const Axis& axis, const Box& area) {
  Markup lines, labels;
  for (const Tick& tick : axis.ticks()) {
    const double x = area.x(axis.share(tick.value));
    lines.add("M{:.1f} {:.0f}V{:.0f}", x, area.top, area.bottom);
    if (tick.text.empty()) continue;
    labels.add(R"(<text x="{:.0f}" y="{:.0f}">{}</text>)",
               std::min(x, kWidth - text_width(tick.text) / 2), area.bottom + 15, tick.text);
  }
  return markup(R"(<path class="grid" d="{}"/><path class="axis" d="M{:.0f} {:.0f}H{:.0f}"/>)"
                R"(<g text-anchor="middle">{}<text x="{:.0f}" y="{:.0f}">{}</text></g>)",
                lines, area.left, area.bottom, area.right, labels, area.x(0.5), area.bottom + 32,
                fitted(axis.title(), 2 * std::min(area.x(0.5), kWidth - area.x(0.5))));
}

Markup y_axis(const Axis& axis, const Box& area) {
  Markup lines, labels;
  for (const Tick& tick : axis.ticks()) {
    const double y = area.y(axis.share(tick.value));
    lines.add("M{:.0f} {:.1f}H{:.0f}", area.left, y, area.right);
    if (tick.text.empty()) continue;
    labels.add(R"(<text x="{:.0f}" y="{:.0f}">{}</text>)", area.left - 7, y + 4, tick.text);
  }
  return markup(R"(<path class="grid" d="{}"/><g text-anchor="end">{}</g><text y="11">{}</text>)",
                lines, labels, fitted(axis.title(), kWidth));
}

/// Leaves out the points that lie within a third of a pixel of the line without them
/// (Ramer, Douglas and Peucker), and writes the rest as short relative moves.
Markup polyline(const std::vector<Vec2>& points) {
  std::vector<bool> kept(points.size());
  kept.back() = true;
  std::vector<std::pair<std::size_t, std::size_t>> spans = {{0, points.size() - 1}};
  while (!spans.empty()) {
    const auto [first, last] = spans.back();
    spans.pop_back();
    const Vec2 chord = points[last] - points[first];
    std::size_t farthest = first;
    double most = length(chord) / 3;
    for (std::size_t i = first + 1; i < last; ++i) {
      const double offset = std::abs(cross(chord, points[i] - points[first]));
      if (offset <= most) continue;
      most = offset;
      farthest = i;
    }
    if (farthest == first) continue;
    kept[farthest] = true;
    spans.insert(spans.end(), {{first, farthest}, {farthest, last}});
  }
  const auto halves = [](Vec2 point) {
    return Vec2{std::round(2 * point.x), std::round(2 * point.y)};
  };
  Vec2 pen = halves(points[0]);
  Markup path = markup("M{} {}l", pen.x / 2, pen.y / 2);
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (!kept[i]) continue;
    const Vec2 move = halves(points[i]) - pen;
    path.add("{} {} ", move.x / 2, move.y / 2);
    pen += move;
  }
  return markup(R"(<path class="line" d="{}"/>)", path);
}

class ChartPainter {
 public:
  explicit ChartPainter(const Chart& chart)
      : chart_(chart), x_(chart.x, values(true), 5), y_(chart.y, values(false), 4) {
    double widest = 0;
    for (const Tick& tick : y_.ticks()) widest = std::max(widest, text_width(tick.text));
    const double height = chart.kind == ChartKind::Run ? 200 : 260;
    area_ = {std::round(std::max(widest + 10, 34.0)), 26, kWidth - 12, height - kBelow};
  }

  Drawing drawing() {
    Drawing made{.width = kWidth, .height = area_.bottom + kBelow};
    made.body += y_axis(y_, area_);
    made.body += x_axis(x_, area_);
    for (const Curve& curve : chart_.curves) made.body += draw(curve);
    for (const Guide& guide : chart_.guides) made.body += draw(guide);
    bool all_named = chart_.kind == ChartKind::Scatter;
    std::vector<const Curve*> unnamed;
    for (const Curve& curve : chart_.curves) {
      const Markup callout = callout_of(curve);
      made.body += callout;
      if (callout.empty() && chart_.kind == ChartKind::Scatter) unnamed.push_back(&curve);
    }
    for (const Curve* curve : unnamed) {
      const Markup name = name_beside(*curve);
      all_named = all_named && !name.empty();
      made.body += name;
    }
    for (const Curve& curve : chart_.curves) {
      if (!all_named) made.legend.push_back(curve.look);
    }
    if (chart_.kind == ChartKind::Run) {
      const std::vector<double> steps = values(true);
      made.attributes.add(R"( data-steps="{} {} {}")", area_.left, area_.right,
                          std::max(1.0, *std::max_element(steps.begin(), steps.end())));
      made.body.add(R"(<path class="cursor" d="M0 {}V{}"/>)", area_.top - 4, area_.bottom);
    }
    return made;
  }

 private:
  std::vector<double> values(bool along_x) const {
    std::vector<double> all;
    const auto capped = [&](double y) { return std::min(y, chart_.y_ceiling.value_or(y)); };
    for (const Curve& curve : chart_.curves) {
      for (const ChartPoint& point : curve.points) {
        all.push_back(along_x ? point.x : capped(point.y));
        if (!along_x && point.spread) all.push_back(capped(point.spread->high));
      }
    }
    for (const Guide& guide : chart_.guides) {
      if (guide.upright == along_x) all.push_back(guide.value);
    }
    return all;
  }

  Vec2 place(double x, double y) const { return {area_.x(x_.share(x)), area_.y(y_.share(y))}; }

  Markup draw(const Curve& curve) {
    const auto count = static_cast<double>(chart_.curves.size());
    const double from_middle = static_cast<double>(&curve - chart_.curves.data()) - (count - 1) / 2;
    const Vec2 nudge{chart_.nudged ? from_middle * std::min(3.0, 14 / count) : 0, 0};
    std::vector<Vec2> places, line;
    for (const ChartPoint& point : curve.points) {
      places.push_back(place(point.x, point.y) + nudge);
      if (point.on_line) line.push_back(places.back());
    }
    Markup group =
        markup(R"(<g class="{}" data-engine="{}">)", curve.look.classes(), curve.look.label);
    if (line.size() > 1) group += polyline(line);
    for (std::size_t i = 0; i < places.size() && chart_.kind != ChartKind::Run; ++i) {
      const ChartPoint& point = curve.points[i];
      if (point.spread) {
        group.add(R"(<path class="whisker" d="M{:.1f} {:.1f}V{:.1f}"/>)", places[i].x,
                  place(point.x, point.spread->low).y, place(point.x, point.spread->high).y);
      }
      group.add("<g><title>{}: {}</title>{}</g>", curve.look.label, point.tip,
                marker(curve.look, places[i], point.hollow));
      taken_.push_back({places[i].x - 5, places[i].y - 5, places[i].x + 5, places[i].y + 5});
    }
    return group.add("</g>");
  }

  Markup draw(const Guide& guide) {
    const Vec2 at = place(guide.value, guide.value);
    const double width = text_width(guide.label);
    Markup line;
    Vec2 label;
    if (guide.upright) {
      line.add("M{:.1f} {}V{}", at.x, area_.top, area_.bottom);
      label = {at.x + width + 4 < kWidth ? at.x + 4 : at.x - width - 4, area_.top + 11};
    } else {
      line.add("M{} {:.1f}H{}", area_.left, at.y, area_.right);
      label = {chart_.kind == ChartKind::Run ? area_.right - width : area_.left + 4, at.y - 4};
    }
    taken_.push_back({label.x, label.y - 10, label.x + width, label.y + 2});
    return markup(
        R"(<path class="guide" d="{}"/><text class="halo" x="{:.0f}" y="{:.0f}">{}</text>)", line,
        label.x, label.y, guide.label);
  }

  /// Drawn whether or not there is room.
  Markup callout_of(const Curve& curve) {
    for (const ChartPoint& point : curve.points) {
      if (point.callout.empty()) continue;
      const std::string text = fitted(point.callout, kWidth / 2);
      const Vec2 at = place(point.x, point.y);
      const double width = 1.2 * text_width(text);
      const double left = at.x + 12 + width < kWidth ? at.x + 12 : at.x - 12 - width;
      taken_.push_back({left, at.y - 8, left + width, at.y + 8});
      return markup(R"(<circle class="interval" fill="none" cx="{:.1f}" cy="{:.1f}" r="8"/>)"
                    R"(<text class="heading halo" x="{:.0f}" y="{:.0f}">{}</text>)",
                    at.x, at.y, left, at.y + 4, text);
    }
    return {};
  }

  /// In the first free place around one of its markers; empty if there is none.
  Markup name_beside(const Curve& curve) {
    const std::string name = fitted(curve.look.label, 130);
    const double width = text_width(name);
    for (const ChartPoint& point : curve.points) {
      for (const Vec2 offset : {Vec2{8, 0}, {-8, 0}, {6, -11}, {6, 11}, {-6, -11}, {-6, 11}}) {
        if (curve.points.size() > 1 && offset.x > 0 && offset.y == 0)
          continue;  // The line goes there.
        const Vec2 at = place(point.x, point.y) + offset;
        const double left = offset.x > 0 ? at.x : at.x - width;
        const Box box{left, at.y - 5.5, left + width, at.y + 5.5};
        const bool free = std::none_of(taken_.begin(), taken_.end(),
                                       [&](const Box& other) { return box.touches(other); });
        if (!free || box.left < area_.left || box.right > kWidth || box.bottom > area_.bottom)
          continue;
        taken_.push_back(box);
        return markup(
            R"(<text class="strong halo" x="{:.0f}" y="{:.0f}" text-anchor="{}">{}</text>)", at.x,
            at.y + 4, offset.x > 0 ? "start" : "end", name);
      }
    }
    return {};
  }

  const Chart& chart_;
  Axis x_;
  Axis y_;
  Box area_;
  std::vector<Box> taken_;
};

}  // namespace

Drawing draw_chart(const Chart& chart) { return ChartPainter(chart).drawing(); }

Drawing draw_bars(const std::vector<Bar>& bars, const AxisSpec& spec) {
  constexpr double kWidestName = 125;
  std::vector<double> values;
  double names = 0;
  double texts = 0;
  for (const Bar& bar : bars) {
    values.insert(values.end(), {bar.value.value, bar.value.high});
    names = std::max(names, std::min(text_width(bar.look.label), kWidestName));
    texts = std::max(texts, text_width(bar.text));
  }
  const Axis axis(spec, values, 3);
  const auto count = static_cast<double>(bars.size());
  const double pitch = std::clamp(216 / count, 19.0, 36.0);
  const Box area{std::round(names + 8), 6, std::round(kWidth - texts - 4), 6 + pitch * count};

  Drawing made{.width = kWidth, .height = area.bottom + kBelow, .body = x_axis(axis, area)};
  double y = area.top + pitch / 2;
  for (const Bar& bar : bars) {
    const auto x = [&](double value) { return area.x(axis.share(value)); };
    const double thickness = std::round(pitch * 0.55);
    Markup shape = marker(bar.look, {x(bar.value.value), y}, bar.failing);
    if (!axis.is_log()) {
      shape = markup(R"(<rect class="{}" x="{}" y="{:.1f}" width="{:.1f}" height="{}"/>)",
                     bar.failing ? "mark hollow" : "mark", area.left, y - thickness / 2,
                     x(bar.value.value) - area.left, thickness);
    }
    made.body.add(
        R"(<g class="{0}">{1}</g><path class="interval" d="M{2:.1f} {4:.1f}v6m0-3H{3:.1f}m0-3v6"/>)"
        R"(<g text-anchor="end"><text class="strong" x="{5}" y="{6:.0f}">{7}</text>)"
        R"(<text x="{8}" y="{6:.0f}">{9}</text></g>)",
        bar.look.classes(), shape, x(bar.value.low), x(bar.value.high), y - 3, area.left - 8, y + 4,
        fitted(bar.look.label, kWidestName), kWidth, bar.text);
    y += pitch;
  }
  return made;
}

}  // namespace physbench::html
