// What engines can do, in the words of --need.
#pragma once

#include "recommend.hpp"

namespace physbench {

/// The names of those that are asked for.
std::vector<std::string> needed_features(const Needs& needs);
/// The names of those that the engine lacks.
std::vector<std::string> lacking_features(const EngineInfo& engine);
/// Such as "has no joints"; empty if it has all that is needed.
std::string first_unmet_feature(const EngineInfo& engine, const Needs& needs);

}  // namespace physbench
