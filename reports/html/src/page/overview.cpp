// The first screen of a run's page: the answer.
#include <algorithm>

#include "html/page.hpp"
#include "page/links.hpp"
#include "page/sections.hpp"
#include "reports/grouping.hpp"
#include "reports/scorecard.hpp"
#include "reports/units.hpp"
#include "scenarios/text.hpp"

namespace physbench {
namespace html {
namespace {

std::string_view grade_class(Grade grade) {
  switch (grade) {
    case Grade::Pass:
      return "good";
    case Grade::Approximated:
      return "caution near";
    case Grade::Partial:
      return "caution";
    case Grade::Fail:
      return "bad";
    default:
      return "faint";
  }
}

/// For each engine, the capabilities that it passes, approximated or not.
std::vector<std::size_t> passed_lines(const Scorecard& card) {
  std::vector<std::size_t> passed(card.engines.size());
  for (const ScoreLine& line : card.lines) {
    for (std::size_t i = 0; i < passed.size(); ++i) {
      const Grade grade = line.cells[i].grade;
      passed[i] += grade == Grade::Pass || grade == Grade::Approximated ? 1 : 0;
    }
  }
  return passed;
}

std::string best_behaved(const Lineup& lineup) {
  const Scorecard card = scorecard_of(lineup.results);
  const std::vector<std::size_t> passed = passed_lines(card);
  if (passed.size() < 2 || card.lines.size() < 2) return "";
  const std::size_t most = *std::max_element(passed.begin(), passed.end());
  if (most == 0) return "";
  std::vector<std::string> best;
  for (std::size_t i = 0; i < passed.size(); ++i) {
    if (passed[i] == most) best.push_back(card.engines[i]);
  }
  const std::string who = list_of(best) + (best.size() == 1 ? " passes" : " pass");
  return most == card.lines.size() ? fmt::format("{} every line of the scorecard.", who)
                                   : fmt::format("{} the most lines of the scorecard: {} of {}.",
                                                 who, most, card.lines.size());
}

std::string most_often_fastest(const Lineup& lineup) {
  std::map<std::string, std::size_t> wins;
  std::size_t ranked = 0;
  for (const SceneRows& scene : lineup.scenes) {
    for (const Contest& contest : scene.contests) {
      const std::vector<Standing> order = standings(scene.about, contest);
      ranked += order[0].rank == 1 ? 1 : 0;
      for (const Standing& each : order) wins[each.row->engine] += each.rank == 1 ? 1 : 0;
    }
  }
  if (ranked < 2 || wins.size() < 2) return "";
  std::size_t most = 0;
  for (const auto& entry : wins) most = std::max(most, entry.second);
  std::vector<std::string> best = lineup.engines;
  std::erase_if(best, [&](const std::string& engine) { return wins[engine] < most; });
  return fmt::format(" {} first for speed in {} of {} timed variants.",
                     list_of(best) + (best.size() == 1 ? " ranks" : " each rank"), most, ranked);
}

std::string provenance(const Results& results) {
  const Context& context = results.context;
  Groups<std::string> profiles;
  for (const Row& row : results.rows) profiles[row.profile] = row.profile + " profile";
  std::vector<std::string> parts = {context.date.substr(0, context.date.find('T')), context.cpu,
                                    join(profiles.take(), ", ")};
  if (context.shards > 1)
    parts.push_back(fmt::format("shard {} of {}", context.shard, context.shards));
  std::erase(parts, "");
  return join(parts, " · ");
}

Markup cautions(const Results& results) {
  Markup notices;
  if (!results.complete) {
    notices.add(R"(<p class="notice">This run did not finish; these are the rows that did.</p>)");
  }
  if (results.rows.empty()) notices.add(R"(<p class="notice">There are no rows.</p>)");
  for (const EngineRecord& engine : results.context.engines) {
    if (!is_debug_build(engine)) continue;
    notices.add(
        R"(<p class="notice">{} is a debug build, and may be faster in a release build.</p>)",
        engine.label);
  }
  return notices;
}

/// Each engine that is the fastest to pass in some variant, with its time or in how many.
Markup fastest_of(const Lineup& lineup, const SceneRows& scene) {
  struct Wins {
    const Row* first = nullptr;
    const Contest* contest = nullptr;
    std::size_t count = 0;
  };
  Groups<Wins> by_engine;
  bool any_passes = false;
  for (const Contest& contest : scene.contests) {
    for (const Standing& standing : standings(scene.about, contest)) {
      any_passes = any_passes || passes(*standing.row);
      if (standing.rank != 1) continue;
      Wins& wins = by_engine[standing.row->engine];
      if (wins.count++ == 0) wins = {standing.row, &contest, 1};
    }
  }
  std::vector<Wins> winners = by_engine.take();
  std::stable_sort(winners.begin(), winners.end(),
                   [](Wins a, Wins b) { return a.count > b.count; });
  Markup cell;
  for (const Wins& wins : winners) {
    cell.add(R"(<a class="winner" href="#{}">{} <small>{}</small></a>)",
             fragment_of(*wins.contest, *wins.first), engine_name(lineup.look(*wins.first)),
             scene.contests.size() == 1
                 ? format_seconds(wins.first->timing->step_seconds.value)
                 : fmt::format("in {} of {}", wins.count, scene.contests.size()));
  }
  if (!cell.empty()) return cell;
  return markup(R"(<span class="muted">{}</span>)", !scene.about.ranked ? "not ranked"
                                                    : any_passes        ? "not timed"
                                                                        : "none");
}

Markup winners_section(const Lineup& lineup) {
  if (lineup.scenes.empty()) return {};
  Markup rows;
  for (const SceneRows& scene : lineup.scenes) {
    rows.add(R"(<tr><th scope="row"><a href="#{}">{}</a><td>{}<td>{})",
             fragment_of(scene.about.name), scene.about.name, fastest_of(lineup, scene),
             scene_sentence(lineup.results, scene));
  }
  return markup("<h2>Scene by scene</h2>{}",
                scrolling_table("winners", "Scene by scene",
                                markup("<th>Scene<th>Fastest that passes<th>Outcome"), rows));
}

}  // namespace

Markup scorecard_section(const Lineup& lineup) {
  const Scorecard card = scorecard_of(lineup.results);
  if (card.lines.empty()) return {};
  const std::map<const Row*, std::string> fragments = row_fragments(lineup);
  Markup rows;
  if (card.lines.size() > 1) {
    rows.add(R"(<tr class="total"><th scope="row">passed)");
    for (const std::size_t passed : passed_lines(card))
      rows.add("<td>{} of {}", passed, card.lines.size());
  }
  for (const ScoreLine& line : card.lines) {
    rows.add(R"(<tr><th scope="row">{})", line.capability);
    for (const ScoreCell& cell : line.cells) {
      if (cell.evidence == nullptr) {
        rows.add(R"(<td><span class="faint">{}</span>)", cell.text);
        continue;
      }
      const bool marked = cell.approximated && cell.grade != Grade::Approximated;
      rows.add(R"(<td><a class="{}" href="#{}" title="{}: {}">{}{}</a>)", grade_class(cell.grade),
               fragments.at(cell.evidence), variant_title(*cell.evidence), cell.detail, cell.text,
               marked ? " ≈" : "");
    }
  }
  Markup head = markup("<th>Capability");
  head += engine_headings(lineup, card.engines);
  return markup(
      R"(<h2>Scorecard</h2>{}<p class="note">A failure gives the first figure that missed )"
      "its limit. ≈ marks a scene that the engine had to approximate. Every cell leads to "
      "its evidence.</p>",
      scrolling_table("matrix", "Scorecard", head, rows));
}

}  // namespace html

std::string results_page(const Results& results, const std::filesystem::path& folder) {
  const html::Lineup lineup(results, folder);
  const bool advises = results.recommendation.has_value();
  const std::string heading =
      advises ? "Recommendation"
              : fmt::format("{} on {}", count_of(lineup.engines.size(), "engine"),
                            count_of(lineup.scenes.size(), "scene"));
  html::Edition edition{.title = "physbench: " + heading,
                        .machines = html::machine_section("Machine", results.context)};
  edition.opening.add(
      R"(<header><p class="eyebrow">{}</p><h1>{}</h1><p class="lede">{}</p></header>)",
      html::provenance(results), heading,
      advises ? results.recommendation->answer
              : html::best_behaved(lineup) + html::most_often_fastest(lineup));
  if (advises) edition.opening += html::recommendation_section(lineup);
  edition.opening.add("{}{}{}", html::cautions(results), html::scorecard_section(lineup),
                      html::winners_section(lineup));
  return html::assemble(lineup, edition);
}

}  // namespace physbench
