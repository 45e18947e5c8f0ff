// A scene of many variants as a matrix: one parameter across, the others and the engines down.
#include <fmt/core.h>

#include <algorithm>

#include "reports/grouping.hpp"
#include "reports/studies.hpp"
#include "reports/units.hpp"
#include "reports/views.hpp"
#include "scenarios/text.hpp"

namespace physbench {
namespace {

// The speed at which the engine cut a body's motion; absent or 0 if it did not.
constexpr const char* kCapMetric = "speed_cap";

double cap_of(const Row& row) {
  const auto found = row.metrics.find(kCapMetric);
  return found != row.metrics.end() ? found->second : 0;
}

std::vector<std::string> values_of(const SceneRows& scene, const std::string& parameter) {
  Groups<std::string> values;
  for (const Contest& contest : scene.contests) {
    const auto found = contest.rows[0]->parameters.find(parameter);
    if (found != contest.rows[0]->parameters.end())
      values[to_text(found->second)] = to_text(found->second);
  }
  return values.take();
}

// The one that a study runs along, or else the one that makes the fewest lines.
std::string parameter_across(const SceneRows& scene) {
  const std::set<std::string> varying = varying_parameters(scene);
  for (const Study& study : scene.about.studies) {
    if (varying.contains(study.parameter)) return study.parameter;
  }
  const auto lines = [&](const std::string& parameter) {
    const std::vector<Series> all = series_along(scene, parameter);
    std::ptrdiff_t shown = 0;
    for (const Series& series : all) shown += std::ssize(series.rows);
    return std::pair(-shown, all.size());  // One that some variants lack would hide them.
  };
  return *std::min_element(varying.begin(), varying.end(),
                           [&](const auto& a, const auto& b) { return lines(a) < lines(b); });
}

std::vector<const Row*> all_rows(const SceneRows& scene) {
  std::vector<const Row*> rows;
  for (const Contest& contest : scene.contests)
    rows.insert(rows.end(), contest.rows.begin(), contest.rows.end());
  return rows;
}

// A study's, or else the expected one that fails most often. Empty if there is none.
std::string metric_shown(const SceneRows& scene) {
  for (const Study& study : scene.about.studies) {
    if (!study.metric.empty()) return study.metric;
  }
  Groups<std::pair<std::string, int>> failures;
  for (const Row* row : all_rows(scene)) {
    for (const Check& check : row->checks) {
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

// With no metric, the time of a step.
std::string figure_of(const Row& row, const MetricInfo& metric) {
  if (row.status == Status::Unsupported) return "n/a";
  if (row.status == Status::Skipped) return "-";
  if (row.status != Status::Ok) return outcome_word(row);
  if (metric.name.empty())
    return row.timing ? format_seconds(row.timing->step_seconds.value) : outcome_word(row);
  const auto found = row.metrics.find(metric.name);
  return found != row.metrics.end() ? format_quantity(found->second, metric.unit) : "-";
}

Grid matrix(const Results& results, const SceneRows& scene, const std::string& across,
            const MetricInfo& metric, Depth depth) {
  Grid grid{.columns = {{"", false}, {across + ":", false}, {"", false}}, .key_columns = 3};
  std::map<std::string, std::size_t> column_of;
  for (const std::string& value : values_of(scene, across)) {
    column_of[value] = grid.columns.size();
    grid.columns.push_back({value});
  }
  std::string previous;
  for (const Series& series : series_along(scene, across)) {
    std::vector<std::string> names;
    std::vector<std::string> values;
    for (const auto& [name, value] : series.fixed) {
      names.push_back(name);
      values.push_back(to_text(value));
    }
    grid.columns[0].title = join(names, ", ");
    std::vector<GridCell> cells(grid.columns.size());
    const std::string group = join(values, ", ");
    cells[0].text = group == previous ? "" : group;
    cells[1].text = marked_label(results, series.rows);
    if (metric.name.empty()) cells[2] = {runtime_label(results, series.engine, depth), Tone::Faint};
    previous = group;
    for (const Row* row : series.rows) {
      cells[column_of.at(to_text(row->parameters.at(across)))] = {
          fmt::format("{}{}{}", cap_of(*row) > 0 ? "^" : "",
                      fails(*row)    ? "✗"
                      : passes(*row) ? "✓"
                                     : "",
                      figure_of(*row, metric)),
          row->status == Status::Ok && row->verdict == Verdict::None ? Tone::Plain : tone_of(*row)};
    }
    grid.rows.push_back(std::move(cells));
  }
  return grid;
}

// For each engine: its failures, what it declined, its cap and its warnings.
List remarks(const Results& results, const SceneRows& scene, Depth depth) {
  struct Remarks {
    std::vector<Item> items;
    std::size_t more_failures = 0;
    std::set<std::string> said;
  };
  Groups<Remarks> by_engine;
  for (const Contest& contest : scene.contests) {
    for (const Row* row : contest.rows) {
      Remarks& engine = by_engine[row->engine];
      const auto once = [&](const std::string& topic, const std::string& text, Tone tone) {
        if (engine.said.insert(topic).second) engine.items.push_back({row->engine, text, tone});
      };
      const std::string outcome = fmt::format("{} ({})", outcome_of(results, *row), contest.name);
      if (fails(*row) && depth == Depth::Full) {
        engine.items.push_back({row->engine, outcome, Tone::Bad, {}, row->command});
      } else if (fails(*row)) {
        engine.more_failures += engine.said.count("failure");
        once("failure", outcome, Tone::Bad);
      } else if (row->status != Status::Ok) {
        once(outcome_word(*row), outcome, Tone::Faint);
      }
      if (cap_of(*row) > 0) {
        once("cap", "^ speed capped at " + format_quantity(cap_of(*row), "m/s"), Tone::Plain);
      }
      for (const std::string& warning : row_warnings(*row)) once(warning, warning, Tone::Caution);
    }
  }
  List list;
  for (Remarks& engine : by_engine.take()) {
    for (Item& item : engine.items) {
      if (item.tone == Tone::Bad && engine.more_failures > 0)
        item.text += fmt::format(", and {} more", engine.more_failures);
      list.items.push_back(std::move(item));
    }
  }
  return list;
}

}  // namespace

void add_sweep(Document& document, const Results& results, const SceneRows& scene, Depth depth) {
  const std::string across = parameter_across(scene);
  const std::vector<const Row*> rows = all_rows(scene);
  const bool timed =
      std::any_of(rows.begin(), rows.end(), [](const Row* row) { return row->timing.has_value(); });
  const MetricInfo metric = metric_info(results, metric_shown(scene));
  const bool measured = !metric.name.empty();
  const std::string subject = measured ? metric.label : timed ? "time a step" : "outcome";

  document.emplace_back(
      Heading{scene.about.name, fmt::format("{} by {}; ✓ passes, ✗ fails", subject, across)});
  if (depth == Depth::Full && !scene.about.purpose.empty())
    document.emplace_back(Paragraph{scene.about.purpose});
  document.emplace_back(matrix(results, scene, across, metric, depth));
  if (measured && timed) {
    document.emplace_back(Paragraph{"time a step", Tone::Faint});
    document.emplace_back(matrix(results, scene, across, MetricInfo(), depth));
  }
  document.emplace_back(remarks(results, scene, depth));
}

}  // namespace physbench
