#pragma once

#include <istream>

#include "reports/record/results.hpp"

namespace physbench {

/// The total and the functions of a profile written with --compress-strings=no. Throws
/// MeasurementError if it has no total.
Cost read_callgrind_profile(std::istream& profile);

/// Leaves the few that a report could name.
void keep_costliest_functions(Cost& cost);

}  // namespace physbench
