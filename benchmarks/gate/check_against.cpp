// Old against new in one run: both sides are contenders, so their timed rounds interleave.
#include <unistd.h>

#include <algorithm>

#include "check.hpp"
#include "gated_run.hpp"
#include "reports/summary/summary.hpp"
#include "reports/summary/units.hpp"

namespace physbench {
namespace {

using OldLabels = std::map<std::string, std::string>;  // For each label that is gated.

std::vector<RowComparison> pairs_by_label(const Results& results, const OldLabels& old_labels) {
  std::map<std::string, const Row*> by_key;
  for (const Row& row : results.rows) by_key[row_key(row)] = &row;
  std::vector<RowComparison> pairs;
  for (const Row& row : results.rows) {
    const auto old_label = old_labels.find(row.engine);
    if (old_label == old_labels.end()) continue;
    pairs.push_back(
        {by_key.at(row_key({row.scenario, row.parameters, old_label->second, row.profile})), &row});
  }
  return pairs;
}

Comparison check_together(const CheckRequest& request, RunPlan plan, Comparison comparison,
                          Sides sides, const OldLabels& old_labels) {
  plan.timing = !request.tolerances.behavior_only;
  plan.follow_up = [&](const Results& scene, const Row& row) {
    FollowUp most;
    for (const Row& other : scene.rows) {
      const auto gates = [&](const Row& before, const Row& after) {
        const auto old_label = old_labels.find(after.engine);
        if (old_label == old_labels.end() || old_label->second != before.engine) return;
        const FollowUp wanted =
            follow_up_for({{scene, before}, {scene, after}}, scene, sides, request.tolerances);
        most.counting = std::max(most.counting, wanted.counting);
        most.nudging = std::max(most.nudging, wanted.nudging);
      };
      if (other.parameters != row.parameters) continue;
      gates(row, other);
      gates(other, row);
    }
    return most;
  };
  RunOutcome outcome = run_for_check(request, plan);
  comparison.before = comparison.after = std::make_shared<Results>(std::move(outcome.results));
  comparison.rows = pairs_by_label(*comparison.after, old_labels);
  conclude(comparison, sides, request, plan, outcome.problems);
  return comparison;
}

}  // namespace

Contender in_other_build(const Contender& contender, const std::string& program) {
  if (contender.name.empty()) {
    throw InputError({.key = "--against"}, "'" + contender.label +
                                               "' is not a built-in engine; give each of its "
                                               "builds a label with --engine-cmd");
  }
  std::error_code ignored;
  const bool on_path =
      program.find('/') == std::string::npos && !std::filesystem::exists(program, ignored);
  if (!on_path &&
      (access(program.c_str(), X_OK) != 0 || std::filesystem::is_directory(program, ignored))) {
    throw InputError({.key = "--against"}, "'" + program + "' is not a program");
  }
  const std::string path = on_path ? program : std::filesystem::absolute(program).string();
  return {"old " + contender.label,
          contender.name,
          {path, "worker", contender.name},
          contender.overrides};
}

Comparison check_against_build(const CheckRequest& request, const std::string& program) {
  RunPlan plan = request.plan;
  plan.contenders.clear();
  OldLabels old_labels;
  for (const Contender& contender : request.plan.contenders) {
    plan.contenders.push_back(in_other_build(contender, program));
    old_labels[contender.label] = plan.contenders.back().label;
    plan.contenders.push_back(contender);
  }
  for (const auto& [label, old_label] : old_labels) {
    if (old_labels.contains(old_label))
      throw InputError("--against needs the label '" + old_label + "' for itself");
  }
  return check_together(request, std::move(plan), {program, "this build"}, Sides::Builds,
                        old_labels);
}

Comparison check_against_engine(const CheckRequest& request, const std::string& label) {
  std::vector<std::string> labels;
  OldLabels old_labels;
  for (const Contender& contender : request.plan.contenders) {
    labels.push_back(contender.label);
    if (contender.label != label) old_labels[contender.label] = label;
  }
  if (std::erase(labels, label) == 0)
    throw InputError({.key = "--against-engine"}, unknown_name("engine label", label, labels));
  if (labels.empty())
    throw InputError({.key = "--against-engine"},
                     "name another engine to gate against '" + label + "'");
  return check_together(request, request.plan, {label, list_of(labels)}, Sides::Labels, old_labels);
}

}  // namespace physbench
