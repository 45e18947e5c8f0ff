// One engine on its way through a recommendation.
#pragma once

#include <optional>
#include <vector>

#include "recommend/recommend.hpp"
#include "recommend/settings_search.hpp"

namespace physbench {

class Candidate {
 public:
  /// Greets the engine, and puts it out at once if it cannot meet the needs.
  Candidate(Contender contender, const RunPlan& plan, const Needs& needs);

  /// Tries the next settings. False once there are none, or the engine is out.
  bool try_next();
  /// Takes the next best settings to fresh seeds. False once they pass, or none that passed is
  /// left.
  bool confirm_next();

  /// Out without a final run.
  bool is_out() const { return !advice_.reason.empty(); }
  /// The wall time of its trials so far, and of the last that ran a whole ensemble.
  double seconds_spent() const { return seconds_spent_; }
  double ensemble_seconds() const { return ensemble_seconds_; }
  /// Of one pass over all the scenes, with its best settings.
  double pass_seconds() const;

  /// With the settings that go to the final run.
  Contender finalist() const;
  /// All but what the final run shows.
  EngineAdvice advice() const;

 private:
  std::string unmet_need(const Needs& needs);
  Contender with(const Values& changes) const;
  Trial evaluate(const Values& changes, std::uint64_t seed, bool whole_ensemble);

  Contender contender_;
  const RunPlan& plan_;
  EngineInfo info_;
  EngineAdvice advice_;
  std::optional<SettingsSearch> search_;
  std::size_t confirmations_ = 0;
  int longest_scene_ = 0;  ///< Steps.
  double seconds_spent_ = 0;
  double ensemble_seconds_ = 0;
};

/// The seed of the confirmations and of the final run, which the search never sees.
inline std::uint64_t fresh_seed(const RunPlan& plan) { return plan.conditions.seed + 1; }

}  // namespace physbench
