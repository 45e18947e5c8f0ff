// From the final run to the answer.
#pragma once

#include <vector>

#include "recommend.hpp"

namespace physbench {

/// `engines` has what the search found; one with a reason is already out. `finals` has the rows of
/// the others.
Recommendation decide(std::vector<EngineAdvice> engines, const Results& finals, const Needs& needs);

}  // namespace physbench
