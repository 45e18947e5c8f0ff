#include "cure_search.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "benchmarks/recommend/settings_search.hpp"

namespace physbench {
namespace {

constexpr double kMostEffort = 64;  // Times the first value. No game could pay for more.
constexpr int kMostCombinations = 24;

// An adapter lists the values that a game would ship. A count of iterations or substeps goes on
// doubling beyond those, so that a short list denies no engine its cure.
void extend_candidates(SettingInfo& setting, const Value& first) {
  const double* from = std::get_if<double>(&first);
  if (!setting.whole || from == nullptr || *from < 1 || setting.candidates.empty()) return;
  const Value largest = *std::max_element(setting.candidates.begin(), setting.candidates.end());
  const double most = std::min(kMostEffort * *from, setting.max.value_or(kMostEffort * *from));
  for (double factor = 2; factor * *from <= most; factor *= 2) {
    if (Value(factor * *from) > largest) setting.candidates.emplace_back(factor * *from);
  }
}

// The climb to a combination takes up whatever helps a little, at any cost. So each change is left
// out if the cure can do without it, and each count is lowered as far as it can be.
void trim(Cure& cure, const std::vector<SettingInfo>& settings, const Settings& start,
          const Attempt& attempt) {
  const auto take_if_cure = [&](const Values& changes) {
    // Single changes are known to fail.
    const bool cures = changes.size() > 1 && attempt(changes).value_or(2) <= 1;
    if (cures) cure.settings = changes;
    return cures;
  };
  for (const SettingInfo& setting : settings) {
    if (!cure.settings.contains(setting.key)) continue;
    const Value present = cure.settings.at(setting.key);
    Values less = cure.settings;
    less.erase(setting.key);
    if (take_if_cure(less) || !setting.whole) continue;
    for (const Value& value : std::set(setting.candidates.begin(), setting.candidates.end())) {
      less[setting.key] = value;
      if (value > start.at(setting.key) && value < present && take_if_cure(less)) break;
    }
  }
}

}  // namespace

Cure find_cure(std::vector<SettingInfo> settings, const Settings& start, double error,
               const Attempt& attempt) {
  for (SettingInfo& setting : settings) extend_candidates(setting, start.at(setting.key));
  SettingsSearch search(settings, start);
  search.record({*search.next(), 0, error});

  // Trials carry no time, so that the order, and with it the cure, is the same on every machine.
  Cure cure;
  std::vector<Trial> failures;
  const auto ends_search = [&](const Values& changes) {
    const std::optional<double> outcome = attempt(changes);
    cure.cut_short = !outcome;
    if (!outcome) return true;
    ++cure.tried;
    if (*outcome <= 1) cure.settings = changes;
    failures.push_back({changes, 0, *outcome});
    return cure.found();
  };

  // Until it hears of another trial, the search offers only the start's neighbors.
  while (const std::optional<Values> changes = search.next()) {
    if (ends_search(*changes)) return cure;
  }
  for (int combination = 0; combination < kMostCombinations; ++combination) {
    for (const Trial& trial : std::exchange(failures, {})) search.record(trial);
    const std::optional<Values> changes = search.next();
    if (!changes || ends_search(*changes)) break;
  }
  trim(cure, settings, start, attempt);
  return cure;
}

}  // namespace physbench
