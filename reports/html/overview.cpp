// The first screen of a run's page: the answer.
#include "page.hpp"
#include "reports/summary/units.hpp"
#include "reports/svg/plots.hpp"
#include "scenarios/support/text.hpp"
#include "sections.hpp"

namespace physbench {
namespace html {
namespace {

Markup answer_section(const Lineup& lineup) {
  const Results& results = lineup.results;
  if (results.recommendation) {
    return markup(R"(<div class="advice"><div>{}</div><div>{}</div></div>)",
                  document_markup(lineup, recommendation_view(results)),
                  plot_grid(search_plots(lineup)));
  }
  return markup(R"(<p class="lede">{}</p>{})", run_answer(results),
                list_markup(lineup, totals_list(results), "totals"));
}

// What follows the scorecard.
Markup cures_section(const Lineup& lineup) {
  Markup section;
  if (const std::string footnote = scorecard_footnote(lineup.results); !footnote.empty())
    section.add("{}", document_markup(lineup, {Paragraph{footnote, Tone::Faint}}));
  if (const Grid cures = cures_grid(lineup.results); !cures.rows.empty())
    section.add("<h2>Cures</h2>{}", table_markup(lineup, cures, "matrix", "Cures"));
  return section;
}

Markup evidence_section(const Lineup& lineup) {
  if (lineup.scenes.empty()) return {};
  return markup(R"(<h2>Scorecard <small>Each cell opens its evidence.</small></h2>{}{})"
                "<h2>Scene by scene</h2>{}",
                table_markup(lineup, scorecard_grid(lineup.results), "matrix", "Scorecard"),
                cures_section(lineup),
                table_markup(lineup, winners_grid(lineup.results, Depth::Whole), "winners",
                             "Scene by scene"));
}

}  // namespace
}  // namespace html

std::string results_page(const Results& results, const std::filesystem::path& folder) {
  const html::Lineup lineup(results, folder);
  const std::string heading = fmt::format("{} on {}", count_of(lineup.engines.size(), "engine"),
                                          count_of(lineup.scenes.size(), "scene"));
  html::Edition edition{.title = "physbench: " + heading,
                        .machines = html::machine_section("Machine", results.context)};
  edition.opening.add(R"(<header><p class="eyebrow">{}</p><h1>{}</h1></header>{}{}{})",
                      join(provenance_of(results), " · "), heading,
                      html::document_markup(lineup, cautions_view(results)),
                      html::answer_section(lineup), html::evidence_section(lineup));
  return html::assemble(lineup, edition);
}

}  // namespace physbench
