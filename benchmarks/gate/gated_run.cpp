#include "gated_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "benchmarks/compare/upgrade.hpp"
#include "benchmarks/footprint/footprint.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

Change byte_verdict(const Contender& contender, std::size_t budget, const WorkerLimits& limits) {
  const auto unknown = [](const std::string& why) {
    return Change{Severity::NotMeasured, Subject::Bytes, why};
  };
  std::optional<EngineBytes> size;
  try {
    size = engine_bytes(contender.command, limits);
  } catch (const WorkerError& error) {
    return unknown(std::string("its size is unknown: ") + error.what());
  }
  if (!size) return unknown("its size cannot be told from that of its interpreter");
  const bool over = size->bytes > budget;
  return {over ? Severity::Regression : Severity::Notice, Subject::Bytes,
          fmt::format("{} bytes ({}), {} the budget of {}",
                      format_number(static_cast<double>(size->bytes)), size->basis,
                      over ? "over" : "within", format_number(static_cast<double>(budget)))};
}

const Contender& contender_of(const RunPlan& plan, const std::string& label) {
  return *std::ranges::find(plan.contenders, label, &Contender::label);
}

std::string command_for(const Comparison& comparison, const RowComparison& record, Sides sides,
                        const CheckRequest& request, const RunPlan& plan) {
  if (record.after == nullptr) return plan.command;
  const Row& row = *record.after;
  std::vector<std::string> words = {"physbench", "check",
                                    RowView(*comparison.after, row).scene.origin};
  const auto append = [&](const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  for (const auto& [name, value] : row.parameters) append({"--param", name + "=" + to_text(value)});
  append(arguments_for(contender_of(plan, row.engine), plan.conditions));
  if (sides == Sides::Labels && record.before != nullptr)
    append(arguments_for(contender_of(plan, record.before->engine), Conditions()));
  append(request.flags);
  return shell_join(words);
}

}  // namespace

RunOutcome run_for_check(const CheckRequest& request, RunPlan plan) {
  plan.weigh_memory = !request.tolerances.behavior_only;
  RunOutcome outcome = request.run(plan);
  if (outcome.interrupted) throw Interrupted();
  return outcome;
}

bool is_countable(const RowView& view, const Tolerances& tolerances) {
  return !tolerances.behavior_only && view.scene.ranked && view.build.countable &&
         view.row.status == Status::Ok;
}

FollowUp follow_up_for(const Pair& pair, const Results& described, Sides sides,
                       const Tolerances& tolerances) {
  const auto& [before, after] = pair;
  if (!same_scene(pair) || why_not_compared(pair)) return {};
  FollowUp wanted{.nudging = behaves_worse(pair, described) ? Nudging::Thorough : Nudging::Off};
  const bool has_old_count =
      sides == Sides::Baseline ? before.row.cost.has_value() : is_countable(before, tolerances);
  if (is_countable(after, tolerances) && has_old_count && counts_comparable(pair, sides)) {
    wanted.counting =
        before.row.state_hash == after.row.state_hash ? Counting::FirstStart : Counting::EveryStart;
  }
  return wanted;
}

void conclude(Comparison& comparison, Sides sides, const CheckRequest& request, const RunPlan& plan,
              const std::vector<EngineProblem>& problems) {
  const auto never_ran = [&](const Row* row) {
    return row != nullptr && std::ranges::any_of(problems, [&](const EngineProblem& problem) {
             return problem.kind == EngineProblem::CannotStart && problem.label == row->engine;
           });
  };
  std::erase_if(comparison.rows, [&](const RowComparison& record) {
    return never_ran(record.before) || never_ran(record.after);
  });
  comparison.after_folder = plan.record_into;
  if (sides != Sides::Baseline) comparison.before_folder = plan.record_into;
  compare_rows(comparison, sides, request.tolerances);
  for (RowComparison& record : comparison.rows)
    record.command = command_for(comparison, record, sides, request, plan);

  for (const EngineProblem& problem : problems) {
    std::vector<Change>& changes = engine_of(comparison, problem.label).changes;
    std::erase_if(changes, [](const Change& change) {
      return change.subject == Subject::Instructions && change.severity == Severity::NotMeasured;
    });
    changes.push_back({Severity::NotMeasured, Subject::Engine, problem.text()});
  }
  for (const auto& [label, budget] : request.byte_budgets) {
    engine_of(comparison, label)
        .changes.push_back(byte_verdict(contender_of(plan, label), budget, plan.conditions.limits));
  }
  for (EngineComparison& engine : comparison.engines) {
    for (Change& change : engine.changes) {
      if (change.severity == Severity::Regression) change.command = plan.command;
    }
  }
}

}  // namespace physbench
