// The answer of a whole run: totals and the fastest engines.
#include <fmt/core.h>

#include <algorithm>

#include "reports/summary/grouping.hpp"
#include "reports/summary/scorecard.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/support/text.hpp"
#include "views.hpp"

namespace physbench {
namespace {

bool is_timed(const Results& results) {
  return std::any_of(results.rows.begin(), results.rows.end(),
                     [](const Row& row) { return row.timing.has_value(); });
}

bool is_ours(const Results& results, const std::string& label) {
  const EngineRecord* record = engine_record(results, label);
  return record != nullptr && record->ours;
}

// How many variants each engine is the fastest to pass, ties included.
struct Wins {
  std::map<std::string, std::size_t> by_engine;
  std::size_t ranked = 0;

  void add(const SceneRows& scene) {
    for (const Contest& contest : scene.contests) {
      const std::vector<Standing> order = standings(scene.about, contest);
      ranked += order[0].rank == 1 ? 1 : 0;
      for (const Standing& each : order) by_engine[each.row->engine] += each.rank == 1 ? 1 : 0;
    }
  }
};

// One engine over the lines of the scorecard.
struct Total {
  std::string engine;
  std::size_t passed = 0;
  std::size_t cured = 0;
  std::size_t borderline = 0;
  std::size_t declined = 0;  // In whole or in part.
  std::size_t fastest = 0;
  std::vector<std::string> failures;
};

struct Totals {
  std::vector<Total> engines;  // In the scorecard's order.
  std::size_t lines = 0;       // Those on which some engine was judged.
  std::size_t ranked = 0;
};

Totals totals_of(const Results& results, const Scorecard& card) {
  Wins wins;
  for (const SceneRows& scene : scenes_of(results)) wins.add(scene);
  Totals totals{.ranked = wins.ranked};
  for (const std::string& engine : card.engines)
    totals.engines.push_back({.engine = engine, .fastest = wins.by_engine[engine]});
  for (const ScoreLine& line : card.lines) {
    const auto judged = [](const ScoreCell& cell) {
      return cell.grade != Grade::NotJudged && cell.grade != Grade::Unsupported;
    };
    if (std::none_of(line.cells.begin(), line.cells.end(), judged)) continue;
    ++totals.lines;
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      const ScoreCell& cell = line.cells[i];
      Total& total = totals.engines[i];
      total.passed += cell.grade == Grade::Pass ? 1 : 0;
      total.cured += cell.grade == Grade::Cured ? 1 : 0;
      total.borderline += cell.grade == Grade::Borderline ? 1 : 0;
      total.declined += cell.grade == Grade::Partial || cell.grade == Grade::Unsupported ? 1 : 0;
      if (cell.grade != Grade::Fail) continue;
      total.failures.push_back(
          fmt::format("{} ({}{})", line.capability, verdict_cell(results, *cell.evidence).text,
                      cell.evidence->approximations.empty() ? "" : ", approx."));
    }
  }
  return totals;
}

// The engines with the most of something, and how much that is.
std::pair<std::vector<std::string>, std::size_t> leaders(const Totals& totals,
                                                         std::size_t Total::*count) {
  std::size_t most = 0;
  for (const Total& total : totals.engines) most = std::max(most, total.*count);
  std::vector<std::string> names;
  for (const Total& total : totals.engines) {
    if (total.*count == most) names.push_back(total.engine);
  }
  return {names, most};
}

// The fastest to pass, its time or its share of the variants, and the next.
std::vector<GridCell> winner_cells(const Results& results, const SceneRows& scene) {
  Wins wins;
  wins.add(scene);
  const Row* best = nullptr;
  bool any_passes = false;
  for (const Contest& contest : scene.contests) {
    for (const Standing& each : standings(scene.about, contest)) {
      any_passes = any_passes || passes(*each.row);
      if (each.rank == 1 &&
          (best == nullptr || wins.by_engine[each.row->engine] > wins.by_engine[best->engine]))
        best = each.row;
    }
  }
  if (best == nullptr) {
    const char* why = !scene.about.ranked ? "not ranked" : any_passes ? "not timed" : "none";
    return {{why, Tone::Faint}, {}, {}};
  }
  std::vector<GridCell> cells = {engine_cell(results, best->engine), {}, {}};
  cells[0].link = {best};
  if (scene.contests.size() > 1) {
    cells[1].text = fmt::format("in {} of {}", wins.by_engine[best->engine], wins.ranked);
    return cells;
  }
  cells[1].text = format_seconds(best->timing->ranked_seconds());
  const std::vector<Standing> order = standings(scene.about, scene.contests[0]);
  if (order.size() < 2 || order[1].rank == 0) return cells;
  cells[2] = {.text = order[1].row->engine, .engine = order[1].row->engine};
  if (order[1].ratio) cells[2].aside = format_ratio(order[1].ratio->value) + " the time";
  if (order[1].rank == 1) cells[2].aside = "a tie";
  return cells;
}

}  // namespace

std::vector<std::string> provenance_of(const Results& results) {
  const Context& context = results.context;
  Groups<std::string> profiles;
  for (const Row& row : results.rows) profiles[row.profile] = "profile " + row.profile;
  std::vector<std::string> parts = {
      context.date.substr(0, context.date.find('T')), join(profiles.take(), ", "),
      context.shards > 1 ? fmt::format("shard {} of {}", context.shard, context.shards) : "",
      context.cpu,
      context.cores > 0 ? count_of(static_cast<std::size_t>(context.cores), "core") : ""};
  std::erase(parts, "");
  return parts;
}

Document cautions_view(const Results& results) {
  Document cautions;
  const auto add = [&](std::string text) {
    cautions.emplace_back(Paragraph{std::move(text), Tone::Caution});
  };
  if (!results.complete) add("This run did not finish; these are the rows that did.");
  if (results.rows.empty()) add("There are no rows.");
  for (const EngineRecord& engine : results.context.engines) {
    if (is_debug_build(engine) && is_timed(results))
      add(engine.label + " is a debug build, and may be faster in a release build.");
  }
  return cautions;
}

std::string run_answer(const Results& results) {
  const std::vector<SceneRows> scenes = scenes_of(results);
  if (scenes.size() == 1) return scene_sentence(results, scenes[0]);
  const Totals totals = totals_of(results, scorecard_of(results));
  if (totals.engines.size() < 2) return "";
  std::vector<std::string> sentences;
  if (const auto [names, most] = leaders(totals, &Total::passed); most > 0) {
    const std::string who = list_of(names) + (names.size() == 1 ? " passes" : " pass");
    sentences.push_back(most == totals.lines
                            ? who + " every line of the scorecard."
                            : fmt::format("{} the most lines of the scorecard: {} of {}.", who,
                                          most, totals.lines));
  }
  if (const auto [names, most] = leaders(totals, &Total::fastest); totals.ranked > 1) {
    sentences.push_back(fmt::format("{} the fastest to pass in {} of {} timed variants.",
                                    list_of(names) + (names.size() == 1 ? " is" : " are each"),
                                    most, totals.ranked));
  }
  return join(sentences, " ");
}

List totals_list(const Results& results) {
  constexpr std::size_t kMostNamed = 2;
  Totals totals = totals_of(results, scorecard_of(results));
  if (totals.lines == 0) return {};
  std::stable_sort(totals.engines.begin(), totals.engines.end(),
                   [](const Total& a, const Total& b) {
                     return std::pair(a.passed, a.fastest) > std::pair(b.passed, b.fastest);
                   });
  List list;
  for (Total& total : totals.engines) {
    std::string text = fmt::format("passes {} of {}", total.passed, totals.lines);
    if (total.cured > 0) text += fmt::format(", and {} more with a cure", total.cured);
    if (total.borderline > 0) text += fmt::format(", borderline in {}", total.borderline);
    if (total.declined > 0) text += fmt::format(", cannot run {}", total.declined);
    if (total.fastest > 0)
      text += fmt::format("; fastest in {} of {} timed", total.fastest, totals.ranked);
    Item& item = list.items.emplace_back(engine_item(total.engine, text));
    if (is_ours(results, total.engine)) item.text = "(ours) " + item.text;
    if (const std::size_t all = total.failures.size(); all > kMostNamed + 1) {
      total.failures.resize(kMostNamed);
      total.failures.push_back(fmt::format("{} more", all - kMostNamed));
    }
    if (!total.failures.empty()) item.details = {"fails " + list_of(total.failures)};
  }
  return list;
}

Grid winners_grid(const Results& results, Depth depth) {
  Grid grid{{{"scene", false},
             {"fastest that passes", false},
             {"a step"},
             {"next", false, 1},
             {"outcome", false}}};
  const bool timed = is_timed(results);
  for (const SceneRows& scene : scenes_of(results)) {
    std::vector<GridCell> cells = timed ? winner_cells(results, scene) : std::vector<GridCell>(3);
    if (depth == Depth::Brief && cells[0].engine.empty()) continue;
    cells.insert(cells.begin(),
                 {.text = scene.about.name, .link = {scene.contests[0].rows[0], Link::To::Scene}});
    cells.push_back({depth == Depth::Brief ? "" : scene_sentence(results, scene)});
    grid.rows.push_back(std::move(cells));
  }
  return grid;
}

}  // namespace physbench
