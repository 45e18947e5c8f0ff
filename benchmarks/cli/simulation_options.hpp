// The options of every command that simulates.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/runner/plan.hpp"
#include "command.hpp"

namespace physbench {

/// "2K" and "2KiB" are 2048, "2kB" is 2000, and a bare number counts `bare_unit` bytes. Throws
/// InputError.
std::size_t parse_size(const std::string& text, const std::string& option, std::size_t bare_unit);

class SimulationOptions {
 public:
  /// --engine, --engine-cmd, --set, --settings, --profile, --timeout and --memory.
  void add_engine_options(CommandLine& line);
  /// --param and --seed.
  void add_scene_options(CommandLine& line);
  /// All of those.
  void add_to(CommandLine& line);
  /// --jobs and --shard, for commands that run many rows.
  void add_batch_options(CommandLine& line);

  bool names_engines() const;
  /// Makes "all" the default, in place of the general engines.
  void default_to_all_engines();
  /// Before the options are added.
  void default_to_timeout(double seconds) { timeout_seconds_ = seconds; }
  /// With none named, the built-in general engines.
  std::vector<Contender> contenders() const;
  Conditions conditions() const;
  Values parameters() const;

  /// Also prints the scenes' notes to standard error.
  std::vector<Case> cases(const std::vector<std::string>& scenes) const;
  /// Throws InputError if the name stands for several scenes.
  std::vector<Case> variants_of_one(const std::string& scene) const;
  /// The first variant of exactly one scene; says which on standard error, if it has several.
  Case single_case(const std::string& scene) const;
  RunPlan plan(const std::vector<std::string>& scenes) const;
  /// Sets its jobs and its shard.
  void apply_batch_options(RunPlan& plan) const;

 private:
  std::vector<std::string> engines_;
  std::vector<std::string> engine_commands_;
  std::vector<std::string> settings_;
  std::string settings_file_;
  std::vector<std::string> parameters_;
  std::string profile_ = "matched";
  std::uint64_t seed_ = 0;
  bool any_size_ = false;
  double timeout_seconds_ = WorkerLimits().timeout_seconds;
  std::string memory_ = "4G";
  int jobs_ = 0;
  std::string shard_;
};

}  // namespace physbench
