#include "reports/scorecard.hpp"

#include <algorithm>

#include "reports/grouping.hpp"

namespace physbench {
namespace {

ScoreCell grade(const std::vector<const Row*>& rows) {
  const auto first = [&](auto&& matches) -> const Row* {
    const auto found =
        std::find_if(rows.begin(), rows.end(), [&](const Row* row) { return matches(*row); });
    return found != rows.end() ? *found : nullptr;
  };
  const auto declines = [](const Row& row) { return row.status == Status::Unsupported; };
  ScoreCell cell;
  for (const Row* row : rows) {
    cell.passed += passes(*row) ? 1 : 0;
    cell.declined += declines(*row) ? 1 : 0;
  }
  const auto earns = [&](Grade earned, const Row* row) {
    if (cell.evidence != nullptr || row == nullptr) return;
    cell.grade = earned;
    cell.evidence = row;
  };
  earns(Grade::Fail, first(fails));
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
  std::map<std::string, std::vector<const Row*>> rows;  // By engine.
};

}  // namespace

Scorecard scorecard_of(const Results& results) {
  Groups<Capability> capabilities;
  for (const SceneRows& scene : scenes_of(results)) {
    const std::string& name =
        scene.about.capability.empty() ? scene.about.name : scene.about.capability;
    Capability& capability = capabilities[name];
    capability.line.capability = name;
    capability.line.scenes.push_back(scene.about.name);
    for (const Contest& contest : scene.contests) {
      for (const Row* row : contest.rows) capability.rows[row->engine].push_back(row);
    }
  }
  Scorecard card{engine_labels(results)};
  for (Capability& capability : capabilities.take()) {
    for (const std::string& engine : card.engines) {
      capability.line.cells.push_back(grade(capability.rows[engine]));
    }
    card.lines.push_back(std::move(capability.line));
  }
  return card;
}

}  // namespace physbench
