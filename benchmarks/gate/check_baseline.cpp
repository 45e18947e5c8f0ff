#include <fmt/core.h>

#include <algorithm>

#include "benchmarks/compare/baseline.hpp"
#include "benchmarks/compare/selection.hpp"
#include "check.hpp"
#include "measured_run.hpp"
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
  std::vector<Entry> selected;
  std::vector<Entry> others;
};

SplitBaseline split(std::vector<Entry> entries, const Selection& selection) {
  SplitBaseline parts;
  for (Entry& entry : entries)
    (selection.covers(entry) ? parts.selected : parts.others).push_back(std::move(entry));
  return parts;
}

// A scene that is gone was dealt to no shard, so the first answers for it.
void keep_own_shard(std::vector<Entry>& entries, const Selection& selection,
                    const Results& results) {
  std::set<std::string> own;
  for (const Row& row : results.rows) own.insert(row.scenario);
  std::erase_if(entries, [&](const Entry& entry) {
    return selection.scenes.contains(entry.row.scenario) ? !own.contains(entry.row.scenario)
                                                         : results.context.shard != 1;
  });
}

RunPlan untimed(RunPlan plan) {
  plan.timing = false;
  return plan;
}

std::vector<Entry> read_for_update(const std::filesystem::path& path, bool force) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return {};
  try {
    return read_baseline(path);
  } catch (const InputError& error) {
    if (force) return {};
    throw InputError(std::string(error.what()) + "; --force replaces the file");
  }
}

void refuse_problems(const MeasuredRun& run) {
  for (const auto& [label, problem] : run.problems()) {
    throw MeasurementError(fmt::format("the baseline was not written: {}: {}", label, problem));
  }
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
      if (change.subject != "toolchain") continue;
      change = {Severity::Notice, change.subject, "the toolchain differs", change.details};
    }
    std::erase_if(engine.changes, [](const Change& change) {
      return change.severity == Severity::NotMeasured && change.subject == "instructions";
    });
  }
}

std::string update_summary(const std::filesystem::path& path, const std::vector<Pair>& pairs,
                           std::size_t others) {
  std::size_t added = 0;
  std::size_t removed = 0;
  std::size_t changed = 0;
  for (const Pair& pair : pairs) {
    if (pair.before == nullptr || pair.after == nullptr) {
      ++(pair.before == nullptr ? added : removed);
    } else if (baseline_json({*pair.before}) != baseline_json({*pair.after})) {
      ++changed;
    }
  }
  return fmt::format("Wrote {}: {} added, {} changed, {} removed, {} as before", path.string(),
                     count_of(added, "row"), changed, removed,
                     pairs.size() - added - removed - changed + others);
}

}  // namespace

CheckOutcome check_baseline(const CheckRequest& request, const std::filesystem::path& baseline) {
  const Selection selection = selection_of(request);
  SplitBaseline parts = split(read_baseline(baseline), selection);
  if (parts.selected.empty()) {
    const Entry& other = parts.others.front();
    throw InputError(
        {baseline.string()},
        fmt::format(
            "the selection matches none of its rows, such as {} on {} with the profile {}; name "
            "their scenes and engines, or add these with --update",
            other.origin, other.row.engine, other.row.profile));
  }
  const RunPlan plan = untimed(request.plan);
  MeasuredRun run(request, plan);
  keep_own_shard(parts.selected, selection, run.results());
  const std::vector<Pair> pairs = pair_up(parts.selected, run.entries());
  run.count_for(pairs, Sides::Baseline);

  CheckOutcome outcome = run.conclude({baseline.string(), "this build"}, pairs, Sides::Baseline);
  if (!parts.others.empty()) {
    outcome.comparison.notes.push_back(
        fmt::format("Outside the selection, so not checked: {} of the baseline.",
                    count_of(parts.others.size(), "row")));
  }
  return outcome;
}

CheckOutcome update_baseline(const CheckRequest& request, const std::filesystem::path& baseline,
                             bool force) {
  const SplitBaseline parts = split(read_for_update(baseline, force), selection_of(request));
  const RunPlan plan = untimed(request.plan);
  MeasuredRun run(request, plan);
  refuse_problems(run);
  if (!force) refuse_breakdowns(run.results());
  std::set<const Entry*> countable;
  for (const Entry& entry : run.entries()) {
    if (run.is_countable(entry)) countable.insert(&entry);
  }
  run.count({}, countable);
  refuse_problems(run);

  std::vector<Entry> entries = carried_over(parts.selected, run.entries());
  CheckOutcome outcome = run.conclude({baseline.string(), "this build"},
                                      pair_up(parts.selected, run.entries()), Sides::Baseline);
  drop_advice(outcome.comparison);
  outcome.comparison.update =
      update_summary(baseline, pair_up(parts.selected, entries), parts.others.size());
  entries.insert(entries.end(), parts.others.begin(), parts.others.end());
  write_atomically(baseline, baseline_json(std::move(entries)));
  return outcome;
}

}  // namespace physbench
