// The scorecard, and the same cells scene by scene.
#include <fmt/core.h>

#include <algorithm>

#include "reports/summary/fairness.hpp"
#include "reports/summary/scorecard.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/support/text.hpp"
#include "views.hpp"

namespace physbench {
namespace {

std::string search_outcome(const Row& row) {
  if (!row.cure || is_cured(row)) return "";
  return row.cure->cut_short ? "search cut short" : "at every setting tried";
}

GridCell score_cell(const Results& results, const ScoreCell& score) {
  if (score.evidence == nullptr) return {.text = "not run", .tone = Tone::Faint, .verdict = true};
  const Row& row = *score.evidence;
  GridCell cell = verdict_cell(results, row);
  std::vector<std::string> asides = {search_outcome(row), cell.aside};
  if (score.grade == Grade::Partial) {
    cell.text = fmt::format("pass {} of {}", score.passed, score.passed + score.declined);
    cell.tone = Tone::Caution;
  } else if (score.grade == Grade::Borderline) {
    asides = {cell.aside, fails(row) ? cell.text : ""};
    cell.text = "borderline";
    cell.tone = Tone::Caution;
  } else if (score.grade == Grade::Cured) {
    asides = {cure_cost(row), score.cures > 1 ? count_of(score.cures - 1, "other cure") : "",
              row.approximations.empty() ? "" : "approx.",
              score.declined > 0 ? fmt::format("cannot run {}", score.declined) : ""};
    cell.text = "pass with " + cure_name(row);
    cell.tone = Tone::Caution;
  }
  asides.push_back(score.range);
  std::erase(asides, "");
  cell.aside = join(asides, "; ");
  return cell;
}

Grid card_grid(const Results& results, const Scorecard& card, const std::string& title) {
  Grid grid{{{title, false}}};
  for (const std::string& engine : card.engines)
    grid.columns.push_back(engine_column(results, engine));
  for (const ScoreLine& line : card.lines) {
    std::vector<GridCell>& cells = grid.rows.emplace_back();
    cells.push_back({.text = line.capability, .tip = join(line.scenes, ", ")});
    for (const ScoreCell& cell : line.cells) cells.push_back(score_cell(results, cell));
  }
  return grid;
}

}  // namespace

Grid scorecard_grid(const Results& results) {
  return card_grid(results, scorecard_of(results), "capability");
}

std::string scorecard_footnote(const Results& results) {
  std::vector<std::string> sentences;
  for (const EngineRecord& engine : results.context.engines) {
    if (!engine.ours || engine.position_bits <= engine.float_bits) continue;
    sentences.push_back(fmt::format("{} keeps positions in {}-bit floats, and the rest in {}.",
                                    engine.label, engine.position_bits, engine.float_bits));
  }
  std::vector<std::string> unscored;
  for (const SceneAbout& scene : results.scenes) {
    if (!scene.scored) unscored.push_back(scene.name);
  }
  if (!unscored.empty()) sentences.push_back("Run but not scored: " + list_of(unscored) + ".");
  return join(sentences, " ");
}

Grid cures_grid(const Results& results) {
  Scorecard card = scorecard_of(results, Lines::ByScene);
  std::erase_if(card.lines, [](const ScoreLine& line) {
    return std::none_of(line.cells.begin(), line.cells.end(), [](const ScoreCell& cell) {
      return cell.evidence != nullptr && cell.evidence->cure;
    });
  });
  return card_grid(results, card, "scene");
}

}  // namespace physbench
