// An approximation may end with a bound, as in "contacts: impulses are estimated (within 25%)". It
// is a bound on the figures that the conformance suite measures, so only that suite shows it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace physbench {

struct Declaration {
  std::string how;              ///< Without the bound.
  std::optional<double> bound;  ///< As a share.
};

Declaration read_declaration(std::string_view text);

}  // namespace physbench
