// How far rounding alone moves a row.
#pragma once

#include "judged_row.hpp"

namespace physbench {

/// Judges the row again with its numbers changed in their last bits, and sets Row::sensitivity.
/// `thorough` makes every such run; otherwise a row that the first leaves alone gets no more. The
/// replays of those runs are added to the row's until it has `replays_wanted`.
void add_sensitivity(JudgedRow& judged, const Case& scene_case, const Contender& contender,
                     const Conditions& conditions, bool thorough, std::size_t replays_wanted);

}  // namespace physbench
