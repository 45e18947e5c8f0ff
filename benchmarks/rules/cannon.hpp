// A level's cannon, as a player or a search works it.
#pragma once

#include <vector>

namespace physbench {

/// As the scene file writes it: radians from the x axis, and the ball's speed.
struct Shot {
  double angle = 0;
  double power = 0;
  friend bool operator==(const Shot&, const Shot&) = default;
};

struct CannonLimits {
  Shot lowest;
  Shot highest;
  int max_shots = 0;
  int turn_steps = 0;  ///< A turn ends after so many steps, if the level has not come to rest.
};

class Cannon {
 public:
  virtual ~Cannon() = default;

  virtual const CannonLimits& limits() const = 0;
  /// Replaces the shots still to come. Each is fired one step after the turn before it has ended.
  virtual void load(std::vector<Shot> shots) = 0;
  /// Whether every shot has been fired and its turn has ended, or no target is left.
  virtual bool idle() const = 0;
  virtual int targets_standing() const = 0;
};

}  // namespace physbench
