// Where several runs of one scene agree.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenarios/model/scene.hpp"

namespace physbench {

/// One dynamic body at one sampled step of one run.
struct Sighting {
  BodyId id = 0;
  std::string name;
  Vec2 position;
  double angle = 0;
  double speed = 0;    ///< m/s
  double spin = 0;     ///< rad/s, without its sign.
  double way = 0;      ///< m gone since the start.
  double turn = 0;     ///< rad turned since the start, both ways.
  double size = 0;     ///< Its thickness.
  double reach = 0;    ///< From its origin to its farthest point.
  double machine = 0;  ///< The diagonal of the jointed group that it began in; 0 if none.
  bool round = false;
};

struct Sample {
  int step = 0;
  std::vector<Sighting> bodies;  ///< In order of id.
};

/// The samples of one start on one engine. All runs sample the same steps, but may end early.
using Track = std::vector<Sample>;

struct Consensus {
  std::vector<Waypoint> waypoints;  ///< By step.
  int bodies = 0;
  int judged_at_end = 0;  ///< Of those, the ones with a waypoint at the last sample.
  int last_step = 0;
  std::optional<int> parted_step;  ///< The first sample at which the runs differ.
  std::string parted_body;
};

/// A body is judged until the runs part over it, or over a body that comes near it. If they end
/// with all of such a cluster at rest in the same places, those places are judged too.
Consensus consensus_of(const std::vector<Track>& tracks, double dt);

}  // namespace physbench
