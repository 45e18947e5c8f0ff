#include "ensemble.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "scenarios/model/kinds.hpp"

namespace physbench {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

using Badness = std::function<double(double)>;

struct Entry {
  int start = 0;
  const Measurement* measurement = nullptr;  // Null if this start lacks the metric.
};

struct Combined {
  std::optional<double> value;
  Entry source;
};

// The best first, and those that lack the metric last. Equals keep the earliest start worst, so
// that a tie is decided by the scene as written.
std::vector<Entry> ranked(const std::vector<StartOutcome>& starts, const std::string& metric,
                          const Badness& badness) {
  std::vector<Entry> entries;
  for (int start = static_cast<int>(starts.size()) - 1; start >= 0; --start) {
    const Measurements& all = starts[static_cast<std::size_t>(start)].measurements;
    const auto found = all.find(metric);
    entries.push_back({start, found == all.end() ? nullptr : &found->second});
  }
  const auto key = [&](const Entry& entry) {
    return entry.measurement != nullptr ? badness(entry.measurement->value) : kInfinity;
  };
  std::stable_sort(entries.begin(), entries.end(),
                   [&](const Entry& a, const Entry& b) { return key(a) < key(b); });
  return entries;
}

Combined value_of(const Entry& entry) {
  if (entry.measurement == nullptr) return {std::nullopt, entry};
  return {entry.measurement->value, entry};
}

// `badness` picks the worst start; the median goes by the metric's own order.
Combined combine(const std::vector<StartOutcome>& starts, const MetricInfo& metric, Combine how,
                 const Badness& badness) {
  if (how == Combine::Worst || how == Combine::Mean) {
    const std::vector<Entry> entries = ranked(starts, metric.name, badness);
    Combined worst = value_of(entries.back());
    if (how == Combine::Worst || !worst.value) return worst;
    double sum = 0;
    for (const Entry& entry : entries) sum += entry.measurement->value;
    return {sum / static_cast<double>(entries.size()), worst.source};
  }
  const double sign = metric.worse == Worse::Lower ? -1 : 1;
  const std::vector<Entry> entries =
      ranked(starts, metric.name, [=](double v) { return sign * v; });
  // Of an even number, the worse of the middle two; of its equals, the earliest start.
  std::size_t middle = entries.size() / 2;
  while (middle + 1 < entries.size() &&
         value_of(entries[middle + 1]).value == value_of(entries[middle]).value) {
    ++middle;
  }
  return value_of(entries[middle]);
}

Badness badness_of(Worse worse) {
  return [worse](double value) {
    if (worse == Worse::Either) return std::abs(value);
    return worse == Worse::Higher ? value : -value;
  };
}

// How far outside the limits; negative inside them.
Badness excess_over(const Expectation& expectation) {
  return [&expectation](double value) {
    return std::max(expectation.min.value_or(-kInfinity) - value,
                    value - expectation.max.value_or(kInfinity));
  };
}

Combine way_of(const Expectation& expectation, const MetricInfo& metric) {
  return expectation.combine == Combine::Usual ? metric.combine : expectation.combine;
}

// The chance that fewer than `count` of `draws` come up, each with the chance `share`.
double binomial_below(int count, int draws, double share) {
  if (share == 0 || share == 1) return share * draws < count ? 1 : 0;
  double sum = 0;
  double log_term = draws * std::log(1 - share);
  for (int k = 0; k < count; ++k) {
    sum += std::exp(log_term);
    log_term += std::log((draws - k) * share / ((k + 1) * (1 - share)));
  }
  return sum;
}

// The moment at which the value first passed `max`, if that is known.
const Measurement& first_beyond(const Measurement& measurement, std::optional<double> max) {
  for (const Measurement& earlier : measurement.history) {
    if (max && earlier.value > *max) return earlier;
  }
  return measurement;
}

void add_names(const Measurement& measurement, const Moment& last, StartOutcome& outcome) {
  for (const auto body : {measurement.body, measurement.other}) {
    if (body) outcome.blamed.try_emplace(*body, last.bodies[*body].label.name);
  }
  if (const auto id = measurement.joint; id && !outcome.blamed_joints.contains(*id)) {
    const LabeledJoint& joint = last.joints[*id];
    outcome.blamed_joints[*id] = joint.name.empty()
                                     ? fmt::format("{} joint {}", name_of(joint.joint.kind), *id)
                                     : joint.name;
  }
}

}  // namespace

StartOutcome outcome_of(Measurements measurements, const Moment& last) {
  StartOutcome outcome{std::move(measurements)};
  for (const auto& [name, measurement] : outcome.measurements) {
    add_names(measurement, last, outcome);
    for (const Measurement& earlier : measurement.history) add_names(earlier, last, outcome);
  }
  return outcome;
}

std::map<std::string, double> combine_metrics(const std::vector<StartOutcome>& starts,
                                              const MetricTable& metrics) {
  std::map<std::string, double> combined;
  for (const auto& [name, metric] : metrics) {
    const auto value = combine(starts, metric, metric.combine, badness_of(metric.worse)).value;
    if (value) combined[name] = *value;
  }
  return combined;
}

DecidedCheck check_expectation(const Expectation& expectation,
                               const std::vector<StartOutcome>& starts, const MetricInfo& metric) {
  const Badness excess = excess_over(expectation);
  const Combined combined = combine(starts, metric, way_of(expectation, metric), excess);

  Check check{expectation.metric, combined.value, expectation.min, expectation.max};
  check.passed = combined.value && excess(*combined.value) <= 0;
  check.reason = expectation.reason;
  check.law = expectation.law;
  check.start = combined.source.start;
  if (const Measurement* measurement = combined.source.measurement) {
    const Measurement& shown = first_beyond(*measurement, expectation.max);
    const StartOutcome& outcome = starts[static_cast<std::size_t>(check.start)];
    check.step = shown.step;
    if (shown.body) check.body = outcome.blamed.at(*shown.body);
    if (shown.other) check.other = outcome.blamed.at(*shown.other);
    if (shown.joint) check.joint = outcome.blamed_joints.at(*shown.joint);
    check.right_place = shown.right_place;
    if (!check.passed) check.detail = shown.detail;
  }
  return {check, combined.source.start};
}

void StartTally::add(const Expectation& expectation, const MetricInfo& metric, bool passed) {
  const Badness excess = excess_over(expectation);
  int failures = 0;
  for (std::size_t start = 0; start < starts_.size(); ++start) {
    const Measurements& all = starts_[start].measurements;
    const auto found = all.find(metric.name);
    if (found != all.end() && excess(found->second.value) <= 0) continue;
    failed_[start] = true;
    ++failures;
  }
  // How many failing starts fail the check. A mean has no fixed number, so it gets the likeliest.
  const int size = static_cast<int>(starts_.size());
  const Combine how = way_of(expectation, metric);
  int fatal = how == Combine::Worst ? 1 : size - size / 2;
  if (how == Combine::Mean) fatal = passed ? failures + 1 : 1;
  chance_to_pass_ *= binomial_below(fatal, size, static_cast<double>(failures) / size);
  passed_ = passed_ && passed;
}

std::optional<int> StartTally::borderline() const {
  constexpr double kLeastChance = 0.05;
  if ((passed_ ? 1 - chance_to_pass_ : chance_to_pass_) < kLeastChance) return std::nullopt;
  return static_cast<int>(std::count(failed_.begin(), failed_.end(), false));
}

}  // namespace physbench
