#include "studies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "grouping.hpp"
#include "scenarios/support/text.hpp"
#include "units.hpp"

namespace physbench {
namespace {

using Figures = std::vector<StudyFigure>;

struct Point {
  double x = 0;
  double y = 0;
  const Row* row = nullptr;
};

// By rising x. With no metric, y is the time of a step.
std::vector<Point> points_of(const Series& series, const std::string& parameter,
                             const std::string& metric) {
  std::vector<Point> points;
  for (const Row* row : series.rows) {
    const double* x = std::get_if<double>(&row->parameters.at(parameter));
    if (x == nullptr || row->status != Status::Ok) continue;
    if (metric.empty() && row->timing && row->timing->step_seconds.value > 0 && *x > 0) {
      points.push_back({*x, row->timing->step_seconds.value, row});
    } else if (const std::optional<double> value = shown_value(*row, metric)) {
      points.push_back({*x, *value, row});
    }
  }
  std::stable_sort(points.begin(), points.end(), [](Point a, Point b) { return a.x < b.x; });
  return points;
}

// The least-squares slope of log |y| against log x.
double log_slope(std::span<const Point> points) {
  double mean_x = 0;
  for (const Point& point : points)
    mean_x += std::log(point.x) / static_cast<double>(points.size());
  double covariance = 0;
  double variance = 0;
  for (const Point& point : points) {
    const double dx = std::log(point.x) - mean_x;
    covariance += dx * std::log(std::abs(point.y));
    variance += dx * dx;
  }
  return covariance / variance;
}

bool any_fails(std::span<const Point> points) {
  return std::any_of(points.begin(), points.end(), [](Point point) { return fails(*point.row); });
}

StudyFigure figure_of(const Series& series, Figure figure, std::optional<double> value,
                      std::string text, bool from_failing_rows = false) {
  return {series.rows[0]->scenario, series.engine,  series.profile, series.fixed, figure, "", value,
          from_failing_rows,        std::move(text)};
}

// Small counts are mostly overhead, so the exponent is that of the upper half.
StudyFigure growth(const Series& series, const Study& study, std::span<const Point> points) {
  points = points.last(std::min(points.size(), std::max<std::size_t>(3, (points.size() + 1) / 2)));
  const double exponent = log_slope(points);
  return figure_of(series, Figure::GrowthExponent, exponent,
                   fmt::format("time grows as {}^{:.2f} from {} to {}", study.parameter, exponent,
                               format_number(points.front().x), format_number(points.back().x)),
                   any_fails(points));
}

StudyFigure frame_capacity(const Series& series, const std::vector<Point>& points) {
  const auto largest = std::find_if(points.rbegin(), points.rend(), [](Point point) {
    return passes(*point.row) && point.y <= kFrameSeconds;
  });
  if (largest == points.rend()) {
    return figure_of(series, Figure::FrameCapacity, {}, "simulates no count correctly at 60 Hz");
  }
  const std::string next =
      largest == points.rbegin()
          ? "the most that were timed"
          : fmt::format("{} {}", passes(*(largest - 1)->row) ? "too slow at" : "fails at",
                        format_number((largest - 1)->x));
  return figure_of(
      series, Figure::FrameCapacity, largest->x,
      fmt::format("simulates {} correctly at 60 Hz ({})", format_number(largest->x), next));
}

// Where the ratio of their times rises through 1 for the last time, interpolated on log axes.
std::optional<StudyFigure> crossover(const Series& series, const Series& rival,
                                     const Study& study) {
  std::map<double, Point> theirs;
  for (const Point& point : points_of(rival, study.parameter, "")) theirs[point.x] = point;
  std::vector<Point> ratios;
  for (const Point& point : points_of(series, study.parameter, "")) {
    const auto other = theirs.find(point.x);
    if (other == theirs.end()) continue;
    ratios.push_back({point.x, std::log(point.y / other->second.y),
                      fails(*point.row) ? point.row : other->second.row});
  }
  if (ratios.empty()) return std::nullopt;

  std::size_t behind = ratios.size();
  while (behind > 0 && ratios[behind - 1].y > 0) --behind;
  StudyFigure figure = figure_of(series, Figure::Crossover, {}, "");
  figure.rival = rival.engine;
  if (behind == ratios.size()) {
    figure.text = fmt::format("all-pairs search still beats {} at {}", rival.engine,
                              format_number(ratios.back().x));
    figure.from_failing_rows = fails(*ratios.back().row);
  } else if (behind == 0) {
    figure.text = fmt::format("all-pairs search already loses to {} at {}", rival.engine,
                              format_number(ratios[0].x));
    figure.from_failing_rows = fails(*ratios[0].row);
  } else {
    const Point& a = ratios[behind - 1];
    const Point& b = ratios[behind];
    figure.value = a.x * std::pow(b.x / a.x, a.y / (a.y - b.y));
    figure.text = fmt::format("all-pairs search loses to {} from about {}", rival.engine,
                              format_number(std::round(*figure.value)));
    figure.from_failing_rows = fails(*a.row) || fails(*b.row);
  }
  return figure;
}

void add_scaling(const Results& results, const Study& study, const Series& series,
                 const std::vector<Series>& all, Figures& figures) {
  const std::vector<Point> points = points_of(series, study.parameter, "");
  if (points.size() < 2) return;
  figures.push_back(growth(series, study, points));
  figures.push_back(frame_capacity(series, points));
  const EngineRecord* engine = engine_record(results, series.engine);
  if (engine == nullptr || !engine->all_pairs) return;
  for (const Series& rival : all) {
    if (rival.fixed != series.fixed || rival.profile != series.profile) continue;
    const EngineRecord* other = engine_record(results, rival.engine);
    if (other == nullptr || other->all_pairs) continue;
    if (auto figure = crossover(series, rival, study)) figures.push_back(std::move(*figure));
  }
}

void add_convergence(const MetricInfo& error, const Study& study, const Series& series,
                     Figures& figures) {
  std::vector<Point> points = points_of(series, study.parameter, study.metric);
  if (points.size() < 2) return;
  const bool negligible = std::all_of(points.begin(), points.end(), [&](Point point) {
    return std::abs(point.y) <= error.resolution;
  });
  std::erase_if(points, [](Point point) { return point.x <= 0 || !std::isnormal(point.y); });
  if (negligible || points.size() < 2) {
    figures.push_back(
        figure_of(series, Figure::Order, {}, error.label + " is too small to show an order"));
    return;
  }
  // The parameter is a step's length, or else a rate, which takes more steps as it rises.
  const bool is_rate =
      study.parameter == "hz" || points.back().row->steps > points.front().row->steps;
  const double order = is_rate ? -log_slope(points) : log_slope(points);
  figures.push_back(
      figure_of(series, Figure::Order, order,
                fmt::format("{} has order {:.2f} in the time step", error.label, order)));
}

void add_threshold(const MetricInfo& metric, const Study& study, const Series& series,
                   Figures& figures) {
  const std::vector<Point> points = points_of(series, study.parameter, study.metric);
  if (points.size() < 2) return;
  const auto first =
      std::find_if(points.begin(), points.end(), [](Point point) { return point.y > 0; });
  if (first != points.end()) {
    figures.push_back(figure_of(
        series, Figure::Threshold, first->x,
        fmt::format("{} is above 0 from {}={}", metric.label, study.parameter, first->x)));
    return;
  }
  // A body that was slowed down was not put to the test.
  const auto capped = std::find_if(points.begin(), points.end(),
                                   [](Point point) { return speed_cap_of(*point.row) > 0; });
  std::vector<std::string> clauses;
  if (capped != points.begin()) {
    clauses.push_back(
        fmt::format("{} stays 0 up to {}={}", metric.label, study.parameter, (capped - 1)->x));
  }
  if (capped != points.end()) {
    clauses.push_back(fmt::format("from {}={} the engine caps the speed at {}", study.parameter,
                                  capped->x, format_quantity(speed_cap_of(*capped->row), "m/s")));
  }
  figures.push_back(figure_of(series, Figure::Threshold, {}, join(clauses, ", and ")));
}

void add_time_ratios(const Study& study, const Series& series, Figures& figures) {
  const Row& first = *series.rows[0];
  if (!first.timing || !(first.timing->step_seconds.value > 0)) return;
  const Interval& base = first.timing->step_seconds;
  for (const Row* row : series.rows) {
    if (row == &first || !row->timing) continue;
    // Variants are not timed in pairs, so the interval is the widest that their own two allow.
    const Interval& time = row->timing->step_seconds;
    const Interval ratio{time.value / base.value, time.low / base.high, time.high / base.low};
    const Value& value = row->parameters.at(study.parameter);
    figures.push_back(figure_of(
        series, Figure::TimeRatio, ratio.value,
        fmt::format("{0}={1} takes {2} ({3} to {4}) the time of {0}={5}", study.parameter,
                    to_text(value), format_ratio(ratio.value), format_ratio(ratio.low),
                    format_ratio(ratio.high), to_text(first.parameters.at(study.parameter))),
        fails(first) || fails(*row)));
    figures.back().parameters[study.parameter] = value;
  }
}

void add_ranges(const SceneRows& scene, const Study& study, Figures& figures) {
  for (const Row* row : scene.contests[0].rows) {
    const Reach reach = reach_of(scene, study, row->engine);
    if (reach.text.empty()) continue;
    figures.push_back({row->scenario,
                       row->engine,
                       row->profile,
                       {},
                       Figure::Range,
                       "",
                       reach.first_wrong ? reach.last_right : std::nullopt,
                       false,
                       reach.text});
  }
}

}  // namespace

Reach reach_of(const SceneRows& scene, const Study& study, const std::string& engine) {
  std::map<double, bool> wrong;
  for (const Row* row : rows_of(scene)) {
    const auto found = row->parameters.find(study.parameter);
    if (row->engine != engine || found == row->parameters.end()) continue;
    const double* x = std::get_if<double>(&found->second);
    const std::optional<double> value = study.max ? shown_value(*row, study.metric) : std::nullopt;
    if (x == nullptr || !(value || passes(*row) || fails(*row))) continue;
    wrong[*x] = wrong[*x] || (value ? *value > *study.max : fails(*row));
  }
  Reach reach;
  for (const auto& [x, is_wrong] : wrong) {
    (is_wrong ? reach.first_wrong : reach.last_right) = x;
    if (is_wrong) break;
  }
  if (wrong.size() < 2) return reach;
  const auto shown = [&](double x) {
    return study.unit.empty() ? fmt::format("{}={}", study.parameter, x)
                              : format_number(x) + " " + study.unit;
  };
  if (!reach.last_right) {
    reach.text = "wrong from " + shown(*reach.first_wrong);
  } else if (!reach.first_wrong) {
    reach.text = "holds to " + shown(*reach.last_right) + ", the most tried";
  } else {
    reach.text = fmt::format("holds to {}, not at {}", shown(*reach.last_right),
                             format_number(*reach.first_wrong));
  }
  return reach;
}

std::vector<Series> series_along(const SceneRows& scene, const std::string& parameter) {
  std::set<std::string> others = varying_parameters(scene);
  others.erase(parameter);
  Groups<Series> grouped;
  for (const Contest& contest : scene.contests) {
    for (const Row* row : contest.rows) {
      if (!row->parameters.contains(parameter)) continue;
      const Values fixed = parameters_among(*row, others);
      Series& series = grouped[shell_join({values_key(fixed), row->engine, row->profile})];
      if (series.rows.empty()) series = {row->engine, row->profile, fixed};
      series.rows.push_back(row);
    }
  }
  return grouped.take();
}

std::vector<StudyFigure> study_figures(const Results& results, const SceneRows& scene) {
  Figures figures;
  for (const Study& study : scene.about.studies) {
    if (study.kind == "range") add_ranges(scene, study, figures);
    const std::vector<Series> all = series_along(scene, study.parameter);
    const MetricInfo metric = metric_info(results, study.metric);
    for (const Series& series : all) {
      if (study.kind == "scaling") add_scaling(results, study, series, all, figures);
      if (study.kind == "convergence") add_convergence(metric, study, series, figures);
      if (study.kind == "threshold") add_threshold(metric, study, series, figures);
      if (study.kind == "time_ratio") add_time_ratios(study, series, figures);
    }
  }
  return figures;
}

}  // namespace physbench
