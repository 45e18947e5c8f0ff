// The part of the world in which the action is.
#pragma once

#include <vector>

#include "reports/html/lineup.hpp"

namespace physbench::html {

/// Takes in where the bodies go and the scenery near them, but does not chase a body that flies
/// off. It is never empty, and at most four times as long as it is wide.
/// With `steps`, only those moments count.
Bounds framing(const std::vector<Take>& takes, const std::vector<int>& steps = {});

}  // namespace physbench::html
