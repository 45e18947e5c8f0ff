#include "cures/cure_search.hpp"

#include <algorithm>
#include <utility>

#include "recommend/settings_search.hpp"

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

// Leaves out each change that the cure can do without. Single changes are known to fail.
void trim(Cure& cure, const Attempt& attempt) {
  const Values all = cure.settings;
  for (const auto& change : all) {
    if (cure.settings.size() <= 2) return;
    Values fewer = cure.settings;
    fewer.erase(change.first);
    if (attempt(fewer).value_or(2) <= 1) cure.settings = std::move(fewer);
  }
}

}  // namespace

Cure find_cure(std::vector<SettingInfo> settings, const Settings& start, double error,
               const Attempt& attempt) {
  for (SettingInfo& setting : settings) extend_candidates(setting, start.at(setting.key));
  SettingsSearch search(std::move(settings), start);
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
  trim(cure, attempt);
  return cure;
}

}  // namespace physbench
