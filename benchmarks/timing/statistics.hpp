// Estimates that assume nothing about the distribution of the noise.
#pragma once

#include <vector>

#include "reports/record/results.hpp"

namespace physbench {

/// The value below which `share` of the samples lie, by nearest rank. There must be one at least.
double percentile(std::vector<double> samples, double share);

/// The median, between the two order statistics that enclose the true one with a probability of
/// 95% or more. Fewer than 6 samples cannot reach that, and get their whole range.
Interval median_interval(std::vector<double> samples);

/// median_interval of a[i] / b[i].
Interval paired_ratio(const std::vector<double>& a, const std::vector<double>& b);

}  // namespace physbench
