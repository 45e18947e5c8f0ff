// How far a chaotic scene's figure may move when nothing but rounding has changed.
#pragma once

#include <vector>

namespace physbench {

/// A change in rounding draws every start of a chaotic ensemble afresh. This bounds what that does
/// to their median or mean. Each list has one value for each start, or none if they are unknown.
/// `wrecked`: both sides fail, so that one heap of debris is as good as another.
double chaos_allowance(const std::vector<double>& before, const std::vector<double>& after,
                       bool wrecked);

}  // namespace physbench
