// A beam search over a cannon's shots. It knows no engine: a Player tries the shots.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "benchmarks/rules/cannon.hpp"

namespace physbench {

/// A level after some shots.
struct ShotOutcome {
  int standing = 0;   ///< Targets.
  double havoc = 0;   ///< Breaks ties: it grows as blocks are moved and damaged.
  std::string state;  ///< Its hash; empty if the engine diverged.
};

/// Each thread of a search has one of its own.
class Player {
 public:
  virtual ~Player() = default;
  /// Plays `earlier` from the level's start, and then `shot`.
  virtual ShotOutcome play(const std::vector<Shot>& earlier, Shot shot) = 0;
};

struct SearchLimits {
  int angles = 20;
  int powers = 20;
  int max_shots = 3;
  int beam = 3;       ///< How many of the best outcomes of a round the next one goes on from.
  int budget = 4000;  ///< Shots to simulate in all.
  int jobs = 1;
};

/// Evenly spaced shots, both ends included, rounded to numbers that are short to write.
struct ShotGrid {
  ShotGrid(const CannonLimits& cannon, int angle_count, int power_count);

  std::size_t size() const { return angles.size() * powers.size(); }
  /// Powers vary fastest.
  Shot operator[](std::size_t index) const {
    return {angles[index / powers.size()], powers[index % powers.size()]};
  }

  std::vector<double> angles;
  std::vector<double> powers;
};

struct SearchResult {
  ShotGrid grid;
  std::vector<ShotOutcome> first_shots;  ///< By grid index; fewer if the budget ran out.
  std::vector<Shot> shots;               ///< The solution, or else the best attempt.
  ShotOutcome outcome;                   ///< Of those shots.
  int simulated = 0;

  bool solved() const { return !shots.empty() && outcome.standing == 0; }
};

/// Never called by two threads at once.
using SearchProgress = std::function<void(int round, int done, int total)>;

/// Sweeps the grid once for each shot, and stops at the first sweep that holds a win. Of several it
/// takes the one amid the most others. The result does not depend on the number of jobs.
SearchResult search_shots(const CannonLimits& cannon, const SearchLimits& limits,
                          const std::function<std::unique_ptr<Player>()>& make_player,
                          const SearchProgress& progress = {});

}  // namespace physbench
