// What a run is asked to do.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "adapters/harness/registry.hpp"
#include "adapters/harness/worker.hpp"
#include "benchmarks/timing/rounds.hpp"
#include "scenarios/format/loader.hpp"

namespace physbench {

/// An engine under a label, with the user's settings.
struct Contender {
  std::string label;
  std::string name;  ///< In the registry; empty for a program given by --engine-cmd.
  std::vector<std::string> command;
  Settings overrides;
  int threads_asked = 0;  ///< By --threads, if the engine has no setting for them.
};

/// One variant of one scene.
struct Case {
  SceneFile file;
  Values parameters;
  std::vector<Waypoint> waypoints;   ///< From a reference run, if one was made.
  std::vector<std::string> remarks;  ///< What that run could not judge.
  bool pinned = false;               ///< The variant exists only through --param.
};

/// What all rows of a run share.
struct Conditions {
  Profile profile = Profile::Matched;
  std::uint64_t seed = 0;
  WorkerLimits limits;
  bool any_size = false;  ///< Lifts the limits on a scene's work.
};

/// To count every start of a small ensemble is to count nudged ones too.
enum class Counting { Off, FirstStart, EveryStart };
/// Whether the row's sensitivity is measured: until it shows itself steady, or in any case.
enum class Nudging { Off, Quick, Thorough };

/// What more is measured of a row once it has been judged.
struct FollowUp {
  Counting counting = Counting::Off;
  Nudging nudging = Nudging::Off;
  friend bool operator==(const FollowUp&, const FollowUp&) = default;
};

struct RunPlan {
  std::vector<Case> cases;
  std::vector<Contender> contenders;
  Conditions conditions;
  bool timing = true;
  RoundLimits rounds;
  /// Optional. Asked of each row of `scene`, which has all the rows of one scene, as judged.
  std::function<FollowUp(const Results& scene, const Row& row)> follow_up;
  bool weigh_memory = false;
  int jobs = 0;  ///< Rows judged or counted at once; 0 for one on each core. Timing runs alone.
  int shard = 1;
  int shards = 1;
  std::filesystem::path record_into;  ///< The folder of results.json; empty to record nothing.
  std::string command;                ///< For the record.
};

/// Every variant of the scenes. Throws InputError for a parameter that none of them has.
std::vector<Case> cases_of(const std::vector<SceneFile>& scenes, const Values& overrides,
                           bool any_size = false);

/// The built-in engine of that name. Throws InputError if there is none, and MeasurementError, with
/// the way to get it, if it is not installed.
Contender built_in_contender(const std::string& name);

/// Gives the contender that many threads, unless the user has set its own, or notes that it has no
/// such setting. One that cannot start is left as it is, for the run to report.
void ask_for_threads(Contender& contender, int threads, const WorkerLimits& limits);

/// The profile's settings, then the scene's for this engine, then the user's.
Settings settings_for(const Contender& contender, const EngineInfo& info, const Scene& scene,
                      Profile profile);

/// The flags that choose this contender and these conditions, for a printed command.
std::vector<std::string> arguments_for(const Contender& contender, const Conditions& conditions);

}  // namespace physbench
