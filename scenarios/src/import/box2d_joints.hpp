// The joints of Box2D 2.3, which R.U.B.E. and planck both save.
#pragma once

#include <string>

#include "import/level.hpp"

namespace physbench {

/// `joint` holds every value that the file gave; the kind decides which apply. For a rope, its
/// length is the greatest. `type` is "revolute", "wheel" and so on.
void add_box2d_joint(const std::string& type, LevelJoint entry, Level& level);

}  // namespace physbench
