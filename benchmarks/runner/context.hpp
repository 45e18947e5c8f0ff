// What was measured, and where.
#pragma once

#include <string>

#include "plan.hpp"
#include "reports/record/results.hpp"

namespace physbench {

std::string physbench_version();

/// This machine and this build, now.
Context current_context();

/// Who answered under the contender's label.
EngineRecord engine_record(const Contender& contender, const Worker& worker);

}  // namespace physbench
