// A scene and an engine for tests of the commands.
#pragma once

#include <string>

#include "scenarios/support/text.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench::testing {

/// A ball falls for a second, and must be where gravity puts it.
inline std::string drop(const std::string& name, const std::string& more = "") {
  return "format = 1\nname = \"" + name + R"("
[world]
steps = 60
[[body]]
name = "ball"
circle = 0.25
[[expect]]
body = "ball"
quantity = "y"
value = -4.9
tolerance = 0.1
)" + more;
}

/// The value of --engine-cmd for a worker with this fault.
inline std::string faulty(const std::string& label, const std::string& mode) {
  return label + "=" + shell_join({tool_path("faulty_worker"), mode});
}

}  // namespace physbench::testing
