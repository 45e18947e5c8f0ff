#pragma once

#include "physbench/engine.hpp"

namespace physbench {

/// All the lines of an engine's own API that give these settings' behavior: those of the settings
/// that differ from how it ships or that `setup` refers to, and then `setup`.
std::vector<std::string> api_lines(const EngineInfo& info, const Settings& settings,
                                   const std::vector<std::string>& setup);

}  // namespace physbench
