// [parameters], [sweep] and [[variant]].
#pragma once

#include <string>
#include <vector>

#include "table.hpp"

namespace physbench {

/// The values of a table of variables that may be formulas of each other. Those in `pinned` are
/// taken as they are.
Values resolve_variables(const Table& definitions, Values pinned = {});

/// All of these take the scene's top-level table.
std::vector<std::string> parameter_names(const Table& root);
std::vector<Values> list_variants(const Table& root, const Values& overrides);
/// Every parameter of one variant.
Values resolve_parameters(const Table& root, const Values& variant);

}  // namespace physbench
