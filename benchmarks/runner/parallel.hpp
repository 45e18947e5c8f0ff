#pragma once

#include <cstddef>
#include <functional>

namespace physbench {

/// The cores that this process may run on.
int usable_cores();

/// Calls `task` for 0 to count − 1, starting them in order, on `jobs` threads (0 for one on each
/// core). After an exception no further task starts, and the first is thrown again.
void for_each_in_parallel(std::size_t count, int jobs,
                          const std::function<void(std::size_t)>& task);

}  // namespace physbench
