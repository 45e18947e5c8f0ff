#include "reports/scorecard.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reports/grouping.hpp"
#include "reports/units.hpp"
#include "scenarios/text.hpp"

namespace physbench {
namespace {

std::string measured_error(const Results& results, const Row& row) {
  if (row.status != Status::Ok) return outcome_word(row);
  for (const Check& check : row.checks) {
    if (check.passed || !check.value) continue;
    return "fail " + format_quantity(*check.value, metric_info(results, check.metric).unit);
  }
  return "fail";
}

ScoreCell grade(const Results& results, const std::vector<const Row*>& rows) {
  const auto first = [&](auto&& matches) -> const Row* {
    const auto found =
        std::find_if(rows.begin(), rows.end(), [&](const Row* row) { return matches(*row); });
    return found != rows.end() ? *found : nullptr;
  };
  const auto cell = [&](Grade earned, const std::string& text, const Row* row) {
    const std::string detail =
        earned == Grade::Approximated ? join(row->approximations, "; ") : outcome_of(results, *row);
    return ScoreCell{earned, !row->approximations.empty(), text, detail, row};
  };
  if (rows.empty()) return {.text = "not run"};
  if (const Row* failed = first(fails))
    return cell(Grade::Fail, measured_error(results, *failed), failed);

  const Row* passed = first(passes);
  const Row* approximated =
      first([](const Row& row) { return passes(row) && !row.approximations.empty(); });
  if (const Row* declined =
          first([](const Row& row) { return row.status == Status::Unsupported; })) {
    if (passed == nullptr) return cell(Grade::Unsupported, "unsupported", declined);
    std::size_t passing = 0;
    std::size_t asked = 0;
    for (const Row* row : rows) {
      passing += passes(*row) ? 1 : 0;
      asked += passes(*row) || row->status == Status::Unsupported ? 1 : 0;
    }
    ScoreCell partial =
        cell(Grade::Partial, fmt::format("pass {} of {}", passing, asked), declined);
    partial.approximated = approximated != nullptr;
    return partial;
  }
  if (approximated != nullptr) return cell(Grade::Approximated, "approximated", approximated);
  if (passed != nullptr) return cell(Grade::Pass, "pass", passed);
  return cell(Grade::NotJudged, outcome_word(*rows[0]), rows[0]);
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
      capability.line.cells.push_back(grade(results, capability.rows[engine]));
    }
    card.lines.push_back(std::move(capability.line));
  }
  return card;
}

}  // namespace physbench
