#include "spread.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <functional>
#include <numeric>

namespace physbench {
namespace {

// Two medians of five normal draws differ by 0.76 σ, and five draws span 2.3 σ. Since a span is
// itself noisy, it takes 1.5 times the wider of two to keep false alarms near 1 in 10,000.
constexpr double kSpans = 1.5;
// A fault may widen the new ensemble, and must not thereby excuse itself.
constexpr double kMostWidening = 3;
// Chance moves so many starts all one way once in 1,000 times at most.
constexpr std::size_t kEnoughForSigns = 10;

double span_of(const std::vector<double>& values) {
  if (values.empty()) return 0;
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  return std::isfinite(*most - *least) ? *most - *least : 0;
}

// A large ensemble is often a designed grid, whose spread is no noise at all.
bool moved_one_way(const std::vector<double>& before, const std::vector<double>& after) {
  if (before.size() < kEnoughForSigns || before.size() != after.size()) return false;
  const double slack = 1e-3 * span_of(before);
  bool rose = false;
  bool fell = false;
  for (std::size_t i = 0; i < before.size(); ++i) {
    rose = rose || after[i] > before[i] + slack;
    fell = fell || after[i] < before[i] - slack;
  }
  return rose != fell;
}

double variance_of(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::reduce(values.begin(), values.end()) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return squares / (count - 1);
}

}  // namespace

// Student's t-test, in whichever form is the sharper. The paired form suits runs that differ from
// each other by design, and the two-sample form, with twice the degrees of freedom, chaotic ones.
double chance_margin(const std::vector<double>& before, const std::vector<double>& after) {
  if (before.size() < 2) return 0;
  const auto runs = static_cast<double>(before.size());
  const auto margin = [&](double variance, double freedom) {
    constexpr double kChance = 0.5e-4;  // For each form.
    return quantile(complement(boost::math::students_t(freedom), kChance)) *
           std::sqrt(variance / runs);
  };
  std::vector<double> rises(before.size());
  std::ranges::transform(after, before, rises.begin(), std::minus());
  return std::min(margin(variance_of(rises), runs - 1),
                  margin(variance_of(before) + variance_of(after), 2 * (runs - 1)));
}

double chaos_allowance(const std::vector<double>& before, const std::vector<double>& after,
                       bool wrecked) {
  if (moved_one_way(before, after)) return 0;
  const double old_span = span_of(before);
  const double widest = kMostWidening * old_span;
  if (after.size() < 2) return kSpans * widest;
  return kSpans * std::max(old_span, wrecked ? span_of(after) : std::min(span_of(after), widest));
}

}  // namespace physbench
