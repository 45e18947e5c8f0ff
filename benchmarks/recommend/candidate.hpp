// One engine on its way through a recommendation.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "recommend.hpp"
#include "settings_search.hpp"

namespace physbench {

/// Its own settings are tried first, and kept if they pass and fit the budget. If they fail, the
/// search goes upward. It goes below them only if what passes is too slow, or if asked to.
class Candidate {
 public:
  /// Greets the engine, and puts it out at once if it cannot meet the needs.
  Candidate(Contender contender, const RunPlan& plan, const Needs& needs);

  /// Tries the next settings. False once none are worth trying, or the engine is out.
  bool try_next();
  /// Takes the next best settings to fresh seeds. False once they pass, or none is left to try.
  bool confirm_next();

  bool is_of_the_platform() const;
  bool has_a_pass() const { return best().trial.error <= 1; }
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
  struct Attempt {
    Trial trial;
    bool fits = true;  ///< The budget for a step, by the trial's rough time.
    bool confirmed = false;
  };

  std::string unmet_need();
  bool is_lower(const std::string& key, const Value& value) const;
  bool goes_lower(const Values& changes) const;
  void start_search(bool downward);
  Attempt evaluate(const Values& changes, std::uint64_t seed, bool whole_ensemble);
  Attempt attempt(const Values& changes);
  const Attempt& best() const;
  Contender with(const Values& changes) const;

  Contender contender_;
  const RunPlan& plan_;
  const Needs& needs_;
  EngineInfo info_;
  Settings own_;  ///< The profile's, with the user's.
  EngineAdvice advice_;
  std::optional<SettingsSearch> search_;
  bool downward_ = false;
  std::map<Values, Attempt> attempts_;
  int tries_since_pass_ = 0;
  int longest_scene_ = 0;  ///< Steps.
  double seconds_spent_ = 0;
  double ensemble_seconds_ = 0;
};

/// The seed of the confirmations and of the final run, which the search never sees.
inline std::uint64_t fresh_seed(const RunPlan& plan) { return plan.conditions.seed + 1; }

}  // namespace physbench
