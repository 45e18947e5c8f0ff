// Judges a made-up trajectory, with no engine.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "benchmarks/judges/jury.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench::testing {

/// Edits the moment, which starts as the one before with the step and time moved on.
using Motion = std::function<void(Moment&)>;

Moment start_of(const Scene& scene);

struct Findings {
  Measurements measurements;
  FrameMarks marks;  ///< Of the last step.

  /// Throws if it was not measured.
  double operator[](const std::string& metric) const { return measurements.at(metric).value; }
  bool has(const std::string& metric) const { return measurements.contains(metric); }
};

/// Runs the scene's steps. Also checks that every metric found was declared.
Findings judge(const std::string& toml, const Motion& motion = {});

/// The message of the InputError that judging the scene throws; empty if there is none.
std::string complaint_about(const std::string& toml);

}  // namespace physbench::testing
