// A failure as one number that a program can work out from its bodies' states. The judges cannot
// go into a program, so this is the plainest figure that shows the same thing.
#pragma once

#include <set>

#include "benchmarks/shrink/failure.hpp"

namespace physbench {

struct ShownFigure {
  int step = 0;
  std::set<BodyId> bodies;
  std::string formula;  ///< In both C++ and JavaScript, over states called s0, s1... by their ids.
  std::string label;
  std::string unit;
  std::string right;  ///< Such as "should be 0 m". May be empty.
};

/// Absent if the failure is not about a body. `witness` may be null.
std::optional<ShownFigure> figure_of(const Failure& failure, const Scene& scene, Tester& suspect,
                                     Tester* witness);

}  // namespace physbench
