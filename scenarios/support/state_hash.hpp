#pragma once

#include <string>

#include "scenarios/model/moment.hpp"

namespace physbench {

/// 16 hexadecimal digits over each body's id, pose and velocity, as the engine gave them.
std::string state_hash(const Frame& frame);

}  // namespace physbench
