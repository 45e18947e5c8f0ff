#include "row_costs.hpp"

#include "benchmarks/timing/instructions.hpp"

namespace physbench {
namespace {

// "stacking_tower/shift:0.01", as Google Benchmark writes a benchmark's arguments.
std::string contest_name(const Row& row) {
  std::string name = row.scenario;
  for (const auto& [key, value] : row.parameters) name += "/" + key + ":" + to_text(value);
  return name;
}

}  // namespace

void add_timings(const std::vector<JudgedContender>& contenders, const WorkerLimits& limits,
                 const RoundLimits& rounds) {
  std::vector<TimedContender> timed;
  std::vector<Row*> rows;
  for (const auto& [contender, judged] : contenders) {
    if (judged->row.status != Status::Ok || judged->row.steps == 0) continue;
    timed.push_back(
        {contender->label, contender->command, &judged->replays.front(), judged->awake});
    rows.push_back(&judged->row);
  }
  if (timed.empty()) return;

  const auto timings = time_contenders(contest_name(*rows.front()), timed, limits, rounds);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Row& row = *rows[i];
    row.timing = timings[i].timing;
    row.warnings = timings[i].warnings;
    if (!timings[i].repeatable) {
      row.repeatable = false;
      row.metrics[repeatable_metric().name] = 0;
    }
    if (const auto& error = timings[i].error) {
      record_fault(row, {error->fault(), std::string("while timed: ") + error->what()});
    }
  }
}

std::optional<std::string> examine(const JudgedContender& entry, const Case& scene_case,
                                   const FollowUp& wanted, const Conditions& conditions) {
  Row& row = entry.judged->row;
  const std::vector<Replay>& replays = entry.judged->replays;
  if (wanted.counting == Counting::Off || row.status != Status::Ok) return std::nullopt;
  const Scene scene = scene_case.file.instantiate(scene_case.parameters, conditions.seed);
  const auto count = [&](const Replay& replay) {
    return count_instructions(entry.contender->command, replay, scene.count_from, scene.count_to,
                              conditions.limits);
  };
  try {
    require_valgrind();
    Cost cost = count(replays.front());
    for (std::size_t i = 1; wanted.counting == Counting::EveryStart && i < replays.size(); ++i) {
      cost.start_instructions.push_back(count(replays[i]).instructions);
    }
    row.cost = std::move(cost);
    return std::nullopt;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace physbench
