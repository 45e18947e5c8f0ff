// The joints of Box2D 2.3, which R.U.B.E. and planck both save.
#pragma once

#include <string>

#include "level.hpp"

namespace physbench {

/// `joint` holds every value that the file gave; the kind decides which apply. For a rope, its
/// length is the greatest. `type` is "revolute", "wheel" and so on.
void add_box2d_joint(const std::string& type, LevelJoint entry, Level& level);

/// Box2D 2.3 reckons a spring's frequency with the mass that is felt along its line, turning
/// included, and a scene with the two masses alone. Gives each spring for which that matters its
/// stiffness and damping. `world` is the level's.
void match_box2d_springs(Level& level, const World& world);

}  // namespace physbench
