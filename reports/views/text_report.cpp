// A run for the terminal or for Markdown: the answer first, then the evidence.
#include <fmt/core.h>

#include <algorithm>

#include "reports/document/columns.hpp"
#include "reports/summary/grouping.hpp"
#include "scenarios/support/text.hpp"
#include "views.hpp"

namespace physbench {
namespace {

// With more, a terminal gets the scorecard in place of each scene's tables.
constexpr std::size_t kMostScenesInBrief = 8;

void append(Document& document, Document more) {
  for (Block& block : more) document.push_back(std::move(block));
}

void add_titled(Document& document, const std::string& title, Grid grid) {
  if (!grid.rows.empty()) append(document, {Heading{title}, std::move(grid)});
}

void add_titled(Document& document, const std::string& title, List list) {
  if (!list.items.empty()) append(document, {Heading{title}, std::move(list)});
}

void add_scene(Document& document, const Results& results, const SceneRows& scene, Depth depth) {
  const bool swept = scene.contests.size() > 1;
  document.emplace_back(Heading{scene.about.name, swept ? "" : size_of(scene.contests[0])});
  if (depth != Depth::Brief && !scene.about.purpose.empty())
    document.emplace_back(Paragraph{scene.about.purpose});
  document.emplace_back(Paragraph{scene_sentence(results, scene)});

  constexpr std::size_t kMostTables = 3;
  if (scene.contests.size() > (scene.about.studies.empty() ? kMostTables : 2)) {
    append(document, sweep_view(results, scene));
    if (depth != Depth::Brief) document.emplace_back(times_grid(results, scene));
    document.emplace_back(notes_list(results, rows_of(scene), depth));
  } else {
    for (const Contest& contest : scene.contests) {
      if (swept) document.emplace_back(Heading{contest.name, size_of(contest), 3});
      document.emplace_back(results_grid(results, scene, contest, depth));
      document.emplace_back(notes_list(results, contest.rows, depth));
      if (depth != Depth::Brief) document.emplace_back(measurements_grid(results, contest));
    }
  }
  document.emplace_back(studies_list(results, scene, depth));
}

// Words for every engine do not fit across a terminal, so each line lists what is not a plain pass.
List scorecard_lines(const Grid& scorecard) {
  List list;
  std::vector<std::string> clean;
  for (const std::vector<GridCell>& cells : scorecard.rows) {
    std::vector<std::string> passing;
    Groups<std::pair<std::string, std::vector<std::string>>> others;
    for (std::size_t column = 1; column < cells.size(); ++column) {
      const GridCell& cell = cells[column];
      const std::string text = spelled_out(cell);
      if (cell.tone != Tone::Good) others[text].first = text;
      (cell.tone == Tone::Good ? passing : others[text].second)
          .push_back(scorecard.columns[column].title);
    }
    if (passing.size() + 1 == cells.size()) {
      clean.push_back(cells[0].text);
      continue;
    }
    Item& item = list.items.emplace_back(Item{cells[0].text});
    item.text = passing.empty() ? "no plain pass" : "✓ " + join(passing, ", ");
    item.tone = passing.empty() ? Tone::Plain : Tone::Good;
    for (const auto& [text, engines] : others.take())
      item.details.push_back(text + ": " + join(engines, ", "));
  }
  if (!clean.empty())
    list.items.insert(list.items.begin(), {"passed by all", join(clean, ", "), Tone::Good});
  return list;
}

// What a scorecard hides: breakdowns, and passes that come with a warning.
List warnings_list(const Results& results) {
  constexpr std::size_t kMostShown = 10;
  std::vector<const Row*> rows;
  for (const Row& row : results.rows) {
    const bool warned = !row_warnings(row).empty() || !row.law_warnings.empty();
    if (broke_down(row.status) || (warned && !fails(row))) rows.push_back(&row);
  }
  List list = notes_list(results, rows, Depth::Brief);
  if (const std::size_t all = list.items.size(); all > kMostShown) {
    list.items.resize(kMostShown);
    list.items.push_back({"", fmt::format("and {} more", all - kMostShown), Tone::Faint});
  }
  return list;
}

}  // namespace

Document run_document(const Results& results, Depth depth) {
  const std::string& version = results.context.version;
  Document document = {Heading{version.empty() ? "physbench" : "physbench " + version,
                               join(provenance_of(results), ", "), 1}};
  append(document, cautions_view(results));
  const std::vector<SceneRows> scenes = scenes_of(results);
  if (results.recommendation) {
    append(document, recommendation_view(results));
  } else if (scenes.size() > 1) {
    document.emplace_back(Heading{"Totals"});
    if (const std::string answer = run_answer(results); !answer.empty())
      document.emplace_back(Paragraph{answer});
    document.emplace_back(totals_list(results));
  }
  const bool outline = depth == Depth::Brief && scenes.size() > kMostScenesInBrief;
  if (outline) add_titled(document, "Fastest", winners_grid(results, depth));
  if (outline || depth != Depth::Brief) {
    if (outline) {
      add_titled(document, "Scorecard", scorecard_lines(scorecard_grid(results)));
    } else {
      add_titled(document, "Scorecard", scorecard_grid(results));
    }
    if (const std::string footnote = scorecard_footnote(results); !footnote.empty())
      document.emplace_back(Paragraph{footnote, Tone::Faint});
  }
  if (depth != Depth::Brief) add_titled(document, "Cures", cures_grid(results));
  if (outline) add_titled(document, "Warnings", warnings_list(results));
  for (const SceneRows& scene : scenes) {
    if (!outline) add_scene(document, results, scene, depth);
  }
  add_titled(document, "Engines", engines_list(results, depth));
  if (outline) {
    document.emplace_back(
        Paragraph{"Each scene's own tables are in report.md and report.html.", Tone::Faint});
  }
  return document;
}

}  // namespace physbench
