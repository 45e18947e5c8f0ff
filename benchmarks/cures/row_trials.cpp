#include "row_trials.hpp"

#include <algorithm>
#include <array>

#include "benchmarks/recommend/settings_search.hpp"
#include "benchmarks/timing/replay.hpp"
#include "cure_search.hpp"
#include "reports/summary/summary.hpp"

namespace physbench {
namespace {

constexpr double kBarelyFailing = 1.001;
constexpr int kMostCostPasses = 40;
constexpr double kCostSeconds = 0.1;
constexpr double kJitCostSeconds = 0.5;  // The first passes still include its compiler's work.

// A borderline pass is luck as much as cure, so it counts as just failing.
double worst_error(const Row& row) {
  if (row.status != Status::Ok) return error_of({});
  double error = row.borderline ? kBarelyFailing : 0;
  for (const Check& check : row.checks) error = std::max(error, error_of(check));
  return error;
}

}  // namespace

RowTrials::RowTrials(const Case& scene_case, const Contender& contender,
                     const Conditions& conditions, double seconds)
    : case_(scene_case), contender_(contender), conditions_(conditions), budget_(seconds) {
  conditions_.limits.timeout_seconds = std::min(conditions.limits.timeout_seconds, seconds);
}

std::optional<Cure> RowTrials::search(const Row& failing) {
  if (failing.settings.empty() && failing.status != Status::Ok) return std::nullopt;
  Cure cure;
  try {
    const EngineInfo& info = worker().info();
    // What the user or the scene has set is part of the question.
    Values fixed = case_.file.instantiate(case_.parameters, conditions_.seed)
                       .engine_settings[contender_.name.empty() ? info.name : contender_.name];
    fixed.insert(contender_.overrides.begin(), contender_.overrides.end());
    std::vector<SettingInfo> open = info.settings;
    std::erase_if(open, [&](const SettingInfo& setting) { return fixed.contains(setting.key); });

    cure = find_cure(open, failing.settings, worst_error(failing),
                     [&](const Values& changes) { return attempt(changes); });
    if (cure.found()) cure.cost = cost_of(cure.settings);
  } catch (const WorkerError&) {
    if (!cure.found()) return std::nullopt;
  }
  return cure;
}

// Most settings fail on the first start, and so cost only that. A cure must pass the whole ensemble
// twice, the second time on a seed that had no part in choosing it.
std::optional<double> RowTrials::attempt(const Values& changes) {
  if (Clock::now() - began_ > budget_) return std::nullopt;
  const JudgedRow first = run(changes, conditions_.seed, true);
  if (first.row.status == Status::Timeout && Clock::now() - began_ > budget_) return std::nullopt;
  double error = worst_error(first.row);
  if (error > 1 || !first.starts_left_out) return error;
  for (const std::uint64_t seed : {conditions_.seed, conditions_.seed + 1}) {
    if (error <= 1) error = worst_error(run(changes, seed, false).row);
  }
  return error;
}

JudgedRow RowTrials::run(const Values& changes, std::uint64_t seed, bool first_start_only) {
  Contender changed = contender_;
  changed.overrides.insert(changes.begin(), changes.end());
  Conditions conditions = conditions_;
  conditions.seed = seed;
  JudgedRow judged = judge_row(case_, changed, conditions,
                               {.first_start_only = first_start_only, .worker = &worker()});
  if (broke_down(judged.row.status)) worker_.reset();
  return judged;
}

// The two take turns on the worker's own clock, and each is given its fastest pass.
std::optional<double> RowTrials::cost_of(const Values& changes) {
  const std::array rivals = {run({}, conditions_.seed, true), run(changes, conditions_.seed, true)};
  if (rivals[0].replays.empty() || rivals[1].replays.empty()) return std::nullopt;
  const double allowed = worker().info().jit ? kJitCostSeconds : kCostSeconds;
  std::array<double, 2> least{};
  double spent = 0;
  for (int pass = 0; pass < kMostCostPasses && spent < allowed; ++pass) {
    for (std::size_t i = 0; i < rivals.size(); ++i) {
      const Replay& replay = rivals[i].replays.front();
      begin_replay(worker(), replay);
      const double seconds = worker().step(replay.script, StepMode::Timed).seconds;
      least[i] = pass == 0 ? seconds : std::min(least[i], seconds);
      spent += seconds;
    }
  }
  return least[0] > 0 ? std::optional(least[1] / least[0]) : std::nullopt;
}

Worker& RowTrials::worker() {
  return worker_ ? *worker_ : worker_.emplace(contender_.command, conditions_.limits);
}

}  // namespace physbench
