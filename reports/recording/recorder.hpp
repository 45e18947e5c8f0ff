// Records a run for the replay.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scenarios/model/metric.hpp"
#include "scenarios/model/moment.hpp"

namespace physbench {

/// Its memory is bounded: long or large runs are thinned.
class Recorder {
 public:
  /// `stand_ins` are the shapes that the engine simulates in place of some bodies' own.
  Recorder(const Scene& scene, const std::map<BodyId, std::vector<Shape>>& stand_ins);
  ~Recorder();

  /// Called for step 0 and after every step. A run that fails simply stops early.
  void observe(const Moment& moment, const FrameMarks& marks, double step_seconds);
  /// The bytes of the recording's file. The costly work is here, and is not done for every run.
  std::string finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace physbench
