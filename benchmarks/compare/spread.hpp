// How far a chaotic scene's figure may move when nothing but rounding has changed.
#pragma once

#include <vector>

namespace physbench {

/// A change in rounding draws every start of a chaotic ensemble afresh. This bounds what that does
/// to their median or mean. Each list has one value for each start, or none if they are unknown.
/// `wrecked`: both sides fail, so that one heap of debris is as good as another.
double chaos_allowance(const std::vector<double>& before, const std::vector<double>& after,
                       bool wrecked);

/// How far the mean of these runs may rise by chance, but for once in 10,000 times. Both lists have
/// the same runs in the same order. It is 0 for a single run.
double chance_margin(const std::vector<double>& before, const std::vector<double>& after);

}  // namespace physbench
