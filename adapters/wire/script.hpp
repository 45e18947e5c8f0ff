// What the harness asks a worker to do with its world.
#pragma once

#include <string_view>
#include <vector>

#include "physbench/world.hpp"

namespace physbench {

/// Apply the commands, then take `count` steps of `dt`. The count may be 0.
struct Segment {
  std::vector<Command> commands;
  double dt = 0;
  int count = 1;
};

enum class StepMode {
  Frames,   ///< Read the bodies, and the contacts if World::contacts, after every step.
  Timed,    ///< Read nothing; one clock reading around everything.
  Counted,  ///< Read nothing; callgrind collects around everything.
  /// Read nothing; callgrind stops watching, which is ten times as fast. Needs `counts_parts`.
  Uncounted,
};

constexpr std::string_view name_of(StepMode value) {
  switch (value) {
    case StepMode::Frames:
      return "frames";
    case StepMode::Timed:
      return "timed";
    case StepMode::Counted:
      return "counted";
    case StepMode::Uncounted:
      return "uncounted";
  }
  return {};
}

}  // namespace physbench
