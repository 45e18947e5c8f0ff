#pragma once

#include <string>

namespace physbench {

/// A built-in scene as TOML under a new name, with a comment on the first use of each table and
/// key. Throws InputError if there is no such scene.
std::string starter_scene(const std::string& built_in, const std::string& name);

}  // namespace physbench
