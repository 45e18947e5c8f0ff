#pragma once

#include "benchmarks/runner/plan.hpp"

namespace physbench {

/// What goes wrong in a few standard scenes at the `cheap` settings, and not at the `usual` ones.
std::vector<std::string> what_it_breaks(const Contender& usual, const Contender& cheap,
                                        const Conditions& conditions);

}  // namespace physbench
