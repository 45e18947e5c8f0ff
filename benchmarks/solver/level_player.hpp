// Plays a level on a worker of its own.
#pragma once

#include <optional>

#include "benchmarks/runner/simulation.hpp"
#include "solver.hpp"

namespace physbench {

class LevelPlayer final : public Player {
 public:
  /// Throws Unsupported if the engine declines the level, which must have a cannon.
  LevelPlayer(const Scene& level, const Contender& engine, const Conditions& conditions);

  const std::vector<std::string>& approximations() const { return approximations_; }
  /// Tries the engine's snapshots against a fresh world, and returns the quickest exact way.
  Rewind test_rewind();
  void rewind_by(Rewind way) { rewind_ = way; }

  ShotOutcome play(const std::vector<Shot>& earlier, Shot shot) override;
  /// Builds a new world and fires the shots without a pause, as a scene's `shots` would.
  ShotOutcome play_afresh(const std::vector<Shot>& shots);

 private:
  void rebuild();
  void fire(const std::vector<Shot>& shots);
  ShotOutcome outcome();

  const Scene& level_;
  Worker worker_;
  Settings settings_;
  std::vector<std::string> approximations_;
  Rewind rewind_ = Rewind::Snapshot;
  std::optional<Simulation> simulation_;
  std::optional<Simulation::State> saved_;
  std::vector<Shot> saved_after_;
};

}  // namespace physbench
