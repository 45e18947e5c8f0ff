// Judges how a character answers its keys. It reads positions only, never an engine's velocities.
#pragma once

#include <optional>
#include <vector>

#include "scenarios/model/metric.hpp"
#include "surroundings.hpp"

namespace physbench {

/// What the player asks for during one step.
struct Keys {
  Vec2 direction;  ///< Each part is -1, 0 or 1.
  bool jump = false;
};

class Gait {
 public:
  static std::vector<MetricInfo> metrics();

  /// `speed` is what a key asks for, m/s. `gravity` is downward, m/s², and 0 seen from above.
  Gait(BodyId character, double speed, double gravity)
      : character_(character), speed_(speed), gravity_(gravity) {}

  /// `keys` were held in the step that led to `moment`.
  void observe(const Moment& moment, const Keys& keys);
  void report(Measurements& measurements) const;

 private:
  /// Counts the steps from a change of keys until the character has answered it.
  struct Delay {
    std::optional<int> since;  ///< The step of the change that it is waiting on.
    std::optional<Measurement> longest;
    void stop(int step);
  };
  struct Pace {
    double distance = 0;  ///< m.
    double seconds = 0;
    std::vector<int> steps;  ///< The middle one shows it.
  };

  void observe_keys(int step, const Keys& keys, Vec2 velocity);
  void observe_snags(const Moment& moment, const Keys& keys, Vec2 velocity, const Surroundings& at);
  void observe_slope(const Moment& moment, const Keys& keys, Vec2 velocity, const Surroundings& at);
  void observe_landing(int step, const Keys& keys, double height, const Surroundings& at);

  BodyId character_;
  double speed_;
  double gravity_;

  Vec2 position_;
  Vec2 velocity_;
  Vec2 direction_;
  Surroundings before_;
  bool jumping_ = false;  ///< In the air by its own wish.
  bool snagged_ = false;
  std::optional<double> lowest_;  ///< Its least height since it landed.

  Delay starting_;
  Delay stopping_;
  Pace uphill_;
  Pace downhill_;
  Measurement snags_;
  Measurement hops_;
  Measurement hop_height_;
  std::optional<Measurement> jitter_;
};

}  // namespace physbench
