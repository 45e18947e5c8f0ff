#include "support.hpp"

namespace physbench::testing {

std::filesystem::path source_dir() { return SOURCE_DIR; }
std::filesystem::path build_dir() { return BUILD_DIR; }
std::string tool_path(std::string_view name) { return build_dir() / "tools" / name; }

}  // namespace physbench::testing
