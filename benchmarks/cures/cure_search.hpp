// The order in which settings are tried, which is the same for every engine.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "physbench/engine.hpp"
#include "reports/record/results.hpp"

namespace physbench {

/// Runs a row with some settings changed, and gives its worst check as a multiple of the limit: at
/// most 1 for a cure. Gives nothing once time has run out.
using Attempt = std::function<std::optional<double>(const Values& changes)>;

/// Tries each value of each setting alone, the nearest to `start` first, and then combinations from
/// those that came closest. `error` is that of `start`. Leaves Cure::cost unset.
Cure find_cure(std::vector<SettingInfo> settings, const Settings& start, double error,
               const Attempt& attempt);

}  // namespace physbench
