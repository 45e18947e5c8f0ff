#include "candidate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "footprint/footprint.hpp"
#include "reports/summary.hpp"
#include "reports/units.hpp"
#include "runner/judged_row.hpp"

namespace physbench {
namespace {

// One start may fail where the ensemble's median passes, but seldom by more than this.
constexpr double kPromisingError = 1.15;

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<std::string> code_for(const EngineInfo& info, const Settings& settings) {
  std::vector<std::string> lines;
  for (const SettingInfo& setting : info.settings) {
    const Value& value = settings.at(setting.key);
    if (setting.code.empty() || value == setting.shipped) continue;
    std::string& line = lines.emplace_back(setting.code);
    const std::string text = to_text(value);
    for (std::size_t slot = 0; (slot = line.find("{}", slot)) != std::string::npos;
         slot += text.size()) {
      line.replace(slot, 2, text);
    }
  }
  return lines;
}

}  // namespace

Candidate::Candidate(Contender contender, const RunPlan& plan, const Needs& needs)
    : contender_(std::move(contender)), plan_(plan), advice_{contender_.label} {
  try {
    info_ = Worker(contender_.command, plan.conditions.limits).info();
    advice_.reason = unmet_need(needs);
  } catch (const WorkerError& error) {
    throw MeasurementError(fmt::format("cannot start {}: {}", contender_.label, error.what()));
  }
  std::vector<SettingInfo> searched = info_.settings;
  std::erase_if(searched, [&](const SettingInfo& setting) {
    return contender_.overrides.contains(setting.key) ||
           (needs.features.bullets && setting.key == "continuous");
  });
  search_.emplace(searched, effective_settings(info_, plan.conditions.profile, contender_.overrides,
                                               contender_.label));
}

std::string Candidate::unmet_need(const Needs& needs) {
  const bool native = info_.runtime == "native";
  const bool web = info_.runtime.find("Node") != std::string::npos;
  if (needs.platform == Platform::Native && !native)
    return "is not native: runs on " + info_.runtime;
  if (needs.platform == Platform::Web && !web) return "is not a web engine";
  const std::pair<bool Features::*, const char*> kFeatures[] = {
      {&Features::joints, "has no joints"},
      {&Features::bullets, "has no continuous collision for bullets"},
      {&Features::snapshots, "has no exact snapshots"},
      {&Features::contacts, "reports no contacts"}};
  for (const auto& [feature, lack] : kFeatures) {
    if (needs.features.*feature && !(info_.features.*feature)) return lack;
  }
  const auto size = engine_bytes(contender_.command, plan_.conditions.limits);
  if (size) advice_.bytes = size->bytes;
  if ((needs.bytes || needs.smallest) && !size) return "has a size that cannot be measured";
  if (!needs.bytes || size->bytes <= *needs.bytes) return "";
  return fmt::format("is too large: {} ({}), limit {}",
                     format_bytes(static_cast<double>(size->bytes)), size->basis,
                     format_bytes(static_cast<double>(*needs.bytes)));
}

Contender Candidate::with(const Values& changes) const {
  Contender changed = contender_;
  changed.overrides.insert(changes.begin(), changes.end());
  return changed;
}

Trial Candidate::evaluate(const Values& changes, std::uint64_t seed, bool whole_ensemble) {
  const auto start = std::chrono::steady_clock::now();
  Conditions conditions = plan_.conditions;
  conditions.seed = seed;
  Trial trial{changes, 0, 0, true};
  for (const Case& scene_case : plan_.cases) {
    const JudgedRow judged =
        judge_row(scene_case, with(changes), conditions, {.first_member_only = !whole_ensemble});
    const Row& row = judged.row;
    if (row.status == Status::Unsupported && changes.empty()) {
      advice_.reason = fmt::format("does not support {}: {}", variant_title(row), row.reason);
      break;
    }
    if (row.status != Status::Ok) trial.error = error_of({});
    for (const Check& check : row.checks) trial.error = std::max(trial.error, error_of(check));
    if (scene_case.file.about().ranked) trial.step_seconds += judged.step_seconds;
    trial.whole_ensemble = trial.whole_ensemble && !judged.members_left_out;
    longest_scene_ = std::max(longest_scene_, row.steps);
  }
  seconds_spent_ += seconds_since(start);
  if (trial.whole_ensemble) ensemble_seconds_ = seconds_since(start);
  return trial;
}

bool Candidate::try_next() {
  const std::optional<Values> changes = is_out() ? std::nullopt : search_->next();
  if (!changes) return false;
  // An ensemble costs five times as much, so only a start that might take the lead gets one.
  Trial trial = evaluate(*changes, plan_.conditions.seed, false);
  if (is_out()) return false;
  Trial hoped = trial;
  hoped.error = 0;
  const std::vector<Trial>& trials = search_->trials();
  if (!trial.whole_ensemble && trial.error <= kPromisingError &&
      (trials.empty() || is_better(hoped, trials.front()))) {
    const double first_seconds = trial.step_seconds;
    trial = evaluate(*changes, plan_.conditions.seed, true);
    trial.step_seconds = std::min(trial.step_seconds, first_seconds);
  }
  search_->record(trial);
  advice_.changes = trials.front().changes;
  return true;
}

bool Candidate::confirm_next() {
  const std::vector<Trial>& trials = search_->trials();
  if (is_out() || confirmations_ == trials.size() || trials[confirmations_].error > 1) return false;
  const Values& changes = trials[confirmations_++].changes;
  if (evaluate(changes, fresh_seed(plan_), true).error <= 1) {
    advice_.changes = changes;
    return false;
  }
  // Should time run out here, the final run gets settings that have not failed yet.
  if (confirmations_ < trials.size() && trials[confirmations_].error <= 1) {
    advice_.changes = trials[confirmations_].changes;
  }
  return true;
}

double Candidate::pass_seconds() const {
  return search_->trials().empty() ? 0 : search_->trials().front().step_seconds * longest_scene_;
}

Contender Candidate::finalist() const { return with(advice_.changes); }

EngineAdvice Candidate::advice() const {
  EngineAdvice advice = advice_;
  advice.trials = search_->trials();
  if (is_out()) return advice;
  advice.changes = finalist().overrides;
  advice.code = code_for(
      info_, effective_settings(info_, plan_.conditions.profile, advice.changes, contender_.label));
  return advice;
}

}  // namespace physbench
