// Capabilities by engines. A scene that names no capability is one of its own.
#pragma once

#include <string>
#include <vector>

#include "reports/results.hpp"

namespace physbench {

enum class Grade {
  NotJudged,    ///< Nothing with an expectation was run.
  Pass,         ///< Every judged row passes, approximated or not.
  Partial,      ///< It passes what it ran, and declined some of the scenes.
  Unsupported,  ///< It declined them all.
  Fail,         ///< A row fails or broke down.
};

struct ScoreCell {
  Grade grade = Grade::NotJudged;
  const Row* evidence = nullptr;  ///< The row that best shows the grade; null if none ran.
  std::size_t passed = 0;         ///< Rows.
  std::size_t declined = 0;
};

struct ScoreLine {
  std::string capability;
  std::vector<std::string> scenes;
  std::vector<ScoreCell> cells;  ///< One for each engine.
};

struct Scorecard {
  std::vector<std::string> engines;
  std::vector<ScoreLine> lines;
};

Scorecard scorecard_of(const Results& results);

}  // namespace physbench
