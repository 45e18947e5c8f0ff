#include "spread.hpp"

#include <algorithm>
#include <cmath>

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

}  // namespace

double chaos_allowance(const std::vector<double>& before, const std::vector<double>& after,
                       bool wrecked) {
  if (moved_one_way(before, after)) return 0;
  const double old_span = span_of(before);
  const double widest = kMostWidening * old_span;
  if (after.size() < 2) return kSpans * widest;
  return kSpans * std::max(old_span, wrecked ? span_of(after) : std::min(span_of(after), widest));
}

}  // namespace physbench
