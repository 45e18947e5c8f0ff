#include "plots.hpp"

#include <algorithm>
#include <cmath>

#include "chart.hpp"
#include "reports/summary/grouping.hpp"
#include "reports/summary/studies.hpp"
#include "reports/summary/units.hpp"

namespace physbench::html {
namespace {

const AxisSpec kTimeAxis{.label = "time a step", .unit = "s", .log = true};

Drawing titled(Drawing drawing, std::string name, std::string title, std::string note) {
  drawing.name = std::move(name);
  drawing.title = std::move(title);
  drawing.note = std::move(note);
  return drawing;
}

bool is_timed(const Row& row) { return row.timing && row.timing->step_seconds.value > 0; }

/// Whether the values are positive and differ by more than the factor.
bool spans(const std::vector<Curve>& curves, double ChartPoint::*coordinate, double factor) {
  double least = HUGE_VAL;
  double most = 0;
  for (const Curve& curve : curves) {
    for (const ChartPoint& point : curve.points) {
      least = std::min(least, point.*coordinate);
      most = std::max(most, point.*coordinate);
    }
  }
  return least > 0 && most > factor * least;
}

std::string hollow_note(const std::vector<Curve>& curves) {
  for (const Curve& curve : curves) {
    for (const ChartPoint& point : curve.points) {
      if (point.hollow) return " Hollow markers fail the scene.";
    }
  }
  return "";
}

void add_step_times(const Lineup& lineup, const SceneRows& scene, const Contest& contest,
                    std::vector<Drawing>& plots) {
  std::vector<Bar> bars;
  for (const Standing& standing : standings(scene.about, contest)) {
    const Row& row = *standing.row;
    if (!is_timed(row)) continue;
    const Interval time = ranked_time(*row.timing);
    bars.push_back({lineup.look(row), time, fails(row),
                    format_seconds(time.value) + (fails(row) ? ", fails" : "")});
  }
  if (bars.empty()) return;
  const auto [least, most] =
      std::minmax_element(bars.begin(), bars.end(),
                          [](const Bar& a, const Bar& b) { return a.value.value < b.value.value; });
  AxisSpec axis = kTimeAxis;
  axis.log = most->value.value > 40 * least->value.value;
  plots.push_back(
      titled(draw_bars(bars, axis), "step-time", "step time", "Whiskers are 95% intervals."));
}

/// The expectation that tells the engines apart best: above all one that some fail, then one whose
/// values differ, are not 0, and have a single limit.
const Check* telling_check(const Contest& contest) {
  const Check* best = nullptr;
  int best_score = -1;
  for (const Row* row : contest.rows) {
    for (const Check& check : row->checks) {
      if (!check.value || !is_timed(*row)) continue;
      const bool differs =
          std::any_of(contest.rows.begin(), contest.rows.end(), [&](const Row* other) {
            const auto found = other->metrics.find(check.metric);
            return found != other->metrics.end() && found->second != *check.value;
          });
      const int score = (check.passed ? 0 : 8) + (differs ? 4 : 0) + (*check.value != 0 ? 2 : 0) +
                        (check.min ? 0 : 1);
      if (score <= best_score) continue;
      best = &check;
      best_score = score;
    }
  }
  return best;
}

void add_time_against_error(const Lineup& lineup, const Contest& contest,
                            std::vector<Drawing>& plots) {
  const Check* check = telling_check(contest);
  if (check == nullptr) return;
  const MetricInfo metric = metric_info(lineup.results, check->metric);
  Chart chart{ChartKind::Scatter, {metric.label, metric.unit}, kTimeAxis};
  for (const Row* row : contest.rows) {
    const std::optional<double> error = shown_value(*row, check->metric);
    if (!error || !is_timed(*row)) continue;
    const Interval time = ranked_time(*row->timing);
    chart.curves.push_back(
        {lineup.look(*row),
         {{*error, time.value, time, fails(*row),
           format_quantity(*error, metric.unit) + ", " + format_seconds(time.value)}}});
  }
  if (chart.curves.empty()) return;
  chart.x.log = spans(chart.curves, &ChartPoint::x, 15);
  chart.x.from_zero = !check->min;
  chart.y.log = spans(chart.curves, &ChartPoint::y, 15);
  if (check->min) chart.guides.push_back({true, *check->min, check->max ? "" : "least"});
  if (check->max) chart.guides.push_back({true, *check->max, check->min ? "" : "limit"});
  const std::string reading = check->min && check->max
                                  ? "Lower is faster; the dashed lines bound what passes."
                              : check->min ? "Lower right is better."
                                           : "Lower left is better.";
  plots.push_back(titled(draw_chart(chart), "time-against-error", "time against error",
                         reading + hollow_note(chart.curves)));
}

Chart over_the_run(const Lineup& lineup, const std::vector<Take>& takes, float SeriesPoint::*field,
                   const AxisSpec& axis) {
  Chart chart{ChartKind::Run, {.label = "step", .tight = true}, axis};
  for (const Take& take : takes) {
    if (!take.recording || take.recording->series.size() < 2) continue;
    Curve& curve = chart.curves.emplace_back(Curve{lineup.look(*take.row)});
    for (const SeriesPoint& point : take.recording->series) {
      curve.points.push_back({static_cast<double>(point.step), point.*field});
    }
  }
  return chart;
}

/// Single steps' times are noisy, and a line of them is a smear.
void take_medians(Curve& curve) {
  std::erase_if(curve.points, [](const ChartPoint& point) { return point.y <= 0; });
  const auto window = static_cast<std::ptrdiff_t>(curve.points.size() / 100 + 1);
  std::vector<ChartPoint> medians;
  for (auto first = curve.points.begin(); first != curve.points.end();) {
    const auto last = first + std::min(window, curve.points.end() - first);
    const double step = (last - 1)->x;
    const auto middle = first + (last - first) / 2;
    std::nth_element(first, middle, last, [](const auto& a, const auto& b) { return a.y < b.y; });
    medians.push_back({step, middle->y});
    first = last;
  }
  curve.points = std::move(medians);
}

/// Keeps one engine that blows up from flattening all the others.
std::optional<double> ceiling_for(const std::vector<Curve>& curves) {
  std::vector<double> peaks;
  for (const Curve& curve : curves) {
    double peak = 0;
    for (const ChartPoint& point : curve.points) peak = std::max(peak, std::abs(point.y));
    peaks.push_back(peak);
  }
  std::sort(peaks.begin(), peaks.end());
  const double usual = peaks[(peaks.size() - 1) / 2];
  return usual > 0 && peaks.back() > 20 * usual ? std::optional(4 * usual) : std::nullopt;
}

Drawing study_plot(const Lineup& lineup, const Study& study, const std::vector<Series>& family) {
  const bool of_time = study.metric.empty();
  const MetricInfo metric = metric_info(lineup.results, study.metric);
  // A scene gives its parameters no units, so only the customary names have one here.
  const std::map<std::string, std::string> units = {{"speed", "m/s"}, {"dt", "s"}, {"hz", "Hz"}};
  const auto unit = units.find(study.parameter);
  Chart chart{ChartKind::Sweep,
              {study.parameter, unit != units.end() ? unit->second : ""},
              of_time ? kTimeAxis : AxisSpec{metric.label, metric.unit}};
  const bool converges = study.kind == "convergence";
  for (const Series& series : family) {
    Curve curve{lineup.look(*series.rows[0])};
    for (const Row* row : series.rows) {
      const Value& parameter = row->parameters.at(study.parameter);
      const std::optional<double> found = shown_value(*row, study.metric);
      const bool measured = of_time ? is_timed(*row) : found.has_value();
      if (!measured || !std::holds_alternative<double>(parameter)) continue;
      ChartPoint point{.x = std::get<double>(parameter), .hollow = fails(*row)};
      if (of_time) point.spread = ranked_time(*row->timing);
      point.y = of_time ? point.spread->value : converges ? std::abs(*found) : *found;
      point.tip = fmt::format("{} at {}={}", format_quantity(point.y, chart.y.unit),
                              study.parameter, to_text(parameter));
      curve.points.push_back(point);
    }
    std::stable_sort(curve.points.begin(), curve.points.end(),
                     [](const ChartPoint& a, const ChartPoint& b) { return a.x < b.x; });
    if (!curve.points.empty()) chart.curves.push_back(std::move(curve));
  }
  if (chart.curves.empty()) return {};

  const bool scales = study.kind == "scaling";
  chart.x.log = scales || converges || spans(chart.curves, &ChartPoint::x, 15);
  chart.y.log = of_time || converges;
  if (scales) chart.guides.push_back({false, kFrameSeconds, "60 Hz budget"});
  if (metric.unit == "share" && !chart.y.log) chart.guides.push_back({false, 1, ""});
  const std::string fixed = to_text(family[0].fixed);
  std::string title = fmt::format("{} against {}{}", chart.y.label, study.parameter,
                                  fixed.empty() ? "" : ", " + fixed);
  chart.nudged = study.kind == "threshold" && chart.curves.size() > 1;
  const std::string note =
      (chart.nudged ? " Curves are nudged apart sideways." : "") + hollow_note(chart.curves);
  return titled(draw_chart(chart), study.kind + (fixed.empty() ? "" : "-" + fixed),
                std::move(title), note.substr(note.empty() ? 0 : 1));
}

}  // namespace

std::vector<Drawing> contest_plots(const Lineup& lineup, const SceneRows& scene,
                                   const Contest& contest) {
  std::vector<Drawing> plots;
  add_step_times(lineup, scene, contest, plots);
  add_time_against_error(lineup, contest, plots);
  return plots;
}

std::vector<Drawing> run_plots(const Lineup& lineup, const std::vector<Take>& takes) {
  Chart energy = over_the_run(lineup, takes, &SeriesPoint::energy,
                              {.label = "energy", .unit = "J", .from_zero = false});
  if (energy.curves.empty()) return {};
  energy.y_ceiling = ceiling_for(energy.curves);
  const Chart overlap = over_the_run(lineup, takes, &SeriesPoint::overlap, {"worst overlap", "m"});
  Chart time = over_the_run(lineup, takes, &SeriesPoint::seconds, kTimeAxis);
  for (Curve& curve : time.curves) take_medians(curve);
  std::erase_if(time.curves, [](const Curve& curve) { return curve.points.empty(); });

  std::vector<Drawing> plots = {
      titled(draw_chart(overlap), "overlap-over-run", "overlap over the run", ""),
      titled(draw_chart(energy), "energy-over-run", "energy over the run",
             energy.y_ceiling ? "Higher values are drawn at the top of the axis." : "")};
  if (!time.curves.empty()) {
    plots.push_back(titled(draw_chart(time), "time-over-run", "step time over the run",
                           "Rough medians of the judged pass; not for ranking."));
  }
  return plots;
}

std::vector<Drawing> study_plots(const Lineup& lineup, const SceneRows& scene) {
  std::vector<Drawing> plots;
  for (const Study& study : scene.about.studies) {
    Groups<std::vector<Series>> families;
    for (const Series& series : series_along(scene, study.parameter)) {
      families[values_key(series.fixed) + series.profile].push_back(series);
    }
    for (const std::vector<Series>& family : families.take()) {
      Drawing plot = study_plot(lineup, study, family);
      if (!plot.body.empty()) plots.push_back(std::move(plot));
    }
  }
  return plots;
}

std::vector<Drawing> search_plots(const Lineup& lineup) {
  constexpr double kLeastError = 0.01;
  constexpr double kMostError = 1000;
  if (!lineup.results.recommendation) return {};
  Chart chart{
      ChartKind::Scatter, {.label = "error as a multiple of its limit", .log = true}, kTimeAxis};
  for (const EngineAdvice& advice : lineup.results.recommendation->engines) {
    Curve curve{lineup.looks.at(advice.engine)};
    for (const Trial& trial : advice.trials) {
      if (trial.step_seconds <= 0) continue;
      curve.points.push_back(
          {.x = std::clamp(trial.error, kLeastError, kMostError),
           .y = trial.step_seconds,
           .hollow = !trial.whole_ensemble,
           .tip = trial.changes.empty() ? "the profile's settings" : to_text(trial.changes)});
      if (advice.placing == Placing::Winner && trial.changes == advice.changes)
        curve.points.back().callout = advice.engine + ", the winner";
    }
    std::sort(curve.points.begin(), curve.points.end(),
              [](const ChartPoint& a, const ChartPoint& b) {
                return std::pair(a.x, a.y) < std::pair(b.x, b.y);
              });
    double cheapest = HUGE_VAL;
    for (ChartPoint& point : curve.points) {
      point.on_line = point.y < cheapest;
      cheapest = std::min(cheapest, point.y);
    }
    if (!curve.points.empty()) chart.curves.push_back(std::move(curve));
  }
  if (chart.curves.empty()) return {};
  chart.guides.push_back({true, 1, "limit"});
  return {
      titled(draw_chart(chart), "search", "time against error, for each setting tried",
             "Lines join the settings that no other beats on both. Hollow markers ran one start "
             "only. Errors are drawn from 0.01 to 1,000, and times are rough.")};
}

}  // namespace physbench::html
