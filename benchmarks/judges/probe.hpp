#pragma once

#include "judge.hpp"

namespace physbench {

/// Reads one quantity of one body at one step, for an expectation that has a probe.
JudgeKind probe_judge(const Expectation& expectation);

}  // namespace physbench
