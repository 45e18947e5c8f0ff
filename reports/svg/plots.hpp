// Every plot, drawn once for both the page and the command line. Each function gives as many as
// its rows allow, which may be none.
#pragma once

#include <vector>

#include "drawing.hpp"
#include "reports/html/lineup.hpp"

namespace physbench::html {

/// Step time with intervals, and time against error.
std::vector<Drawing> contest_plots(const Lineup& lineup, const SceneRows& scene,
                                   const Contest& contest);
/// Step time, energy and overlap over the run.
std::vector<Drawing> run_plots(const Lineup& lineup, const std::vector<Take>& takes);
/// One for each of the scene's studies and each choice of its other parameters.
std::vector<Drawing> study_plots(const Lineup& lineup, const SceneRows& scene);

/// Time against error for every setting that a recommendation tried.
std::vector<Drawing> search_plots(const Lineup& lineup);

}  // namespace physbench::html
