// Figures drawn from all the rows of a sweep.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "summary.hpp"

namespace physbench {

inline constexpr double kFrameSeconds = 1.0 / 60;

/// One engine's rows along one parameter, with the others fixed.
struct Series {
  std::string engine;
  std::string profile;
  Values fixed;                  ///< The other parameters that vary in this scene.
  std::vector<const Row*> rows;  ///< In the order of the sweep.
};

/// By the other parameters, then by engine. Rows that lack the parameter are left out.
std::vector<Series> series_along(const SceneRows& scene, const std::string& parameter);

enum class Figure {
  GrowthExponent,  ///< scaling: k in time ∝ countᵏ, over the upper half of the counts.
  Crossover,       ///< scaling: the count from which all-pairs search loses to the rival.
  FrameCapacity,   ///< scaling: the largest count that passes within a 60 Hz frame.
  Order,           ///< convergence: p in error ∝ dtᵖ.
  Threshold,       ///< threshold: the first value at which the metric is above 0.
  TimeRatio,       ///< time_ratio: a variant's time over the first variant's.
  Range,           ///< range: the last value before the first at which the engine goes wrong.
};

struct StudyFigure {
  std::string scenario;
  std::string engine;
  std::string profile;
  Values parameters;  ///< Those that it holds for, among the ones that vary.
  Figure figure = Figure::GrowthExponent;
  std::string rival;            ///< Of a crossover.
  std::optional<double> value;  ///< Absent if the sweep never reaches it; `text` says so.
  bool from_failing_rows = false;
  std::string text;  ///< Follows the engine's name: "grows as count^1.98 from 1,000 to 10,000".
};

/// How far an engine gets along the parameter of a range study.
struct Reach {
  std::optional<double> last_right;  ///< Before `first_wrong`.
  std::optional<double> first_wrong;
  std::string text;  ///< "holds to 20 km, not at 50"; empty with fewer than two rows to go by.
};

/// Over all the engine's rows, whatever their other parameters.
Reach reach_of(const SceneRows& scene, const Study& study, const std::string& engine);

/// The figures of every study that the scene declares, as far as its rows allow.
std::vector<StudyFigure> study_figures(const Results& results, const SceneRows& scene);

}  // namespace physbench
