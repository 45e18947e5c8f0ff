// The figures of one variant, and of a sweep.
#include <algorithm>
#include <functional>

#include "page/links.hpp"
#include "page/sections.hpp"
#include "reports/grouping.hpp"
#include "reports/units.hpp"
#include "scenarios/text.hpp"

namespace physbench::html {
namespace {

using Standings = std::vector<Standing>;

struct Column {
  Markup heading;
  std::function<Markup(const Standing&)> cell;  ///< Empty where it has nothing to say.
};

std::string metric_text(const Results& results, const Row& row, const std::string& metric) {
  const auto found = row.metrics.find(metric);
  return found == row.metrics.end()
             ? ""
             : format_quantity(found->second, metric_info(results, metric).unit);
}

/// The speed at which the engine cut a body's motion; 0 if it did not.
double speed_cap(const Row& row) {
  const auto found = row.metrics.find("speed_cap");
  return found != row.metrics.end() ? found->second : 0;
}

bool same_expectation(const Check& a, const Check& b) {
  return a.metric == b.metric && a.min == b.min && a.max == b.max;
}

Column check_column(const Results& results, const Check& expectation) {
  const MetricInfo metric = metric_info(results, expectation.metric);
  Check limits = expectation;
  limits.value.reset();
  return {markup(R"(<span title="{} {}">{}</span> <small>{}</small>)", metric.description,
                 expectation.reason, metric.label, check_limit(results, limits)),
          [&results, &expectation, metric](const Standing& standing) {
            for (const Check& check : standing.row->checks) {
              if (!same_expectation(check, expectation)) continue;
              const std::string value = check_value(results, check).substr(metric.label.size() + 1);
              return check.passed ? markup("{}", value)
                                  : markup(R"(<b class="missed">{}</b>)", value);
            }
            return markup("{}", metric_text(results, *standing.row, metric.name));
          }};
}

std::vector<Column> columns_for(const Results& results, const Contest& contest) {
  std::vector<Column> columns = {
      {markup("rank"),
       [](const Standing& each) {
         return each.rank > 0 ? markup("{}{}", each.tied ? "=" : "", each.rank) : Markup();
       }},
      {markup("time a step <small>95% interval</small>"),
       [](const Standing& each) {
         if (!each.row->timing) return Markup();
         const Interval& time = each.row->timing->step_seconds;
         return markup("{} <small>{}</small>", format_seconds(time.value), format_margin(time));
       }},
      {markup("ratio <small>to rank 1</small>"),
       [](const Standing& each) {
         if (!each.ratio) return Markup();
         return markup("{} <small>{}</small>", format_ratio(each.ratio->value),
                       format_margin(*each.ratio));
       }},
      {markup("instructions <small>a step</small>"), [](const Standing& each) {
         const std::optional<Cost>& cost = each.row->cost;
         if (!cost || cost->steps <= 0) return Markup();
         return markup("{}", format_count(static_cast<double>(cost->instructions) / cost->steps));
       }}};
  std::vector<const Check*> seen;
  for (const Row* row : contest.rows) {
    for (const Check& check : row->checks) {
      const auto same = [&](const Check* other) { return same_expectation(check, *other); };
      if (std::any_of(seen.begin(), seen.end(), same)) continue;
      seen.push_back(&check);
      columns.push_back(check_column(results, check));
    }
  }
  return columns;
}

Markup notes_on(const Lineup& lineup, const Standings& order) {
  Markup notes;
  for (const Standing& standing : order) {
    const Row& row = *standing.row;
    std::vector<std::string> said = row_warnings(row);
    if (row.status != Status::Ok) said.insert(said.begin(), outcome_of(lineup.results, row));
    if (!row.approximations.empty())
      said.push_back("approximates " + join(row.approximations, "; "));
    if (speed_cap(row) > 0)
      said.push_back("speed capped at " + format_quantity(speed_cap(row), "m/s"));
    if (!said.empty()) notes.add("<dt>{}<dd>{}", engine_name(lineup.look(row)), join(said, "; "));
  }
  return notes.empty() ? notes : markup(R"(<dl class="facts remarks">{}</dl>)", notes);
}

Markup measurements_table(const Lineup& lineup, const Contest& contest) {
  std::vector<const Row*> rows = contest.rows;
  std::erase_if(rows, [](const Row* row) { return row->metrics.empty() && !row->timing; });
  Markup body;
  const auto line = [&](const std::string& name,
                        const std::function<std::string(const Row&)>& text) {
    Markup cells;
    bool any = false;
    for (const Row* row : rows) {
      const std::string figure = text(*row);
      any = any || !figure.empty();
      cells.add("<td>{}", figure);
    }
    if (any) body.add("<tr><th>{}{}", name, cells);
  };
  const auto timing_line = [&](const std::string& name, std::string (*text)(const Timing&)) {
    line(name, [&](const Row& row) { return row.timing ? text(*row.timing) : ""; });
  };
  timing_line("99th percentile step",
              [](const Timing& t) { return format_seconds(t.p99_seconds); });
  timing_line("worst step", [](const Timing& t) { return format_seconds(t.worst_seconds); });
  timing_line("time an awake step", [](const Timing& t) {
    return t.awake_step_seconds ? format_seconds(*t.awake_step_seconds) : "";
  });
  timing_line("time to build", [](const Timing& t) { return format_seconds(t.build_seconds); });
  timing_line("peak memory", [](const Timing& t) {
    return t.peak_memory_bytes > 0 ? format_bytes(static_cast<double>(t.peak_memory_bytes)) : "";
  });
  std::set<std::string> metrics;
  std::vector<std::string> labels;
  for (const Row* row : rows) {
    labels.push_back(row->engine);
    for (const auto& metric : row->metrics) metrics.insert(metric.first);
  }
  for (const std::string& metric : metrics) {
    line(metric, [&](const Row& row) { return metric_text(lineup.results, row, metric); });
  }
  if (body.empty()) return body;
  return markup("<details><summary>All measurements</summary>{}</details>",
                scrolling_table("figures", "All measurements",
                                markup("<th>{}", engine_headings(lineup, labels)), body));
}

std::string sweep_figure(const Results& results, const SceneAbout& scene, const Row& row) {
  if (row.status != Status::Ok) return outcome_word(row);
  for (const Study& study : scene.studies) {
    if (row.metrics.contains(study.metric)) return metric_text(results, row, study.metric);
  }
  if (row.timing) return format_seconds(row.timing->step_seconds.value);
  return outcome_word(row);
}

}  // namespace

Markup results_table(const Lineup& lineup, const SceneRows& scene, const Contest& contest) {
  const Standings order = standings(scene.about, contest);
  Markup head = markup("<th>engine<th>verdict");
  std::vector<Markup> rows;
  for (const Standing& standing : order) {
    const Row& row = *standing.row;
    rows.push_back(markup(R"(<tr id="{}" data-engine="{}"><th scope="row">{}<td>{})",
                          fragment_of(contest, row), row.engine, engine_name(lineup.look(row)),
                          verdict_badge(row)));
  }
  for (const Column& column : columns_for(lineup.results, contest)) {
    std::vector<Markup> cells;
    for (const Standing& standing : order) cells.push_back(column.cell(standing));
    if (std::all_of(cells.begin(), cells.end(), std::mem_fn(&Markup::empty))) continue;
    head.add("<th>{}", column.heading);
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].add("<td>{}", cells[i]);
  }
  Markup body;
  for (const Markup& row : rows) body += row;
  return scrolling_table("figures results", "Results", head, body) += notes_on(lineup, order);
}

Markup row_details(const Lineup& lineup, const Contest& contest) {
  Markup rows;
  for (const Row* row : contest.rows) {
    rows.add("<dt>{}<dd>{}{}", engine_name(lineup.look(*row)), command_block(row->command),
             to_text(row->settings));
    if (!row->state_hash.empty()) rows.add(" <small>state hash {}</small>", row->state_hash);
  }
  return measurements_table(lineup, contest)
      .add(R"(<details><summary>Each row's command and effective settings</summary>)"
           R"(<dl class="facts">{}</dl></details>)",
           rows);
}

Markup sweep_table(const Lineup& lineup, const SceneRows& scene) {
  std::vector<std::string> labels = lineup.engines;
  std::set<std::string> present;
  for (const Contest& contest : scene.contests) {
    for (const Row* row : contest.rows) present.insert(row->engine);
  }
  std::erase_if(labels, [&](const std::string& label) { return !present.contains(label); });

  Markup body;
  for (const Contest& contest : scene.contests) {
    body.add(R"(<tr data-variant="{}"><th scope="row"><a href="#{}">{}</a>)", variant_key(contest),
             fragment_of(contest), contest.name);
    for (const std::string& label : labels) {
      body.add("<td>");
      for (const Row* row : contest.rows) {
        if (row->engine != label) continue;
        body.add(R"(<a class="{}" href="#{}">{}{}</a>)", tone_class(*row),
                 fragment_of(contest, *row), sweep_figure(lineup.results, scene.about, *row),
                 speed_cap(*row) > 0 ? ", capped" : "");
      }
    }
  }
  return scrolling_table("matrix sweep", "Variants",
                         markup("<th>Variant{}", engine_headings(lineup, labels)), body);
}

}  // namespace physbench::html
