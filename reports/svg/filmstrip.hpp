// A replay as still pictures: one row for each engine, one column for each moment.
#pragma once

#include <vector>

#include "drawing.hpp"
#include "reports/html/lineup.hpp"

namespace physbench::html {

/// Each step shows the last frame at or before it. With no steps, the first, the last and three
/// between. Empty if no take has a recording.
Drawing filmstrip(const Lineup& lineup, const std::vector<Take>& takes, std::vector<int> steps);

}  // namespace physbench::html
