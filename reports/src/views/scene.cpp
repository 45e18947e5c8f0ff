#include <fmt/core.h>

#include <algorithm>

#include "reports/grouping.hpp"
#include "reports/studies.hpp"
#include "reports/units.hpp"
#include "reports/views.hpp"
#include "scenarios/text.hpp"

namespace physbench {
namespace {

std::string rank_of(const Standing& entry) {
  if (entry.rank > 0) return fmt::format("{}{}", entry.rank, entry.tied ? "=" : "");
  return fails(*entry.row) ? "fail" : "-";
}

Grid timing_grid(const Results& results, const std::vector<Standing>& order, Depth depth) {
  Grid grid{{{"engine", false},
             {"rank", false},
             {"runs on", false},
             {"step"},
             {"95%"},
             {"ratio"},
             {"95%", true, 4},
             {"awake", true, 1},
             {"instr.", true, 2},
             {"p99", true, 3},
             {"worst", true, 5},
             {"build", true, 7},
             {"memory", true, 6}}};
  const auto measured = [](double value, std::string_view unit) {
    return value > 0 ? format_quantity(value, unit) : "";
  };
  for (const Standing& entry : order) {
    const Row& row = *entry.row;
    if (!row.timing && !row.cost) continue;
    const Timing timing = row.timing.value_or(Timing());
    const bool is_reference = &entry == order.data() && entry.rank == 1 && order.size() > 1;
    const Tone tone = entry.rank == 0 && row.timing ? Tone::Faint : Tone::Plain;
    grid.rows.push_back({
        {marked_label(results, {&row})},
        {row.timing ? rank_of(entry) : "", tone_of(row)},
        {runtime_label(results, row.engine, depth), tone},
        {measured(timing.step_seconds.value, "s"), tone},
        {format_margin(timing.step_seconds), Tone::Faint},
        {entry.ratio    ? format_ratio(entry.ratio->value)
         : is_reference ? format_ratio(1)
                        : "",
         tone},
        {entry.ratio ? format_margin(*entry.ratio) : "", Tone::Faint},
        {measured(timing.awake_step_seconds.value_or(0), "s"), tone},
        {row.cost && row.cost->steps > 0
             ? format_count(static_cast<double>(row.cost->instructions) / row.cost->steps)
             : "",
         tone},
        {measured(timing.p99_seconds, "s"), tone},
        {measured(timing.worst_seconds, "s"), tone},
        {measured(timing.build_seconds, "s"), tone},
        {measured(static_cast<double>(timing.peak_memory_bytes), "B"), tone},
    });
  }
  return grid;
}

// Every metric by engine, those with a limit first.
Grid behavior_grid(const Results& results, const std::vector<Standing>& order) {
  Groups<std::pair<std::string, std::string>> limits;
  for (const Standing& entry : order) {
    for (const Check& check : entry.row->checks)
      limits[check.metric] = {check.metric, check_limit(results, check)};
  }
  Grid grid{{{"metric", false}, {"expectation", false}}};
  for (const Standing& entry : order) {
    grid.columns.push_back({entry.row->engine});
    for (const auto& [name, value] : entry.row->metrics) limits[name].first = name;
  }
  for (const auto& [name, limit] : limits.take()) {
    const MetricInfo info = metric_info(results, name);
    std::vector<GridCell> cells = {{info.label}, {limit}};
    for (const Standing& entry : order) {
      GridCell& cell = cells.emplace_back();
      const auto found = entry.row->metrics.find(name);
      if (found != entry.row->metrics.end()) cell.text = format_quantity(found->second, info.unit);
      for (const Check& check : entry.row->checks) {
        if (check.metric != name) continue;
        cell.text = check.value ? format_quantity(*check.value, info.unit) : "not measured";
        if (!check.passed) cell.tone = Tone::Bad;
      }
    }
    grid.rows.push_back(std::move(cells));
  }
  return grid;
}

// "passes: overlap 5 mm, mean height 1.73 m", with as many figures as one line holds.
std::string outcome_with_figures(const Results& results, const Row& row) {
  constexpr std::size_t kRoom = 64;
  std::string text = outcome_of(results, row);
  if (row.status != Status::Ok || fails(row)) return text;
  std::vector<Check> figures = row.checks;
  if (figures.empty()) {
    for (const auto& [name, value] : row.metrics)
      figures.push_back({.metric = name, .value = value, .passed = true});
  }
  const char* separator = ": ";
  for (const Check& check : figures) {
    const std::string figure = separator + check_value(results, check);
    if (text.size() + figure.size() > kRoom) break;
    text += figure;
    separator = ", ";
  }
  return text;
}

std::string size_of(const Contest& contest) {
  for (const Row* row : contest.rows) {
    if (row->steps <= 0) continue;
    const std::string size = bodies_and_steps(*row);
    return row->members.size() > 1 ? size + ", " + count_of(row->members.size(), "start") : size;
  }
  return "";
}

void add_contest(Document& document, const Results& results, const SceneRows& scene,
                 const Contest& contest, Depth depth) {
  const std::string title =
      scene.about.name + (contest.name.empty() ? "" : " (" + contest.name + ")");
  document.emplace_back(Heading{title, size_of(contest)});
  if (depth == Depth::Full && !scene.about.purpose.empty())
    document.emplace_back(Paragraph{scene.about.purpose});
  const std::vector<Standing> order = standings(scene.about, contest);
  document.emplace_back(timing_grid(results, order, depth));
  if (depth == Depth::Full) document.emplace_back(behavior_grid(results, order));

  List outcomes;
  for (const Standing& entry : order) {
    const Row& row = *entry.row;
    const bool full = depth == Depth::Full;
    outcomes.items.push_back({marked_label(results, {&row}),
                              full ? outcome_of(results, row) : outcome_with_figures(results, row),
                              passes(row) ? Tone::Plain : tone_of(row), row_warnings(row),
                              full && fails(row) ? row.command : ""});
  }
  document.emplace_back(std::move(outcomes));
}

// What the matrix has no room for: intervals, ratios and the rest, for every variant.
void add_sweep_times(Document& document, const Results& results, const SceneRows& scene) {
  Grid all;
  for (const Contest& contest : scene.contests) {
    Grid grid = timing_grid(results, standings(scene.about, contest), Depth::Full);
    all.columns = std::move(grid.columns);
    for (std::vector<GridCell>& cells : grid.rows) {
      cells.insert(cells.begin(), {contest.name});
      all.rows.push_back(std::move(cells));
    }
  }
  all.columns.insert(all.columns.begin(), {"variant", false});
  document.emplace_back(std::move(all));
}

List study_list(const Results& results, const SceneRows& scene, bool matrix_shows_thresholds) {
  Groups<Item> by_engine;
  for (const StudyFigure& figure : study_figures(results, scene)) {
    if (matrix_shows_thresholds && figure.figure == Figure::Threshold) continue;
    const bool apart = !figure.parameters.empty() && figure.figure != Figure::TimeRatio;
    Item& item = by_engine[figure.engine];
    item.label = figure.engine;
    item.text += fmt::format("{}{}{}{}", item.text.empty() ? "" : "; ", figure.text,
                             apart ? " with " + to_text(figure.parameters) : "",
                             figure.from_failing_rows ? " (from failing rows)" : "");
  }
  return {by_engine.take()};
}

}  // namespace

Tone tone_of(const Row& row) {
  if (passes(row)) return Tone::Good;
  return fails(row) ? Tone::Bad : Tone::Faint;
}

void add_scene(Document& document, const Results& results, const SceneRows& scene, Depth depth) {
  constexpr std::size_t kMostTables = 3;
  const bool many = scene.contests.size() > (scene.about.studies.empty() ? kMostTables : 2);
  const bool as_matrix = many && !varying_parameters(scene).empty();
  if (as_matrix) {
    add_sweep(document, results, scene, depth);
    if (depth == Depth::Full) add_sweep_times(document, results, scene);
  } else {
    for (const Contest& contest : scene.contests)
      add_contest(document, results, scene, contest, depth);
  }
  document.emplace_back(study_list(results, scene, as_matrix && depth == Depth::Brief));
  const bool after_several = !as_matrix && scene.contests.size() > 1;
  document.emplace_back(
      Paragraph{(after_several ? "Overall: " : "") + scene_sentence(results, scene)});
}

}  // namespace physbench
