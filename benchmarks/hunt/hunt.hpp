// `physbench hunt`: random scenes in, small scenes that show an engine's faults out.
#pragma once

#include <filesystem>

#include "benchmarks/shrink/reducer.hpp"

namespace physbench {

struct HuntPlan {
  Contender suspect;
  std::vector<Contender> witnesses;  ///< A failure counts if one of them passes the scene.
  bool witness_chosen = false;       ///< By the user, who then answers for what it approximates.
  Conditions conditions;
  std::uint64_t seed = 0;
  std::int64_t count = 0;  ///< Scenes 0 to count − 1 of the seed; 0 for no end.
  int bodies = 0;          ///< As for random_scene().
  int shard = 1;           ///< Takes every `shards`-th scene.
  int shards = 1;
  int jobs = 0;
  Deadline deadline = Deadline::max();
};

/// One kind of failure.
struct Finding {
  std::string kind;   ///< "energy from nowhere, with weld joints".
  Specimen specimen;  ///< The first of its kind, shrunk.
  Contender witness;
  std::int64_t scene_number = 0;
  int scenes = 0;      ///< How many failed in this way.
  bool shrunk = true;  ///< False if the hunt ended first.
};

struct HuntOutcome {
  std::vector<Finding> findings;  ///< In the order found.
  std::int64_t scenes = 0;        ///< Tried.
  std::int64_t next_number = 0;   ///< As --count, it repeats the hunt.
  std::int64_t declined = 0;
  std::int64_t unwitnessed = 0;  ///< Failed, but on the other engines too.
  bool interrupted = false;
};

struct HuntObserver {
  std::function<void(const HuntOutcome& so_far)> progress;
  /// The last of `so_far.findings` is new.
  std::function<void(const HuntOutcome& so_far)> found;
};

/// Only the deadline depends on the machine: neither the number of jobs nor their timing matters.
HuntOutcome hunt(const HuntPlan& plan, const HuntObserver& observer = {});

/// "03-energy-from-nowhere-with-weld-joints", for the finding at that place, from 0.
std::string folder_name(const Finding& finding, std::size_t place);
/// Writes scene.toml, the program, filmstrip.svg and report.md.
void write_finding(const Finding& finding, const HuntPlan& plan,
                   const std::filesystem::path& folder);
/// For a terminal, or else as Markdown.
std::string hunt_summary(const HuntOutcome& outcome, const HuntPlan& plan, bool markdown);

}  // namespace physbench
