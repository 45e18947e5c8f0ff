// The page of `check` and `compare`. Each engine becomes two, its old self and its new, and the
// rest of the page shows them as it shows any rivals.
#include "reports/comparison.hpp"

#include "html/page.hpp"
#include "page/links.hpp"
#include "page/sections.hpp"
#include "reports/units.hpp"
#include "scenarios/text.hpp"

namespace physbench {
namespace html {
namespace {

std::string side_label(const std::string& engine, bool old) {
  return engine + (old ? " (old)" : " (new)");
}

/// Old before new, in the order of the comparison's rows.
Results side_by_side(const Comparison& comparison) {
  Results merged{.complete = true};
  for (const Results* side : {&comparison.after, &comparison.before}) {
    merged.scenes.insert(merged.scenes.end(), side->scenes.begin(), side->scenes.end());
    merged.metrics.insert(side->metrics.begin(), side->metrics.end());
    for (EngineRecord engine : side->context.engines) {
      engine.label = side_label(engine.label, side == &comparison.before);
      merged.context.engines.push_back(std::move(engine));
    }
  }
  // The two sides may have been timed on different machines, so no ranking is made of them.
  for (SceneAbout& scene : merged.scenes) scene.ranked = false;
  for (const RowComparison& pair : comparison.rows) {
    for (const std::optional<Row>* row : {&pair.before, &pair.after}) {
      if (!*row) continue;
      merged.rows.emplace_back(**row).engine = side_label((*row)->engine, row == &pair.before);
    }
  }
  return merged;
}

void pair_up(Lineup& lineup, const Comparison& comparison) {
  std::map<std::string, int> numbers;
  const auto enter = [&](const std::string& engine) {
    const int number = numbers.emplace(engine, static_cast<int>(numbers.size())).first->second;
    for (const bool old : {true, false}) {
      const std::string label = side_label(engine, old);
      lineup.looks[label] = {label, number, old};
      lineup.folders[label] = old ? comparison.before_folder : comparison.after_folder;
    }
  };
  for (const EngineRecord& engine : comparison.after.context.engines) enter(engine.label);
  for (const RowComparison& pair : comparison.rows) enter(pair.row().engine);
}

Markup badge(Severity severity) {
  constexpr std::string_view kTones[] = {"faint", "faint", "good", "caution", "bad"};
  return markup(R"(<span class="badge {}">{}</span>)", kTones[static_cast<std::size_t>(severity)],
                name_of(severity));
}

/// Shows the first few changes, which are the worst, and folds the others away.
Markup finding(const Markup& subject, const std::vector<Change>& changes, std::size_t shown,
               const std::string& command) {
  Markup first, others;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    Markup& items = i < shown ? first : others;
    items.add("<li>{}", changes[i].message);
    for (const std::string& detail : changes[i].details) items.add("<small>{}</small>", detail);
  }
  if (!others.empty()) {
    others = markup("<details><summary>{} more</summary><ul>{}</ul></details>",
                    changes.size() - shown, others);
  }
  const Severity severity = changes[0].severity;
  return markup(R"(<div class="finding"><p>{} {}</p><ul>{}</ul>{}{}</div>)", badge(severity),
                subject, first, others,
                severity >= Severity::NotMeasured ? command_block(command) : Markup());
}

/// A row of the comparison, and where the page shows it.
struct Placed {
  const RowComparison* pair = nullptr;
  const Contest* contest = nullptr;
  Markup engine;
  Markup link;
};

std::vector<Placed> place_rows(const Lineup& lineup, const Comparison& comparison) {
  std::map<const Row*, const Contest*> contests;
  for (const SceneRows& scene : lineup.scenes) {
    for (const Contest& contest : scene.contests) {
      for (const Row* row : contest.rows) contests[row] = &contest;
    }
  }
  std::vector<Placed> placed;
  std::size_t rows_seen = 0;
  for (const RowComparison& pair : comparison.rows) {
    rows_seen += (pair.before ? 1 : 0) + (pair.after ? 1 : 0);
    const Row& row = lineup.results.rows[rows_seen - 1];
    const Contest* contest = contests.at(&row);
    placed.push_back(
        {&pair, contest, engine_name({pair.row().engine, lineup.look(row).number}),
         markup(R"(<a href="#{}">{}</a>)", fragment_of(*contest, row), variant_title(row))});
  }
  return placed;
}

Markup findings_worst_first(const Comparison& comparison, const std::vector<Placed>& rows) {
  constexpr std::size_t kShown = 4;
  std::map<Severity, Markup, std::greater<>> findings;
  for (const EngineComparison& engine : comparison.engines) {
    std::map<Severity, std::vector<Change>> changes;
    for (const Change& change : engine.changes) changes[change.severity].push_back(change);
    for (const auto& [severity, alike] : changes)
      findings[severity] += finding(markup("{}", engine.label), alike, kShown, "");
  }
  for (const Placed& row : rows) {
    if (row.pair->changes.empty()) continue;
    findings[row.pair->severity()] += finding(markup("{} on {}", row.engine, row.link),
                                              row.pair->changes, kShown, row.pair->command);
  }
  Markup all;
  for (const auto& entry : findings) all += entry.second;
  return all;
}

Markup every_row(const Comparison& comparison, const std::vector<Placed>& rows) {
  bool counted = false;
  bool timed = false;
  for (const RowComparison& pair : comparison.rows) {
    counted = counted || pair.instruction_ratio;
    timed = timed || pair.time_ratio;
  }
  Markup head = markup(R"(<th>scene<th class="words">engine<th class="words">change)");
  if (counted) head.add("<th>instructions");
  if (timed) head.add("<th>time <small>95% interval</small>");
  Markup body;
  for (const Placed& row : rows) {
    const RowComparison& pair = *row.pair;
    body.add(R"(<tr><th scope="row">{}<td class="words">{}<td class="words">{})", row.link,
             row.engine, badge(pair.severity()));
    if (counted)
      body.add("<td>{}", pair.instruction_ratio ? format_change(*pair.instruction_ratio) : "");
    if (timed) body.add("<td>");
    if (const std::optional<Interval>& time = pair.time_ratio) {
      body.add("{} <small>{} to {}</small>", format_change(time->value), format_change(time->low),
               format_change(time->high));
    }
  }
  Markup hashes;
  for (const EngineComparison& engine : comparison.engines)
    hashes += fact(engine.label, hash_agreement(engine));
  return markup(R"(<h2>Every row</h2><dl class="facts">{}</dl>{})", hashes,
                scrolling_table("figures", "Every row", head, body));
}

Edition edition_of(const Lineup& lineup, const Comparison& comparison) {
  const std::vector<Placed> rows = place_rows(lineup, comparison);
  Edition edition{.title = "physbench: " + headline(comparison)};
  for (const Placed& row : rows) {
    edition.shelves.emplace(row.pair->row().scenario, name_of(row.pair->severity()));
    if (!row.pair->changes.empty())
      edition.remarks[row.contest] += finding(row.engine, row.pair->changes, 1, "");
  }
  edition.opening.add(
      R"(<header><p class="eyebrow">old: {} · new: {}</p><h1>{}</h1><p class="purpose">{}</p></header>{}{}{})",
      comparison.before_name, comparison.after_name, headline(comparison),
      join(comparison.notes, " "), findings_worst_first(comparison, rows),
      scorecard_section(lineup), every_row(comparison, rows));
  edition.machines.add("{}{}", machine_section("Old", comparison.before.context),
                       machine_section("New", comparison.after.context));
  return edition;
}

}  // namespace
}  // namespace html

std::string comparison_page(const Comparison& comparison) {
  const Results merged = html::side_by_side(comparison);
  html::Lineup lineup(merged, {});
  html::pair_up(lineup, comparison);
  return html::assemble(lineup, html::edition_of(lineup, comparison));
}

}  // namespace physbench
