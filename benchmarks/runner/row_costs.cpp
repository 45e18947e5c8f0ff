#include "row_costs.hpp"

#include "benchmarks/timing/instructions.hpp"
#include "sensitivity.hpp"

namespace physbench {
namespace {

// With so many, chaos moves a mean count by under 2.5 standard deviations of one.
constexpr std::size_t kRunsToCount = 8;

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
  const bool counts = wanted.counting != Counting::Off && row.status == Status::Ok;
  const bool in_full = counts && wanted.counting == Counting::EveryStart;
  const bool ran = row.status == Status::Ok || row.status == Status::Diverged;
  if (ran && (wanted.nudging != Nudging::Off || (in_full && replays.size() < kRunsToCount))) {
    add_sensitivity(*entry.judged, scene_case, *entry.contender, conditions,
                    wanted.nudging == Nudging::Thorough, in_full ? kRunsToCount : 0);
  }
  if (!counts) return std::nullopt;
  const Scene scene = scene_case.file.instantiate(scene_case.parameters, conditions.seed);
  try {
    require_valgrind();
    row.cost =
        count_instructions(entry.contender->command, {replays.data(), in_full ? replays.size() : 1},
                           scene.count_from, scene.count_to, conditions.limits);
    return std::nullopt;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace physbench
