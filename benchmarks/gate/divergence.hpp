// Where two engines, settings or builds part on one scene.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "benchmarks/runner/plan.hpp"
#include "reports/document/document.hpp"

namespace physbench {

/// How one body differs between the two at one step.
struct Gap {
  int step = 0;
  double time = 0;
  std::string body;
  double position = 0;          ///< m.
  double angle = 0;             ///< rad.
  double velocity = 0;          ///< m/s.
  double angular_velocity = 0;  ///< rad/s.
  std::string only_in;          ///< A label, if the other side has no such body.
};

struct Divergence {
  std::string scene;
  std::string a;
  std::string b;
  double tolerance = 0;
  int steps = 0;  ///< That both sides took.
  /// At the first step at which a body differs by more than the tolerance, the one that does most.
  std::optional<Gap> first;
  /// The same as positions come to differ by 1 µm, 1 mm, 1 cm, 10 cm and 1 m, and at the last step.
  std::vector<Gap> growth;
  std::string ended;  ///< Why they could not go on to the end; empty if they did.
  std::vector<std::string> approximations;  ///< Each starts with its label.
};

/// Steps both in lockstep. With a tolerance of 0 any difference counts; otherwise it bounds each of
/// a Gap's four figures. Throws WorkerError, and MeasurementError if one declines the scene.
Divergence find_divergence(const Scene& scene, const Contender& a, const Contender& b,
                           const Conditions& conditions, double tolerance);

Document divergence_document(const Divergence& divergence);

}  // namespace physbench
