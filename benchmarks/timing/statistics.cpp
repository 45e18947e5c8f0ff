#include "statistics.hpp"

#include <algorithm>
#include <boost/math/special_functions/binomial.hpp>
#include <cmath>

namespace physbench {
namespace {

// How many samples may be dropped from each end. The true median lies below the (k+1)-th smallest
// of n only if at most k fall below it, which has the probability Σ C(n, i) / 2ⁿ for i ≤ k.
std::size_t droppable(std::size_t count) {
  const auto n = static_cast<unsigned>(count);
  double tail = 0;
  for (unsigned k = 0;; ++k) {
    tail += std::ldexp(boost::math::binomial_coefficient<double>(n, k), -static_cast<int>(n));
    if (tail > 0.025) return k == 0 ? 0 : k - 1;
  }
}

}  // namespace

double percentile(std::vector<double> samples, double share) {
  std::sort(samples.begin(), samples.end());
  const auto rank =
      static_cast<std::size_t>(std::ceil(share * static_cast<double>(samples.size())));
  return samples[std::clamp<std::size_t>(rank, 1, samples.size()) - 1];
}

Interval median_interval(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  const std::size_t n = samples.size();
  const std::size_t dropped = droppable(n);
  return {(samples[(n - 1) / 2] + samples[n / 2]) / 2, samples[dropped], samples[n - 1 - dropped]};
}

Interval paired_ratio(const std::vector<double>& a, const std::vector<double>& b) {
  std::vector<double> ratios(a.size());
  std::transform(a.begin(), a.end(), b.begin(), ratios.begin(), std::divides<>());
  return median_interval(std::move(ratios));
}

}  // namespace physbench
