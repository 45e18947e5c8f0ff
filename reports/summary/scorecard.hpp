// Capabilities by engines. A scene that names no capability is one of its own.
#pragma once

#include <string>
#include <vector>

#include "reports/record/results.hpp"

namespace physbench {

enum class Grade {
  NotJudged,    ///< Nothing with an expectation was run.
  Pass,         ///< Every judged row passes, approximated or not.
  Partial,      ///< It passes what it ran, and declined some of the scenes.
  Unsupported,  ///< It declined them all.
  Borderline,   ///< Another seed could well turn a verdict.
  Cured,        ///< Every row that fails passes with a setting, or built another way.
  Fail,         ///< A row fails or broke down, and no cure is known.
};

struct ScoreCell {
  Grade grade = Grade::NotJudged;
  const Row* evidence = nullptr;  ///< The row that best shows the grade; null if none ran.
  std::size_t passed = 0;         ///< Rows.
  std::size_t declined = 0;
  std::size_t cures = 0;  ///< Different ones. The evidence has the costliest.
  std::string range;      ///< Where a range study finds its limit: "holds to 20 km, not at 50".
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

enum class Lines { ByCapability, ByScene };

/// Of the scenes that are scored.
Scorecard scorecard_of(const Results& results, Lines lines = Lines::ByCapability);

}  // namespace physbench
