// One scene: its studies, and each variant with its replay, table and plots.
#include <algorithm>

#include "page/links.hpp"
#include "page/sections.hpp"
#include "reports/grouping.hpp"
#include "reports/studies.hpp"
#include "reports/summary.hpp"
#include "reports/units.hpp"
#include "svg/plots.hpp"

namespace physbench::html {
namespace {

Markup entry_of(const ByContest& markups, const Contest& contest) {
  const auto found = markups.find(&contest);
  return found != markups.end() ? found->second : Markup();
}

Markup study_findings(const Lineup& lineup, const SceneRows& scene) {
  Groups<std::pair<std::string, Markup>> by_engine;
  for (const StudyFigure& figure : study_figures(lineup.results, scene)) {
    auto& [engine, items] = by_engine[figure.engine];
    engine = figure.engine;
    items.add("<li>{}{}{}", figure.parameters.empty() ? "" : to_text(figure.parameters) + ": ",
              figure.text, figure.from_failing_rows ? " (from rows that fail)" : "");
  }
  Markup findings;
  for (const auto& [engine, items] : by_engine.take()) {
    findings.add("<dt>{}<dd><ul>{}</ul>", engine_name(lineup.looks.at(engine)), items);
  }
  return findings.empty() ? findings : markup(R"(<dl class="facts">{}</dl>)", findings);
}

Markup sweep_overview(const Lineup& lineup, const SceneRows& scene) {
  const std::vector<Drawing> plots = study_plots(lineup, scene);
  const Markup findings = study_findings(lineup, scene);
  if (plots.size() == 1) {
    return markup(R"(<div class="study"><div>{}</div>{}</div>{})", plot_grid(plots), findings,
                  sweep_table(lineup, scene));
  }
  Markup overview = plot_grid(plots) += sweep_table(lineup, scene);
  if (!findings.empty())
    overview.add("<details><summary>What the sweep shows</summary>{}</details>", findings);
  return overview;
}

/// The variant to show first: one with remarks, or else the one on which engines disagree most.
const Contest& foremost(const SceneRows& scene, const ByContest& remarks) {
  const auto interest = [&](const Contest& contest) {
    const auto count = [&](bool (*is)(const Row&)) {
      return std::count_if(contest.rows.begin(), contest.rows.end(),
                           [&](const Row* row) { return is(*row); });
    };
    return remarks.contains(&contest) ? PTRDIFF_MAX : count(passes) * count(fails);
  };
  return *std::max_element(
      scene.contests.begin(), scene.contests.end(),
      [&](const Contest& a, const Contest& b) { return interest(a) < interest(b); });
}

Markup variant_head(const Contest& contest) {
  const Row& row =
      **std::max_element(contest.rows.begin(), contest.rows.end(),
                         [](const Row* a, const Row* b) { return a->steps < b->steps; });
  const std::string size = row.steps > 0 ? bodies_and_steps(row) : "";
  const std::string name = contest.name.empty() ? to_text(row.parameters) : contest.name;
  return markup(R"(<div class="variant-head"><h2>{} <small>{}</small></h2></div>)",
                name.empty() ? "Replay" : name, size);
}

}  // namespace

Markup scene_view(const Lineup& lineup, const SceneRows& scene, const ByContest& remarks,
                  const ByContest& replays) {
  const SceneAbout& about = scene.about;
  const std::string capability = about.capability == about.suite ? "" : about.capability;
  const bool both = !about.suite.empty() && !capability.empty();
  Markup view = markup(
      R"(<section class="view" id="{}" data-scene="{}"><header><p class="eyebrow">{}{}{}</p>)"
      R"(<h1>{}</h1><p class="purpose">{}</p><p class="lede">{}</p></header>)",
      fragment_of(about.name), about.name, about.suite, both ? " · " : "", capability, about.name,
      about.purpose, scene_sentence(lineup.results, scene));
  if (scene.contests.size() > 1) {
    view += sweep_overview(lineup, scene);
    view.add(R"(<select class="variant-picker" aria-label="Variant">)");
    for (const Contest& contest : scene.contests) {
      view.add(R"(<option value="{}">{})", fragment_of(contest), contest.name);
    }
    view.add("</select>");
  }
  const Contest& first_shown = foremost(scene, remarks);
  for (const Contest& contest : scene.contests) {
    const std::string fragment = fragment_of(contest);
    view.add(
        "\n"
        R"(<section class="variant{}" data-variant="{}" data-link="{}"{}>)",
        &contest == &first_shown ? " foremost" : "", variant_key(contest), fragment,
        contest.name.empty() ? Markup() : markup(R"( id="{}")", fragment));
    view.add("{}{}{}<h3>Results</h3>{}{}{}</section>", variant_head(contest),
             entry_of(remarks, contest), entry_of(replays, contest),
             results_table(lineup, scene, contest),
             plot_grid(contest_plots(lineup, scene, contest)), row_details(lineup, contest));
  }
  return view.add("</section>");
}

}  // namespace physbench::html
