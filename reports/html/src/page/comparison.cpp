// The page of `check` and `compare`. Each engine becomes two, its old self and its new, and the
// rest of the page shows them as it shows any rivals.
#include "reports/comparison.hpp"

#include "html/page.hpp"
#include "page/links.hpp"
#include "page/sections.hpp"
#include "reports/units.hpp"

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

std::string_view tone_class(Severity severity) {
  constexpr std::string_view kTones[] = {"faint", "faint", "good", "caution", "bad"};
  return kTones[static_cast<std::size_t>(severity)];
}

Markup finding(Severity severity, const Markup& subject, const std::vector<Change>& changes,
               const std::string& command) {
  Markup items;
  for (const Change& change : changes) {
    items.add("<li>{}", change.message);
    for (const std::string& detail : change.details) items.add("<small>{}</small>", detail);
  }
  return markup(
      R"(<div class="finding"><p><span class="badge {}">{}</span> {}</p><ul>{}</ul>{}</div>)",
      tone_class(severity), name_of(severity), subject, items,
      severity >= Severity::NotMeasured ? command_block(command) : Markup());
}

Markup ratio_cells(const RowComparison& pair) {
  Markup cells =
      markup("<td>{}<td>", pair.instruction_ratio ? format_change(*pair.instruction_ratio) : "");
  if (const std::optional<Interval>& time = pair.time_ratio) {
    cells.add("{} <small>{} to {}</small>", format_change(time->value), format_change(time->low),
              format_change(time->high));
  }
  return cells;
}

Edition edition_of(const Lineup& lineup, const Comparison& comparison) {
  Edition edition{.title = "physbench: " + headline(comparison)};
  std::map<const Row*, const Contest*> contests;
  for (const SceneRows& scene : lineup.scenes) {
    for (const Contest& contest : scene.contests) {
      for (const Row* row : contest.rows) contests[row] = &contest;
    }
  }

  std::map<Severity, Markup> findings;
  Markup hashes;
  for (const EngineComparison& engine : comparison.engines) {
    hashes += fact(engine.label, hash_agreement(engine));
    for (const Change& change : engine.changes) {
      findings[change.severity] +=
          finding(change.severity, markup("<b>{}</b>", engine.label), {change}, "");
    }
  }
  Markup all_rows;
  std::size_t rows_seen = 0;
  for (const RowComparison& pair : comparison.rows) {
    rows_seen += (pair.before ? 1 : 0) + (pair.after ? 1 : 0);
    const Row& row = lineup.results.rows[rows_seen - 1];
    const Contest& contest = *contests.at(&row);
    const Severity severity = pair.severity();
    const Markup engine = engine_name({pair.row().engine, lineup.look(row).number});
    const Markup link =
        markup(R"(<a href="#{}">{}</a>)", fragment_of(contest, row), variant_title(row));
    edition.shelves.emplace(row.scenario, name_of(severity));
    all_rows.add(
        R"(<tr><th scope="row">{}<td class="words">{}<td class="words"><span class="badge {}">{}</span>{})",
        link, engine, tone_class(severity), name_of(severity), ratio_cells(pair));
    if (pair.changes.empty()) continue;
    findings[severity] +=
        finding(severity, markup("{} on {}", engine, link), pair.changes, pair.command);
    edition.remarks[&contest] += finding(severity, engine, pair.changes, "");
  }

  edition.opening.add(R"(<header><p class="eyebrow">old: {} · new: {}</p><h1>{}</h1></header>)",
                      comparison.before_name, comparison.after_name, headline(comparison));
  for (auto worst = findings.rbegin(); worst != findings.rend(); ++worst)
    edition.opening += worst->second;
  for (const std::string& note : comparison.notes)
    edition.opening.add(R"(<p class="notice">{}</p>)", note);
  edition.opening.add(
      R"({}<h2>Every row</h2><dl class="facts">{}</dl>{})", scorecard_section(lineup), hashes,
      scrolling_table(
          "figures", "Every row",
          markup(
              R"(<th>scene<th class="words">engine<th class="words">change<th>instructions<th>time)"),
          all_rows));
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
