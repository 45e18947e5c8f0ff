#pragma once

#include <string>
#include <vector>

#include "scenarios/draft/draft.hpp"

namespace physbench {

/// What is special in a scene, the most telling first: such as "weld joints" or "a fast body". All
/// that is left in a shrunk scene is needed for its failure, so these tell one fault from another.
std::vector<std::string> traits_of(const Draft& draft);

}  // namespace physbench
