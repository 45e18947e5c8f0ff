#pragma once

#include <string>

#include "physbench/engine.hpp"

namespace physbench {

/// What is wrong with an engine's description of one of its settings; empty if nothing is.
std::string declaration_problem(const SettingInfo& setting);

}  // namespace physbench
