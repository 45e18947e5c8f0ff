// Runs many small scenes on one contender, without starting a worker for each.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "benchmarks/runner/plan.hpp"
#include "reports/record/results.hpp"
#include "scenarios/draft/draft.hpp"
#include "scenarios/model/moment.hpp"

namespace physbench {

/// Through its text, so that what is tested is what will be written. Throws InputError.
Case case_of(const Draft& draft);

class Tester {
 public:
  Tester(Contender contender, const Conditions& conditions)
      : contender_(std::move(contender)), conditions_(conditions) {}

  const Contender& contender() const { return contender_; }
  const Conditions& conditions() const { return conditions_; }
  Scene start_of(const Case& scene_case, int start = 0) const;

  Row judge(const Case& scene_case);
  /// Shows every moment, unjudged. False if the engine declines the scene or breaks down.
  bool watch(const Scene& scene, const std::function<void(const Moment&)>& see);
  /// The bodies after `step`; empty if the engine does not get there.
  Frame frame_at(const Scene& scene, int step);

  /// Starts it if need be. Throws WorkerError.
  Worker& worker();

 private:
  Contender contender_;
  Conditions conditions_;
  std::unique_ptr<Worker> worker_;
};

/// The installed general engines but `suspect`, whose passing can show that a scene is possible.
/// Other people's come first.
std::vector<Contender> possible_witnesses(const Contender& suspect);

}  // namespace physbench
