// An engine used as its manual shows, with none of the adapters' code. It takes worlds of single
// circles and boxes with the usual mixing rules, at the settings of the profile "matched".
#pragma once

#include <valgrind/callgrind.h>

#include "scenarios/model/moment.hpp"

namespace physbench {

/// Returns the last frame.
Frame run_directly(const World& world, int steps);

/// Half the width and height of a box that is centered on its body.
inline Vec2 half_size(const Shape& box) { return box.vertices[2]; }

/// What callgrind counts.
template <class Step>
void counted_steps(int steps, Step step) {
  CALLGRIND_TOGGLE_COLLECT;
  for (int i = 0; i < steps; ++i) step();
  CALLGRIND_TOGGLE_COLLECT;
}

}  // namespace physbench
