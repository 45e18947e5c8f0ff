// The tables of one variant of a scene.
#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "reports/summary/fairness.hpp"
#include "reports/summary/grouping.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/support/text.hpp"
#include "views.hpp"

namespace physbench {
namespace {

// In a narrow terminal the lesser costs give way first, and then the checks from the right.
constexpr int kSpareCheck = 2;
constexpr int kLesserCost = 1000;

struct Column {
  GridColumn head;
  std::function<GridCell(const Standing&)> cell;  // Empty where it has nothing to say.
};

Column timing_column(GridColumn head, std::string_view unit, double (*value)(const Timing&)) {
  return {std::move(head), [=](const Standing& each) {
            const double figure = each.row->timing ? value(*each.row->timing) : 0;
            return GridCell{figure > 0 ? format_quantity(figure, unit) : ""};
          }};
}

std::vector<Column> cost_columns() {
  return {
      {{.title = "rank",
        .right_aligned = false,
        .tip = "Among those that pass. Two tie if the interval of their ratio covers 1."},
       [](const Standing& each) {
         if (each.rank == 0) return GridCell();
         return GridCell{.text = std::to_string(each.rank), .aside = each.tied ? "tie" : ""};
       }},
      {{.title = "time a step", .tip = "With its 95% interval."},
       [](const Standing& each) {
         const std::optional<Timing>& timing = each.row->timing;
         if (!timing) return GridCell();
         return GridCell{
             format_seconds(timing->ranked_seconds()), each.rank == 0 ? Tone::Faint : Tone::Plain,
             timing->awake_step_seconds ? "awake" : format_margin(timing->step_seconds)};
       }},
      timing_column({.title = "CPU time", .aside = "a step", .tip = "Of all its threads."}, "s",
                    [](const Timing& t) { return t.cpu_step_seconds.value_or(0); }),
      {{.title = "over rank 1",
        .tip = "The ratio of the times in paired rounds, and its interval."},
       [](const Standing& each) {
         if (!each.ratio) return GridCell();
         return GridCell{format_ratio(each.ratio->value),
                         each.rank == 0 ? Tone::Faint : Tone::Plain, format_margin(*each.ratio)};
       }},
      {{.title = "instructions", .aside = "a step"},
       [](const Standing& each) {
         const std::optional<Cost>& cost = each.row->cost;
         if (!cost || cost->steps <= 0) return GridCell();
         return GridCell{format_count(static_cast<double>(cost->instructions) / cost->steps)};
       }},
      {{.title = "time a query", .tip = "On a clock apart from the steps', with its 95% interval."},
       [](const Standing& each) {
         const std::optional<Timing>& timing = each.row->timing;
         if (!timing || !timing->query_seconds) return GridCell();
         return GridCell{format_seconds(timing->query_seconds->value),
                         each.rank == 0 ? Tone::Faint : Tone::Plain,
                         format_margin(*timing->query_seconds)};
       }},
      {{.title = "query instructions", .aside = "each"},
       [](const Standing& each) {
         const std::optional<Cost>& cost = each.row->cost;
         if (!cost || cost->queries <= 0) return GridCell();
         return GridCell{
             format_count(static_cast<double>(cost->query_instructions) / cost->queries)};
       }},
      timing_column(
          {"mean with sleep", true, kLesserCost}, "s",
          [](const Timing& t) { return t.awake_step_seconds ? t.step_seconds.value : 0; }),
      timing_column({"p99 step", true, kLesserCost + 1}, "s",
                    [](const Timing& t) { return t.p99_seconds; }),
      timing_column({"worst step", true, kLesserCost + 2}, "s",
                    [](const Timing& t) { return t.worst_seconds; }),
      timing_column({"memory", true, kLesserCost + 3}, "B",
                    [](const Timing& t) { return static_cast<double>(t.peak_memory_bytes); }),
      timing_column({"time to build", true, kLesserCost + 4}, "s",
                    [](const Timing& t) { return t.build_seconds; }),
  };
}

bool is_lesser(const Column& column) { return column.head.spare >= kLesserCost; }

GridCell metric_cell(const Results& results, const Row& row, const std::string& metric) {
  const std::optional<double> value = shown_value(row, metric);
  for (const Check& check : row.checks) {
    if (check.metric == metric && !check.passed)
      return {.text = check_figure(results, check), .tone = Tone::Bad};
  }
  for (const Check& check : row.checks) {
    if (check.metric == metric) return {check_figure(results, check)};
  }
  return {value ? format_quantity(*value, metric_info(results, metric).unit) : ""};
}

// One for each metric that the scene itself judges, and for each law that some row breaks.
std::vector<Column> check_columns(const Results& results, const Contest& contest) {
  Groups<const Check*> by_metric;
  for (const Row* row : contest.rows) {
    for (const Check& check : row->checks) {
      if (check.passed && !check.law.empty()) continue;
      const Check*& shown = by_metric[check.metric];
      if (shown == nullptr || (shown->passed && !check.passed)) shown = &check;
    }
  }
  std::vector<Column> columns;
  for (const Check* check : by_metric.take()) {
    const MetricInfo metric = metric_info(results, check->metric);
    const Check limits{check->metric, {}, check->min, check->max};
    columns.push_back({{metric.label, true, kSpareCheck + static_cast<int>(columns.size()),
                        check_limit(results, limits), metric.description + " " + check->reason},
                       [&results, check](const Standing& each) {
                         return metric_cell(results, *each.row, check->metric);
                       }});
  }
  return columns;
}

Grid grid_of(const Results& results, const std::vector<Standing>& order,
             const std::vector<Column>& columns) {
  Grid grid{{{"engine", false}, {"result", false}}};
  for (const Column& column : columns) grid.columns.push_back(column.head);
  for (const Standing& each : order) {
    std::vector<GridCell>& cells = grid.rows.emplace_back();
    cells = {engine_cell(results, each.row->engine), verdict_cell(results, *each.row)};
    cells[0].link = {each.row};
    for (const Column& column : columns) cells.push_back(column.cell(each));
  }
  return grid;
}

// What to say of one row, the gravest first.
std::vector<Item> notes_on(const Results& results, const Row& row, Depth depth) {
  constexpr std::size_t kMostStoriesInBrief = 2;
  std::vector<Item> notes;
  std::vector<std::string> stories = failure_stories(results, row);
  if (const std::size_t all = stories.size(); depth == Depth::Brief && all > kMostStoriesInBrief) {
    stories.resize(kMostStoriesInBrief);
    stories.back() += "; and " + count_of(all - kMostStoriesInBrief, "more failed check");
  }
  if (!stories.empty()) {
    Item& item = notes.emplace_back(
        engine_item(row.engine, (row.status == Status::Ok ? "fails: " : "") + stories[0],
                    fails(row) ? Tone::Bad : Tone::Faint));
    item.details.assign(stories.begin() + 1, stories.end());
    for (std::string& clause : verdict_qualifiers(row)) item.details.push_back(std::move(clause));
    if (depth == Depth::Full && fails(row)) item.command = row.command;
  }
  for (const auto& cautions : {row_warnings(row), row_caveats(results, row)}) {
    for (const std::string& text : cautions)
      notes.push_back(engine_item(row.engine, text, Tone::Caution));
  }
  if (const double cap = speed_cap_of(row); cap > 0)
    notes.push_back(engine_item(row.engine, "speed capped at " + format_quantity(cap, "m/s")));
  if (depth == Depth::Whole && !row.approximations.empty())
    notes.push_back(engine_item(row.engine, "approximates " + join(row.approximations, "; ")));
  return notes;
}

// One note, and the rows that it holds for.
struct SharedNote {
  Item item;
  Groups<std::string> engines;
  std::size_t more_failures = 0;
};

}  // namespace

std::string size_of(const Contest& contest) {
  for (const Row* row : contest.rows) {
    if (row->steps <= 0) continue;
    const std::string size = bodies_and_steps(*row);
    return row->starts.size() > 1 ? size + ", " + count_of(row->starts.size(), "start") : size;
  }
  return "";
}

Grid results_grid(const Results& results, const SceneRows& scene, const Contest& contest,
                  Depth depth) {
  std::vector<Column> columns = cost_columns();
  if (depth != Depth::Brief) std::erase_if(columns, is_lesser);
  for (Column& column : check_columns(results, contest)) columns.push_back(std::move(column));
  return grid_of(results, standings(scene.about, contest), columns);
}

Grid measurements_grid(const Results& results, const Contest& contest) {
  std::vector<Column> lines = cost_columns();
  std::erase_if(lines, std::not_fn(is_lesser));
  Grid grid{{{"measurement", false}}};
  std::set<std::string> metrics;
  for (const Row* row : contest.rows) {
    grid.columns.push_back(engine_column(results, row->engine));
    grid.columns.back().right_aligned = true;
    for (const auto& entry : row->metrics) metrics.insert(entry.first);
  }
  for (const std::string& metric : metrics) {
    lines.push_back(
        {{metric}, [&](const Standing& each) { return metric_cell(results, *each.row, metric); }});
  }
  for (const Column& line : lines) {
    std::vector<GridCell> cells = {{line.head.title}};
    for (const Row* row : contest.rows) cells.push_back(line.cell({row}));
    const auto holds_text = [](const GridCell& cell) { return !cell.text.empty(); };
    if (std::any_of(cells.begin() + 1, cells.end(), holds_text))
      grid.rows.push_back(std::move(cells));
  }
  return grid;
}

List notes_list(const Results& results, const std::vector<const Row*>& rows, Depth depth) {
  std::set<std::string> variants;
  std::set<std::string> engines;
  for (const Row* row : rows) {
    variants.insert(variant_title(*row));
    engines.insert(row->engine);
  }
  Groups<SharedNote> notes;
  for (const Row* row : rows) {
    for (Item& item : notes_on(results, *row, depth)) {
      const bool failure = item.tone == Tone::Bad;
      // In brief an engine's first failure stands for all. Other notes are said once.
      const std::string topic = !failure                ? item.text
                                : depth == Depth::Brief ? "fails " + row->engine
                                                        : row_key(*row);
      SharedNote& note = notes[topic];
      note.engines[row->engine] = row->engine;
      if (!note.item.text.empty()) {
        note.more_failures += failure ? 1 : 0;
        continue;
      }
      if (variants.size() > 1 && item.tone != Tone::Plain)
        item.text = "on " + variant_title(*row) + ", " + item.text;
      note.item = std::move(item);
    }
  }
  List list;
  for (SharedNote& note : notes.take()) {
    Item& item = list.items.emplace_back(std::move(note.item));
    if (note.more_failures > 0)
      item.details.push_back("and fails " + count_of(note.more_failures, "more variant"));
    const std::vector<std::string> names = note.engines.take();
    if (names.size() == 1) continue;
    item.label = names.size() == engines.size() ? "all" : fmt::format("{} engines", names.size());
    if (names.size() < engines.size()) item.text = list_of(names) + ": " + item.text;
    item.engine.clear();
  }
  return list;
}

Grid times_grid(const Results& results, const SceneRows& scene) {
  Grid all;
  for (const Contest& contest : scene.contests) {
    std::vector<Standing> order = standings(scene.about, contest);
    std::erase_if(order, [](const Standing& each) { return !each.row->timing && !each.row->cost; });
    Grid grid = grid_of(results, order, cost_columns());
    all.columns = std::move(grid.columns);
    for (std::vector<GridCell>& cells : grid.rows) {
      cells.insert(cells.begin(), {contest.name});
      all.rows.push_back(std::move(cells));
    }
  }
  all.columns.insert(all.columns.begin(), {"variant", false});
  return all;
}

}  // namespace physbench
