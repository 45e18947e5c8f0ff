#include "sensitivity.hpp"

#include <algorithm>
#include <cmath>

#include "reports/summary/summary.hpp"

namespace physbench {
namespace {

constexpr int kNudges = 4;
// An ensemble's starts already show how chaos scatters it.
constexpr int kNudgesOfAnEnsemble = 2;
constexpr std::size_t kLeastEnsemble = 3;

// By a tenth of what the gate would pass over anyway.
bool has_moved(double from, double to, const MetricInfo& metric) {
  if (std::isnan(from) || std::isnan(to)) return std::isnan(from) != std::isnan(to);
  return from != to && !(std::abs(to - from) <= (metric.resolution + 1e-5 * std::abs(from)) / 10);
}

double value_or_nan(const Row& row, const std::string& metric) {
  const auto found = row.metrics.find(metric);
  return found != row.metrics.end() ? found->second : std::nan("");
}

Sensitivity sensitivity_of(const Row& row, const std::vector<Row>& nudged,
                           const std::map<std::string, MetricInfo>& metrics) {
  Sensitivity sensitivity{static_cast<int>(nudged.size())};
  for (const Row& other : nudged) {
    sensitivity.failures += fails(other) ? 1 : 0;
    sensitivity.borderline_passes += passes(other) && other.borderline ? 1 : 0;
    sensitivity.breakdowns += other.status != Status::Ok ? 1 : 0;
  }
  for (const auto& [name, metric] : metrics) {
    std::vector<double> values;
    bool moved = false;
    for (const Row& other : nudged) {
      if (other.status != Status::Ok) continue;
      values.push_back(value_or_nan(other, name));
      moved = moved || has_moved(value_or_nan(row, name), values.back(), metric);
    }
    if (moved) sensitivity.metrics[name] = std::move(values);
  }
  return sensitivity;
}

}  // namespace

void add_sensitivity(JudgedRow& judged, const Case& scene_case, const Contender& contender,
                     const Conditions& conditions, bool thorough, std::size_t replays_wanted) {
  Row& row = judged.row;
  const auto metrics =
      validate(scene_case.file.instantiate(scene_case.parameters, conditions.seed));
  const int most = !thorough && row.starts.size() >= kLeastEnsemble ? kNudgesOfAnEnsemble : kNudges;
  std::vector<Row> nudged;
  for (int nudge = 1; nudge <= most; ++nudge) {
    JudgedRow again = judge_row(scene_case, contender, conditions, {.nudge = nudge});
    // An engine for one job may want its masses equal, or its pieces at rest.
    if (again.row.status == Status::Unsupported) break;
    for (Replay& replay : again.replays) {
      if (judged.replays.size() < replays_wanted) judged.replays.push_back(std::move(replay));
    }
    const bool alike = again.row.status == row.status && again.row.verdict == row.verdict;
    nudged.push_back(std::move(again.row));
    const bool is_steady = alike && sensitivity_of(row, nudged, metrics).metrics.empty();
    if (is_steady && !thorough && judged.replays.size() >= replays_wanted) break;
  }
  row.sensitivity = sensitivity_of(row, nudged, metrics);
}

}  // namespace physbench
