#include "settings_search.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace physbench {
namespace {

constexpr double kWorstError = 1000;

// A limit of 0 has no multiples, so there the value itself is the excess.
double raw_error(const Check& check, double value) {
  if (check.min && check.max && *check.max > *check.min) {
    return std::abs(2 * value - *check.min - *check.max) / (*check.max - *check.min);
  }
  if (!check.min && *check.max > 0) return value / *check.max;
  if (check.passed) return 0;
  const double limit = check.max && value > *check.max ? *check.max : *check.min;
  return 1 + std::abs(value - limit) / (limit == 0 ? 1 : std::abs(limit));
}

}  // namespace

double error_of(const Check& check) {
  if (!check.value) return kWorstError;
  const double error = raw_error(check, *check.value);
  return check.passed ? std::clamp(error, 0.0, 1.0) : std::clamp(error, 1.001, kWorstError);
}

bool is_better(const Trial& a, const Trial& b) {
  const auto key = [](const Trial& trial) {
    const double cost = trial.step_seconds * std::pow(kCostOfAChange, trial.changes.size());
    return std::tuple(std::max(1.0, trial.error), cost);
  };
  return key(a) < key(b);
}

SettingsSearch::SettingsSearch(std::vector<SettingInfo> settings, Settings start)
    : settings_(std::move(settings)), start_(std::move(start)) {}

std::optional<Values> SettingsSearch::next() {
  while (true) {
    for (; !queue_.empty(); queue_.pop_front()) {
      if (tried_.insert(queue_.front()).second) return queue_.front();
    }
    const auto open = std::find_if(trials_.begin(), trials_.end(), [&](const Trial& trial) {
      return !expanded_.contains(trial.changes);
    });
    if (open == trials_.end()) return std::nullopt;
    queue_neighbors(open->changes);
  }
}

void SettingsSearch::record(const Trial& trial) {
  const auto place = std::upper_bound(trials_.begin(), trials_.end(), trial, is_better);
  const bool is_best = place == trials_.begin();
  trials_.insert(place, trial);
  if (is_best) queue_neighbors(trial.changes);
}

// They go before whatever waits. The settings take turns, so that a short search touches each, and
// those already changed come last in a turn.
void SettingsSearch::queue_neighbors(const Values& changes) {
  expanded_.insert(changes);
  std::vector<std::tuple<std::size_t, bool, Values>> neighbors;
  for (const SettingInfo& setting : settings_) {
    const Value& first = start_.at(setting.key);
    std::vector<Value> values = setting.candidates;
    // Nearest first, by ratio, from the present value.
    const bool changed = changes.contains(setting.key);
    const Value& present = changed ? changes.at(setting.key) : first;
    if (changed) values.push_back(first);
    std::erase(values, present);
    if (const double* from = std::get_if<double>(&present)) {
      const auto distance = [&](const Value& value) {
        const double to = std::get<double>(value);
        return std::abs(to - *from) / (std::abs(to) + std::abs(*from));
      };
      std::stable_sort(values.begin(), values.end(),
                       [&](const Value& a, const Value& b) { return distance(a) < distance(b); });
    }
    for (std::size_t turn = 0; turn < values.size(); ++turn) {
      Values neighbor = changes;
      neighbor[setting.key] = values[turn];
      if (values[turn] == first) neighbor.erase(setting.key);
      neighbors.emplace_back(turn, changed, std::move(neighbor));
    }
  }
  std::stable_sort(neighbors.begin(), neighbors.end(), [](const auto& a, const auto& b) {
    return std::tie(std::get<0>(a), std::get<1>(a)) < std::tie(std::get<0>(b), std::get<1>(b));
  });
  for (auto neighbor = neighbors.rbegin(); neighbor != neighbors.rend(); ++neighbor) {
    queue_.push_front(std::move(std::get<2>(*neighbor)));
  }
}

}  // namespace physbench
