#include <fmt/core.h>

#include <algorithm>

#include "benchmarks/compare/baseline.hpp"
#include "benchmarks/compare/selection.hpp"
#include "check.hpp"
#include "gated_run.hpp"
#include "reports/summary/summary.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/support/files.hpp"

namespace physbench {
namespace {

Selection selection_of(const CheckRequest& request) {
  const RunPlan& plan = request.plan;
  Selection selection{
      .selectors = request.selectors,
      .pins = request.pins,
      .default_engines = request.default_engines,
      .profile = plan.conditions.profile == Profile::Matched ? "matched" : "default"};
  if (selection.selectors.empty()) selection.selectors = {"core"};
  if (std::erase(selection.selectors, "all") > 0) {
    for (const SceneFile& scene : find_scenes({"all"}))
      selection.selectors.push_back(scene.about().suite);
  }
  for (const Case& scene_case : plan.cases) {
    const std::string& name = scene_case.file.about().name;
    Values& pinned = selection.scenes[name];
    for (const auto& [key, value] : request.pins) {
      if (scene_case.parameters.contains(key)) pinned[key] = value;
    }
    for (const Contender& contender : plan.contenders) {
      selection.labels.insert(contender.label);
      selection.keys.insert(
          row_key({name, scene_case.parameters, contender.label, selection.profile}));
    }
  }
  return selection;
}

struct SplitBaseline {
  std::vector<const Row*> selected;
  std::vector<const Row*> others;
};

SplitBaseline split(const Results& baseline, const Selection& selection) {
  SplitBaseline parts;
  for (const Row& row : baseline.rows)
    (selection.covers({baseline, row}) ? parts.selected : parts.others).push_back(&row);
  return parts;
}

// A scene that is gone was dealt to no shard, so the first answers for it.
void keep_own_shard(std::vector<const Row*>& rows, const Selection& selection,
                    const Results& results) {
  std::set<std::string> own;
  for (const Row& row : results.rows) own.insert(row.scenario);
  std::erase_if(rows, [&](const Row* row) {
    return selection.scenes.contains(row->scenario) ? !own.contains(row->scenario)
                                                    : results.context.shard != 1;
  });
}

Results read_for_update(const std::filesystem::path& path, bool force) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return {};
  try {
    return read_baseline(path);
  } catch (const InputError& error) {
    if (force) return {};
    throw InputError(std::string(error.what()) + "; --force replaces the file");
  }
}

void refuse_problems(const std::vector<EngineProblem>& problems) {
  if (problems.empty()) return;
  throw MeasurementError(
      fmt::format("the baseline was not written: {}: {}", problems[0].label, problems[0].text()));
}

// A row that diverged does so every time, and is a finding like any failure.
void refuse_breakdowns(const Results& results) {
  for (const Row& row : results.rows) {
    if (!broke_down(row.status) || row.status == Status::Diverged) continue;
    throw MeasurementError(
        fmt::format("the baseline was not written: {} on {}: {}; --force stores such rows",
                    variant_title(row), row.engine, outcome_of(results, row)));
  }
}

// What could not be compared no longer matters once the new figures replace the old.
void drop_advice(Comparison& comparison) {
  comparison.notes.clear();
  for (EngineComparison& engine : comparison.engines) {
    for (Change& change : engine.changes) {
      if (change.subject != Subject::Toolchain) continue;
      change = {Severity::Notice, change.subject, "the toolchain differs", change.details};
    }
    std::erase_if(engine.changes, [](const Change& change) {
      return change.subject == Subject::Lack ||
             (change.severity == Severity::NotMeasured && change.subject == Subject::Instructions);
    });
  }
}

std::string stored_text(const RowView& view) {
  Results alone;
  add_to_baseline(alone, view);
  return baseline_json(alone);
}

// Writes the record's new rows in place of its old ones, and says what that changed.
std::string store(const Comparison& comparison, const std::vector<const Row*>& others,
                  const std::filesystem::path& path) {
  Results baseline;
  std::size_t added = 0;
  std::size_t removed = 0;
  std::size_t changed = 0;
  for (const RowComparison& pair : comparison.rows) {
    if (pair.after == nullptr) {
      ++removed;
    } else if (pair.before == nullptr) {
      ++added;
      add_to_baseline(baseline, {*comparison.after, *pair.after});
    } else {
      const RowView old(*comparison.before, *pair.before);
      replace_in_baseline(baseline, old, {*comparison.after, *pair.after});
      if (stored_text(old) != stored_text({baseline, baseline.rows.back()})) ++changed;
    }
  }
  for (const Row* row : others) add_to_baseline(baseline, {*comparison.before, *row});
  write_atomically(path, baseline_json(baseline));
  return fmt::format("Wrote {}: {} added, {} changed, {} removed, {} as before", path.string(),
                     count_of(added, "row"), changed, removed,
                     baseline.rows.size() - added - changed);
}

}  // namespace

Comparison check_baseline(const CheckRequest& request, const std::filesystem::path& path) {
  Comparison comparison{path.string(), "this build",
                        std::make_shared<Results>(read_baseline(path))};
  const Results& baseline = *comparison.before;
  const Selection selection = selection_of(request);
  SplitBaseline parts = split(baseline, selection);
  if (parts.selected.empty()) {
    const RowView other(baseline, *parts.others.front());
    throw InputError(
        {path.string()},
        fmt::format(
            "the selection matches none of its rows, such as {} on {} with the profile {}; name "
            "their scenes and engines, or add these with --update",
            other.scene.origin, other.row.engine, other.row.profile));
  }
  std::map<std::string, const Row*> old_rows;
  for (const Row* row : parts.selected) old_rows[row_key(*row)] = row;
  RunPlan plan = request.plan;
  plan.timing = false;
  plan.follow_up = [&](const Results& scene, const Row& row) {
    const auto old = old_rows.find(row_key(row));
    if (old == old_rows.end()) return FollowUp();
    return follow_up_for({{baseline, *old->second}, {scene, row}}, scene, Sides::Baseline,
                         request.tolerances);
  };
  RunOutcome outcome = run_for_check(request, plan);

  comparison.after = std::make_shared<Results>(std::move(outcome.results));
  keep_own_shard(parts.selected, selection, *comparison.after);
  comparison.rows = pair_up(parts.selected, *comparison.after);
  conclude(comparison, Sides::Baseline, request, plan, outcome.problems);
  if (!parts.others.empty()) {
    comparison.notes.push_back(
        fmt::format("Outside the selection, so not checked: {} of the baseline.",
                    count_of(parts.others.size(), "row")));
  }
  return comparison;
}

Comparison update_baseline(const CheckRequest& request, const std::filesystem::path& path,
                           bool force) {
  Comparison comparison{path.string(), "this build",
                        std::make_shared<Results>(read_for_update(path, force))};
  const SplitBaseline parts = split(*comparison.before, selection_of(request));
  RunPlan plan = request.plan;
  plan.timing = false;
  plan.follow_up = [&](const Results& scene, const Row& row) {
    return FollowUp{
        is_countable({scene, row}, request.tolerances) ? Counting::EveryStart : Counting::Off,
        Nudging::Quick};
  };
  RunOutcome outcome = run_for_check(request, plan);
  refuse_problems(outcome.problems);
  if (!force) refuse_breakdowns(outcome.results);

  comparison.after = std::make_shared<Results>(std::move(outcome.results));
  comparison.rows = pair_up(parts.selected, *comparison.after);
  conclude(comparison, Sides::Baseline, request, plan, {});
  drop_advice(comparison);
  comparison.update = store(comparison, parts.others, path);
  return comparison;
}

}  // namespace physbench
