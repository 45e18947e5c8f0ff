// What a replay should show of a row that went wrong, and the caption that says so.
#pragma once

#include <optional>
#include <vector>

#include "lineup.hpp"
#include "markup.hpp"

namespace physbench::html {

struct Failure {
  int step = 0;                  ///< Within the recording.
  const Check* check = nullptr;  ///< Null if the engine broke down.
  const Check* place = nullptr;  ///< Tells where to look: `check`, or another if that cannot.
};

/// A failed check, a breakdown, a law that only warns, or a sweep's highlight. The take must have a
/// recording.
std::optional<Failure> failure_of(const Take& take);

/// Hidden until the page's script shows that failure; its attributes tell the script where to look.
/// All the takes must have recordings.
Markup failure_caption(const Lineup& lineup, const Take& take, const std::vector<Take>& takes);

}  // namespace physbench::html
