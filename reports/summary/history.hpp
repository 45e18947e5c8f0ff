// The figures of a run that are worth following from commit to commit. Less is better in each.
#pragma once

#include <string>
#include <vector>

#include "reports/record/results.hpp"

namespace physbench {

struct HistoryFigure {
  std::string benchmark;  ///< "stacking_tower (shift=0) on box2d", or an engine's label.
  std::string measure;    ///< In lower case, with hyphens.
  std::string unit;
  Interval value;  ///< Its ends are the value itself if it has no interval.
};

/// The costs of each row that does not fail, and for each engine how many of its rows do.
std::vector<HistoryFigure> history_of(const Results& results);

}  // namespace physbench
