// A scene of several variants: the variants down, the engines across.
#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "reports/summary/fairness.hpp"
#include "reports/summary/grouping.hpp"
#include "reports/summary/studies.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/support/text.hpp"
#include "views.hpp"

namespace physbench {
namespace {

// A study's, or else the one that fails most often, or else the first that the scene expects.
std::string metric_shown(const SceneRows& scene, const std::vector<const Row*>& rows) {
  for (const Study& study : scene.about.studies) {
    if (!study.metric.empty()) return study.metric;
  }
  Groups<std::pair<std::string, int>> failures;
  for (const Row* row : rows) {
    for (const Check& check : row->checks) {
      if (check.passed && !check.law.empty()) continue;
      failures[check.metric].first = check.metric;
      failures[check.metric].second += check.passed ? 0 : 1;
    }
  }
  const auto counts = failures.take();
  const auto most =
      std::max_element(counts.begin(), counts.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  return most != counts.end() ? most->first : "";
}

// A failure keeps its own words, unless it is of the metric that the table shows.
GridCell behavior_cell(const Results& results, const Row& row, const MetricInfo& metric) {
  GridCell cell = verdict_cell(results, row);
  if (row.status != Status::Ok) return cell;
  if (!fails(row)) cell.aside = speed_cap_of(row) > 0 ? "capped" : borderline_share(row);
  const std::optional<double> value = shown_value(row, metric.name);
  const Check* failed = failed_check(row);
  if (!value || (failed != nullptr && failed->metric != metric.name)) return cell;
  // A bare count would read "✗ 0".
  if (failed != nullptr && metric.unit.empty()) return cell;
  cell.text =
      failed != nullptr ? check_figure(results, *failed) : format_quantity(*value, metric.unit);
  return cell;
}

GridCell time_cell(const Results& results, const Row& row) {
  GridCell cell = verdict_cell(results, row);
  if (!fails(row)) cell.aside.clear();
  if (row.timing) cell.text = format_seconds(row.timing->ranked_seconds());
  return cell;
}

// The values alone, under a title that names them, if every variant has the same parameters.
GridCell variant_cell(const Contest& contest, const std::set<std::string>& varying) {
  const Values apart = parameters_among(*contest.rows[0], varying);
  std::vector<std::string> values;
  for (const auto& entry : apart) values.push_back(to_text(entry.second));
  const bool regular = apart.size() == varying.size() && to_text(apart) == contest.name;
  const bool judged = std::any_of(contest.rows.begin(), contest.rows.end(), [](const Row* row) {
    return row->status == Status::Ok && row->verdict != Verdict::None;
  });
  const bool ran = std::any_of(contest.rows.begin(), contest.rows.end(),
                               [](const Row* row) { return row->status == Status::Ok; });
  return {.text = regular ? join(values, ", ") : contest.name,
          .aside = ran && !judged ? "not judged" : "",
          .link = {contest.rows[0], Link::To::Variant}};
}

Grid matrix(const Results& results, const SceneRows& scene,
            const std::function<GridCell(const Row&)>& cell_of) {
  const std::set<std::string> varying = varying_parameters(scene);
  Grid grid{{{varying.empty() ? "variant" : join({varying.begin(), varying.end()}, ", "), false}}};
  std::map<std::string, std::size_t> column_of;
  for (const Contest& contest : scene.contests) {
    std::vector<GridCell>& cells = grid.rows.emplace_back(1, variant_cell(contest, varying));
    for (const Row* row : contest.rows) {
      const auto [column, added] = column_of.emplace(row->engine, grid.columns.size());
      if (added) grid.columns.push_back(engine_column(results, row->engine));
      cells.resize(grid.columns.size());
      cells[column->second] = cell_of(*row);
    }
  }
  for (std::vector<GridCell>& cells : grid.rows) cells.resize(grid.columns.size());
  return grid;
}

}  // namespace

Document sweep_view(const Results& results, const SceneRows& scene) {
  const std::vector<const Row*> rows = rows_of(scene);
  const MetricInfo metric = metric_info(results, metric_shown(scene, rows));
  Document view;
  if (!metric.name.empty())
    view.emplace_back(Paragraph{"By variant: " + metric.label, Tone::Faint});
  view.emplace_back(
      matrix(results, scene, [&](const Row& row) { return behavior_cell(results, row, metric); }));
  if (std::any_of(rows.begin(), rows.end(),
                  [](const Row* row) { return row->timing.has_value(); })) {
    view.emplace_back(Paragraph{"By variant: time a step", Tone::Faint});
    view.emplace_back(
        matrix(results, scene, [&](const Row& row) { return time_cell(results, row); }));
  }
  return view;
}

List studies_list(const Results& results, const SceneRows& scene, Depth depth) {
  Groups<Item> by_engine;
  for (const StudyFigure& figure : study_figures(results, scene)) {
    if (depth == Depth::Brief && figure.figure == Figure::Threshold) continue;
    const bool apart = !figure.parameters.empty() && figure.figure != Figure::TimeRatio;
    const std::string text = (apart ? to_text(figure.parameters) + ": " : "") + figure.text +
                             (figure.from_failing_rows ? " (from failing rows)" : "");
    Item& item = by_engine[figure.engine];
    if (item.text.empty()) {
      item = engine_item(figure.engine, text);
    } else {
      item.details.push_back(text);
    }
  }
  return {by_engine.take()};
}

}  // namespace physbench
