#pragma once

#include "loader.hpp"

namespace physbench {

/// Throws InputError if the variant declares more than a scene may hold. It makes no bodies, so a
/// whole sweep can be checked before its first variant is made.
void check_size(const SceneFile& file, const Values& variant);

}  // namespace physbench
