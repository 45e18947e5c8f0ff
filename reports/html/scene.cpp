// One scene: its studies, and each variant with its replay, table and plots.
#include <algorithm>

#include "links.hpp"
#include "reports/svg/plots.hpp"
#include "sections.hpp"

namespace physbench::html {
namespace {

Markup entry_of(const ByContest& markups, const Contest& contest) {
  const auto found = markups.find(&contest);
  return found != markups.end() ? found->second : Markup();
}

Markup sweep_overview(const Lineup& lineup, const SceneRows& scene) {
  return markup(R"(<div class="all-variants"><h2>All variants</h2>{}{}{}</div>)",
                document_markup(lineup, sweep_view(lineup.results, scene), "matrix sweep"),
                plot_grid(study_plots(lineup, scene)),
                list_markup(lineup, studies_list(lineup.results, scene, Depth::Whole)));
}

/// Every other figure, and each row's settings and command.
Markup row_details(const Lineup& lineup, const Contest& contest) {
  List rows;
  for (const Row* row : contest.rows) {
    Item& item = rows.items.emplace_back(engine_item(row->engine, to_text(row->settings)));
    if (!row->state_hash.empty()) item.details = {"state hash " + row->state_hash};
    item.command = row->command;
  }
  Markup details = table_markup(lineup, measurements_grid(lineup.results, contest), "figures",
                                "All measurements");
  if (!details.empty())
    details = markup("<details><summary>All measurements</summary>{}</details>", details);
  return details.add(
      "<details><summary>Each row's command and effective settings</summary>{}</details>",
      list_markup(lineup, rows));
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
  const std::string name =
      contest.name.empty() ? to_text(contest.rows[0]->parameters) : contest.name;
  return markup(R"(<div class="variant-head"><h2>{} <small>{}</small></h2></div>)",
                name.empty() ? "Replay" : name, size_of(contest));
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
    view.add("{}{}{}<h3>Results</h3>{}{}{}{}</section>", variant_head(contest),
             entry_of(replays, contest), entry_of(remarks, contest),
             table_markup(lineup, results_grid(lineup.results, scene, contest, Depth::Whole),
                          "figures results", "Results"),
             list_markup(lineup, notes_list(lineup.results, contest.rows, Depth::Whole), "remarks"),
             plot_grid(contest_plots(lineup, scene, contest)), row_details(lineup, contest));
  }
  return view.add("</section>");
}

}  // namespace physbench::html
