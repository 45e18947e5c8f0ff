#pragma once

#include "loader.hpp"

namespace physbench {

/// Throws InputError if a variant declares more than a scene may hold or, unless `any_size`, if
/// they ask for more work than is usual. It makes no bodies, so a whole sweep is checked at once.
void check_size(const SceneFile& file, const std::vector<Values>& variants, bool any_size);

}  // namespace physbench
