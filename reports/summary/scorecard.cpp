#include "scorecard.hpp"

#include <algorithm>
#include <set>

#include "fairness.hpp"
#include "grouping.hpp"
#include "studies.hpp"

namespace physbench {
namespace {

ScoreCell grade(const std::vector<const Row*>& rows) {
  const auto first = [&](auto&& matches) -> const Row* {
    const auto found =
        std::find_if(rows.begin(), rows.end(), [&](const Row* row) { return matches(*row); });
    return found != rows.end() ? *found : nullptr;
  };
  const auto declines = [](const Row& row) { return row.status == Status::Unsupported; };
  const auto cost = [](const Row& row) { return row.cure->cost.value_or(0); };
  ScoreCell cell;
  std::set<std::string> cures;
  const Row* costliest = nullptr;
  for (const Row* row : rows) {
    if (is_cured(*row)) {
      cures.insert(cure_name(*row));
      if (costliest == nullptr || cost(*row) > cost(*costliest)) costliest = row;
    }
    cell.passed += passes(*row) ? 1 : 0;
    cell.declined += declines(*row) ? 1 : 0;
  }
  cell.cures = cures.size();
  const auto earns = [&](Grade earned, const Row* row) {
    if (cell.evidence != nullptr || row == nullptr) return;
    cell.grade = earned;
    cell.evidence = row;
  };
  const auto uncured = [](const Row& row) { return fails(row) && !is_cured(row); };
  const auto wavers = [](const Row& row) { return !borderline_share(row).empty(); };
  earns(Grade::Fail, first([&](const Row& row) { return uncured(row) && !wavers(row); }));
  earns(Grade::Borderline, first(uncured));
  earns(Grade::Cured, costliest);
  earns(Grade::Borderline, first(wavers));
  earns(cell.passed > 0 ? Grade::Partial : Grade::Unsupported, first(declines));
  earns(Grade::Pass,
        first([](const Row& row) { return passes(row) && !row.law_warnings.empty(); }));
  earns(Grade::Pass,
        first([](const Row& row) { return passes(row) && !row.approximations.empty(); }));
  earns(Grade::Pass, first(passes));
  earns(Grade::NotJudged, rows.empty() ? nullptr : rows[0]);
  return cell;
}

struct Capability {
  ScoreLine line;
  std::map<std::string, std::vector<const Row*>> rows;                // By engine.
  std::map<std::string, std::pair<std::string, std::string>> ranges;  // Its scene, and the text.
};

void note_ranges(const SceneRows& scene, Capability& capability) {
  for (const Study& study : scene.about.studies) {
    if (study.kind != "range") continue;
    for (const Row* row : scene.contests[0].rows) {
      const Reach reach = reach_of(scene, study, row->engine);
      if (reach.first_wrong && reach.last_right)
        capability.ranges[row->engine] = {scene.about.name, reach.text};
    }
  }
}

}  // namespace

Scorecard scorecard_of(const Results& results, Lines lines) {
  Groups<Capability> capabilities;
  for (const SceneRows& scene : scenes_of(results)) {
    if (!scene.about.scored) continue;
    const bool alone = lines == Lines::ByScene || scene.about.capability.empty();
    const std::string& name = alone ? scene.about.name : scene.about.capability;
    Capability& capability = capabilities[name];
    capability.line.capability = name;
    capability.line.scenes.push_back(scene.about.name);
    note_ranges(scene, capability);
    for (const Contest& contest : scene.contests) {
      for (const Row* row : contest.rows) capability.rows[row->engine].push_back(row);
    }
  }
  Scorecard card{engine_labels(results)};
  for (Capability& capability : capabilities.take()) {
    for (const std::string& engine : card.engines) {
      capability.line.cells.push_back(grade(capability.rows[engine]));
      ScoreCell& cell = capability.line.cells.back();
      const auto& [scene, range] = capability.ranges[engine];
      if (range.empty()) continue;
      cell.range = scene == cell.evidence->scenario ? range : scene + " " + range;
    }
    card.lines.push_back(std::move(capability.line));
  }
  return card;
}

}  // namespace physbench
