#include "candidate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <tuple>

#include "api_lines.hpp"
#include "benchmarks/footprint/footprint.hpp"
#include "benchmarks/runner/judged_row.hpp"
#include "benchmarks/runner/simulation.hpp"
#include "breakage.hpp"
#include "features.hpp"
#include "reports/summary/summary.hpp"
#include "reports/summary/units.hpp"

namespace physbench {
namespace {

// One start may fail where the ensemble's median passes, but seldom by more than this.
constexpr double kPromisingError = 1.15;
constexpr int kTriesAfterACure = 40;     // In search of a cheaper one.
constexpr double kCostOfASetting = 1.3;  // Each changed one is a thing more to get right in a game.
constexpr double kBudgetShare = 0.85;    // Of a step's budget, for cut settings: times are rough.

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// A step in which everything sleeps costs next to nothing.
double awake_step_seconds(const JudgedRow& judged) {
  const auto awake =
      static_cast<double>(std::count(judged.awake.begin(), judged.awake.end(), true));
  return awake == 0 ? judged.step_seconds : judged.step_seconds * judged.row.steps / awake;
}

}  // namespace

Candidate::Candidate(Contender contender, const RunPlan& plan, const Needs& needs)
    : contender_(std::move(contender)), plan_(plan), needs_(needs), advice_{contender_.label} {
  try {
    info_ = Worker(contender_.command, plan.conditions.limits).info();
    advice_.reason = unmet_need();
  } catch (const WorkerError& error) {
    throw MeasurementError(fmt::format("cannot start {}: {}", contender_.label, error.what()));
  }
  own_ = effective_settings(info_, plan.conditions.profile, contender_.overrides, contender_.label);
  start_search(needs.cheapest);
}

bool Candidate::is_of_the_platform() const {
  if (needs_.platform == Platform::Native) return info_.runtime == "native";
  return needs_.platform == Platform::Any || info_.runtime.find("Node") != std::string::npos;
}

std::string Candidate::unmet_need() {
  if (!is_of_the_platform()) return "runs on " + info_.runtime;
  if (std::string lack = first_unmet_feature(info_, needs_); !lack.empty()) return lack;
  const auto size = engine_bytes(contender_.command, plan_.conditions.limits);
  if (size) advice_.bytes = size->bytes;
  if ((needs_.bytes || needs_.smallest) && !size) return "has a size that cannot be measured";
  if (!needs_.bytes || size->bytes <= *needs_.bytes) return "";
  return fmt::format("is too large: {} ({}), limit {}",
                     format_bytes(static_cast<double>(size->bytes)), size->basis,
                     format_bytes(static_cast<double>(*needs_.bytes)));
}

// Less effort: a smaller count, or a safeguard switched off.
bool Candidate::is_lower(const std::string& key, const Value& value) const {
  const auto is_count = [&](const SettingInfo& setting) {
    return setting.key == key && setting.whole;
  };
  return value < own_.at(key) &&
         (std::holds_alternative<bool>(value) ||
          std::any_of(info_.settings.begin(), info_.settings.end(), is_count));
}

bool Candidate::goes_lower(const Values& changes) const {
  return std::any_of(changes.begin(), changes.end(),
                     [&](const auto& change) { return is_lower(change.first, change.second); });
}

void Candidate::start_search(bool downward) {
  std::vector<SettingInfo> searched = info_.settings;
  std::erase_if(searched, [&](const SettingInfo& setting) {
    return contender_.overrides.contains(setting.key);
  });
  for (SettingInfo& setting : searched) {
    const bool guards_bullets = setting.key == "continuous" || setting.key == "ccd_substeps";
    if (downward && !(needs_.features.bullets && guards_bullets)) continue;
    std::erase_if(setting.candidates,
                  [&](const Value& value) { return is_lower(setting.key, value); });
  }
  search_.emplace(searched, own_);
  downward_ = downward;
}

Contender Candidate::with(const Values& changes) const {
  Contender changed = contender_;
  changed.overrides.insert(changes.begin(), changes.end());
  return changed;
}

Candidate::Attempt Candidate::evaluate(const Values& changes, std::uint64_t seed,
                                       bool whole_ensemble) {
  const auto start = std::chrono::steady_clock::now();
  Conditions conditions = plan_.conditions;
  conditions.seed = seed;
  const bool lower = goes_lower(changes);
  Attempt attempt{{changes, 0, 0, true}};
  Trial& trial = attempt.trial;
  for (const Case& scene_case : plan_.cases) {
    const JudgedRow judged =
        judge_row(scene_case, with(changes), conditions, {.first_start_only = !whole_ensemble});
    const Row& row = judged.row;
    if (row.status == Status::Unsupported && changes.empty()) {
      advice_.reason = fmt::format("does not support {}: {}", variant_title(row), row.reason);
      break;
    }
    if (row.status != Status::Ok) trial.error = error_of({});
    for (const Check& check : row.checks) trial.error = std::max(trial.error, error_of(check));
    // Where a law only warns, it is still no saving to break it.
    for (const Check& law : row.law_warnings) {
      if (lower) trial.error = std::max(trial.error, error_of(law));
    }
    if (scene_case.file.about().ranked) {
      const double seconds = awake_step_seconds(judged);
      trial.step_seconds += seconds;
      attempt.fits &= !needs_.step_seconds || seconds * needs_.slowdown <=
                                                  *needs_.step_seconds * (lower ? kBudgetShare : 1);
    }
    trial.whole_ensemble = trial.whole_ensemble && !judged.starts_left_out;
    longest_scene_ = std::max(longest_scene_, row.steps);
  }
  seconds_spent_ += seconds_since(start);
  if (trial.whole_ensemble) ensemble_seconds_ = seconds_since(start);
  return attempt;
}

// An ensemble costs five times as much, so only a start that might take the lead gets one.
Candidate::Attempt Candidate::attempt(const Values& changes) {
  if (changes.empty()) return evaluate(changes, plan_.conditions.seed, true);
  Attempt first = evaluate(changes, plan_.conditions.seed, false);
  if (first.trial.whole_ensemble || first.trial.error > kPromisingError) return first;
  attempts_[changes] = first;
  attempts_[changes].trial.error = 0;
  if (best().trial.changes != changes) return first;
  Attempt whole = evaluate(changes, plan_.conditions.seed, true);
  whole.trial.step_seconds = std::min(whole.trial.step_seconds, first.trial.step_seconds);
  whole.fits |= first.fits;
  return whole;
}

const Candidate::Attempt& Candidate::best() const {
  const auto key = [&](const std::pair<const Values, Attempt>& entry) {
    const auto& [trial, fits, confirmed] = entry.second;
    const bool lower = goes_lower(trial.changes);
    const double per_change = needs_.cheapest ? kCostOfAChange : kCostOfASetting;
    const double cost = std::pow(per_change, trial.changes.size());
    if (needs_.cheapest || !fits) {
      return std::tuple(std::max(1.0, trial.error), !fits, 0, trial.step_seconds * cost);
    }
    // Cut no more than the budget asks: of the settings that fit, the dearest is the safest.
    return std::tuple(std::max(1.0, trial.error), false,
                      trial.changes.empty() ? 0
                      : lower               ? 2
                                            : 1,
                      lower ? cost / trial.step_seconds : trial.step_seconds * cost);
  };
  return std::min_element(attempts_.begin(), attempts_.end(),
                          [&](const auto& a, const auto& b) { return key(a) < key(b); })
      ->second;
}

bool Candidate::try_next() {
  const std::optional<Values> changes = is_out() ? std::nullopt : search_->next();
  if (!changes) return false;
  if (!attempts_.contains(*changes)) {
    const Attempt made = attempt(*changes);
    if (is_out()) return false;
    attempts_[*changes] = made;
  }
  search_->record(attempts_.at(*changes).trial);
  const auto& [trial, fits, confirmed] = best();
  if (trial.error > 1 || needs_.cheapest) return true;
  if (!fits && !downward_) start_search(true);
  return !fits || (!trial.changes.empty() && ++tries_since_pass_ < kTriesAfterACure);
}

bool Candidate::confirm_next() {
  if (is_out() || best().confirmed || best().trial.error > 1) return false;
  Attempt& chosen = attempts_.at(best().trial.changes);
  const Trial fresh = evaluate(chosen.trial.changes, fresh_seed(plan_), true).trial;
  chosen.confirmed = fresh.error <= 1;
  if (chosen.confirmed) return false;
  chosen.trial.error = fresh.error;
  search_->record(chosen.trial);
  tries_since_pass_ = 0;
  return true;
}

double Candidate::pass_seconds() const {
  return attempts_.empty() ? 0 : best().trial.step_seconds * longest_scene_;
}

Contender Candidate::finalist() const {
  return attempts_.empty() ? contender_ : with(best().trial.changes);
}

EngineAdvice Candidate::advice() const {
  EngineAdvice advice = advice_;
  for (const auto& entry : attempts_) advice.trials.push_back(entry.second.trial);
  std::stable_sort(advice.trials.begin(), advice.trials.end(), is_better);
  if (is_out()) return advice;
  const Contender chosen = finalist();
  advice.changes = chosen.overrides;
  advice.lacks = lacking_features(info_);
  if (best().trial.error > 1) return advice;
  if (goes_lower(best().trial.changes)) {
    advice.breaks = what_it_breaks(contender_, chosen, plan_.conditions);
  }
  // What each scene needs, with the settings that the scenes themselves ask for.
  Worker worker(chosen.command, plan_.conditions.limits);
  for (const Case& scene_case : plan_.cases) {
    const Scene scene = scene_case.file.instantiate(scene_case.parameters, plan_.conditions.seed);
    const Settings settings = settings_for(chosen, info_, scene, plan_.conditions.profile);
    const Simulation built(worker, scene, settings);
    for (const std::string& line : api_lines(info_, settings, built.built().differences.setup)) {
      std::vector<std::string>& code = advice.code;
      if (std::find(code.begin(), code.end(), line) == code.end()) code.push_back(line);
    }
  }
  return advice;
}

}  // namespace physbench
