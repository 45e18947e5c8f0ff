// Old rows that an earlier release of physbench measured. What physbench itself has changed since
// is a notice, and what the user has changed is judged as ever.
#pragma once

#include <optional>
#include <string>

#include "compare.hpp"

namespace physbench {

bool is_from_an_earlier_release(const RowView& before, const RowView& after);

/// Whether the two rows ran the same world. A later release may judge its own scenes more strictly.
bool same_scene(const Pair& pair);

/// What physbench has changed in this row's scene, importer or adapter, if that is why it differs.
std::optional<std::string> why_not_compared(const Pair& pair);

/// A notice that a row was passed over, with the way to update it.
Change not_compared(const std::string& why);

/// Turns into notices the regressions that come from how this release judges.
void excuse_new_judging(RowComparison& record, const Pair& pair);

}  // namespace physbench
