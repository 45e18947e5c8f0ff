#include "measured_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "benchmarks/compare/upgrade.hpp"
#include "benchmarks/footprint/footprint.hpp"
#include "benchmarks/runner/parallel.hpp"
#include "benchmarks/timing/instructions.hpp"
#include "member_count.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

bool runs_by_default(const Contender& contender) {
  return contender.label == contender.name &&
         find_engine(contender.name).role == EngineRole::General;
}

Change byte_verdict(const Contender& contender, std::size_t budget, const WorkerLimits& limits) {
  std::optional<EngineBytes> size;
  try {
    size = engine_bytes(contender.command, limits);
  } catch (const WorkerError& error) {
    return {Severity::NotMeasured, "bytes", std::string("its size is unknown: ") + error.what()};
  }
  if (!size)
    return {Severity::NotMeasured, "bytes", "its size cannot be told from that of its interpreter"};
  const bool over = size->bytes > budget;
  return {over ? Severity::Regression : Severity::Notice, "bytes",
          fmt::format("{} bytes ({}), {} the budget of {}",
                      format_number(static_cast<double>(size->bytes)), size->basis,
                      over ? "over" : "within", format_number(static_cast<double>(budget)))};
}

struct CountJob {
  std::size_t entry = 0;
  std::size_t start = 0;
  std::optional<Cost> cost;
};

}  // namespace

MeasuredRun::MeasuredRun(const CheckRequest& request, const RunPlan& plan)
    : request_(request), plan_(plan) {
  RunOutcome outcome = request.run(plan);
  if (outcome.interrupted) throw Interrupted();
  results_ = std::move(outcome.results);
  entries_ = entries_of(results_);
  for (Entry& entry : entries_) {
    entry.build.by_default = runs_by_default(contender_of(entry.row.engine));
    const std::vector<Values> unpinned = case_of(entry.row).file.variants();
    entry.pinned =
        std::find(unpinned.begin(), unpinned.end(), entry.row.parameters) == unpinned.end();
  }
  for (const Contender& contender : plan.contenders) {
    for (const std::string& failure : outcome.start_failures) {
      if (!failure.starts_with(contender.label + ": ")) continue;
      unstarted_.insert(contender.label);
      problems_[contender.label] = "cannot start" + failure.substr(contender.label.size());
    }
  }
}

const Case& MeasuredRun::case_of(const Row& row) const {
  return *std::find_if(plan_.cases.begin(), plan_.cases.end(), [&](const Case& candidate) {
    return candidate.file.about().name == row.scenario && candidate.parameters == row.parameters;
  });
}

const Contender& MeasuredRun::contender_of(const std::string& label) const {
  return *std::find_if(plan_.contenders.begin(), plan_.contenders.end(),
                       [&](const Contender& candidate) { return candidate.label == label; });
}

bool MeasuredRun::is_countable(const Entry& entry) const {
  return !request_.tolerances.behavior_only && entry.ranked && entry.build.countable &&
         entry.row.status == Status::Ok;
}

void MeasuredRun::count(const std::set<const Entry*>& first_only,
                        const std::set<const Entry*>& in_full) {
  std::vector<CountJob> jobs;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const std::size_t starts = in_full.contains(&entries_[i]) ? entries_[i].row.starts.size()
                                                              : first_only.count(&entries_[i]);
    for (std::size_t start = 0; start < starts; ++start) jobs.push_back({i, start});
  }
  // The largest first, so that no core is left with a long one at the end.
  std::stable_sort(jobs.begin(), jobs.end(), [&](const CountJob& a, const CountJob& b) {
    return entries_[a.entry].row.bodies > entries_[b.entry].row.bodies;
  });

  std::mutex lock;
  int started = 0;
  for_each_in_parallel(jobs.size(), plan_.jobs, [&](std::size_t i) {
    const Row& row = entries_[jobs[i].entry].row;
    if (const std::scoped_lock guard(lock); request_.counting.progress) {
      request_.counting.progress(started++, static_cast<int>(jobs.size()),
                                 "counting " + row.scenario + " on " + row.engine);
    }
    try {
      require_valgrind();
      jobs[i].cost = count_start(case_of(row), static_cast<int>(jobs[i].start),
                                 contender_of(row.engine), plan_.conditions);
    } catch (const std::runtime_error& error) {
      // It ran well without callgrind, so this is no finding about the engine.
      const std::scoped_lock guard(lock);
      problems_.try_emplace(row.engine, std::string("cost is unchecked: ") + error.what());
    }
  });

  for (const CountJob& job : jobs) {
    std::optional<Cost>& cost = entries_[job.entry].row.cost;
    if (job.start == 0 || !job.cost) {
      cost = job.cost;
    } else if (cost) {
      cost->start_instructions.push_back(job.cost->instructions);
    }
    results_.rows[job.entry].cost = cost;
  }
}

void MeasuredRun::count_for(const std::vector<Pair>& pairs, Sides sides) {
  std::set<const Entry*> first_only;
  std::set<const Entry*> in_full;
  for (const Pair& pair : pairs) {
    if (pair.before == nullptr || pair.after == nullptr || !is_countable(*pair.after)) continue;
    const Row& before = pair.before->row;
    const bool has_old_count =
        sides == Sides::Baseline ? before.cost.has_value() : is_countable(*pair.before);
    if (!has_old_count || !counts_comparable(pair, sides) || !same_scene(pair) ||
        why_not_compared(pair))
      continue;
    (before.state_hash == pair.after->row.state_hash ? first_only : in_full)
        .insert({pair.before, pair.after});
  }
  count(first_only, in_full);
}

std::string MeasuredRun::command_for(const RowComparison& record, Sides sides) const {
  if (!record.after) return plan_.command;
  const Row& row = *record.after;
  std::vector<std::string> words = {"physbench", "check", case_of(row).file.about().origin};
  const auto append = [&](const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  for (const auto& [name, value] : row.parameters) append({"--param", name + "=" + to_text(value)});
  append(arguments_for(contender_of(row.engine), plan_.conditions));
  if (sides == Sides::Labels && record.before)
    append(arguments_for(contender_of(record.before->engine), Conditions()));
  append(request_.flags);
  return shell_join(words);
}

CheckOutcome MeasuredRun::conclude(Comparison comparison, std::vector<Pair> pairs,
                                   Sides sides) const {
  const auto never_ran = [&](const Entry* entry) {
    return entry != nullptr && unstarted_.contains(entry->row.engine);
  };
  std::erase_if(pairs,
                [&](const Pair& pair) { return never_ran(pair.before) || never_ran(pair.after); });
  comparison.after = {results_.complete, results_.context, results_.scenes, results_.metrics};
  comparison.after_folder = plan_.record_into;
  if (sides != Sides::Baseline) {
    comparison.before = comparison.after;
    comparison.before_folder = plan_.record_into;
  }
  compare_pairs(comparison, pairs, sides, request_.tolerances);
  for (RowComparison& record : comparison.rows) record.command = command_for(record, sides);

  for (const auto& [label, problem] : problems_) {
    std::vector<Change>& changes = engine_of(comparison, label).changes;
    std::erase_if(changes, [](const Change& change) {
      return change.subject == "instructions" && change.severity == Severity::NotMeasured;
    });
    changes.push_back({Severity::NotMeasured, "engine", problem});
  }
  for (const auto& [label, budget] : request_.byte_budgets) {
    engine_of(comparison, label)
        .changes.push_back(byte_verdict(contender_of(label), budget, plan_.conditions.limits));
  }
  for (EngineComparison& engine : comparison.engines) {
    for (Change& change : engine.changes) {
      if (change.severity == Severity::Regression) change.command = plan_.command;
    }
  }
  return {std::move(comparison), results_};
}

}  // namespace physbench
