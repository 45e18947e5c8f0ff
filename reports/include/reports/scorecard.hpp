// Capabilities by engines. A scene that names no capability is one of its own.
#pragma once

#include <string>
#include <vector>

#include "reports/results.hpp"

namespace physbench {

enum class Grade {
  NotJudged,     ///< Nothing with an expectation was run.
  Pass,          ///< Every judged row passes.
  Approximated,  ///< Likewise, but the engine changed a scene to run it.
  Partial,       ///< It passes what it ran, and declined some of the scenes.
  Unsupported,   ///< It declined them all.
  Fail,          ///< A row fails or broke down.
};

struct ScoreCell {
  Grade grade = Grade::NotJudged;
  bool approximated = false;  ///< The evidence was approximated, whatever the grade.
  std::string text;           ///< "pass", "approximated", "fail 271 mm", "crashed", "pass 1 of 3".
  std::string detail;         ///< The cause, the approximations or the reason, in full.
  const Row* evidence = nullptr;  ///< The first row that earned the grade; null if none ran.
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
