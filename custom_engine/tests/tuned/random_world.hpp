// A seeded world that uses every feature of the engine, and a player who meddles with it.
#pragma once

#include <cstdint>
#include <vector>

#include "physbench/tuned.hpp"

namespace physbench::tuned {

/// SplitMix64: the same numbers on every platform.
struct Dice {
  std::uint64_t state;

  double operator()(double low, double high);
  int below(int count) { return static_cast<int>((*this)(0, count)); }
  Vec2 point(double reach) { return {(*this)(-reach, reach), (*this)(-reach, reach)}; }
};

/// A dynamic body of one or two circles or polygons, within `reach` of the origin.
BodyDef random_body(Dice& dice, double reach);

/// Everything about a game that is not in its world. A copy goes with a snapshot.
struct Player {
  /// Fills the world: a room of chain, a turning paddle, a sensor, bodies and joints.
  Player(World& world, std::uint64_t seed, int count);

  /// Perhaps makes a random change, then steps, and adds all states and events to the hash.
  void play(World& world, int steps);

  Dice dice;
  std::vector<BodyId> bodies;
  std::uint64_t hash = 0;
};

/// Of a world so large that threads split its loops: a random one, and beside it chains and a net.
std::uint64_t crowd_hash(int threads, const TaskRunner& runner = {});

inline Settings reporting() { return {.report_contacts = true}; }

}  // namespace physbench::tuned
