// Solves contacts eight at a time. No dynamic body appears twice in a batch, so the result is the
// same whether a CPU takes its lanes together, four at a time or one by one.
#pragma once

#include <array>
#include <vector>

#include "state.hpp"

namespace physbench::tuned::detail {

struct Simulation;

inline constexpr int kLanes = 8;
inline constexpr int kFirstStaticColor = 48;
/// For a contact whose bodies have no color left. It gets a batch of its own.
inline constexpr int kCrowdedColor = 63;

using Lanes = float[kLanes];

/// One contact point of each lane.
struct alignas(32) PointLanes {
  Lanes start_gap;
  Lanes bias;  ///< The speed at which the gap may close in this substep; 0 in an overlap.
  Lanes mass;
  Lanes impulse;
};

/// What every kind of contact needs.
struct alignas(32) Batch {
  Index a[kLanes];
  Index b[kLanes];
  Lanes normal_x;
  Lanes normal_y;
  Lanes inverse_mass_a;
  Lanes inverse_mass_b;
  Lanes step_impulse;
  PointLanes point;
};

/// What Kind::Point adds.
struct alignas(32) TurningBatch {
  Lanes inverse_inertia_a;
  Lanes inverse_inertia_b;
  Lanes lever_a;
  Lanes lever_b;
  Lanes friction;
  Lanes friction_lever_a;
  Lanes friction_lever_b;
  Lanes friction_mass;
  Lanes friction_impulse;
};

/// What Kind::Edge adds.
struct alignas(32) EdgeBatch {
  Lanes lever_a;
  Lanes lever_b;
  PointLanes point;
};

struct BatchHeader {
  Index contacts[kLanes];
  int count;
  Kind kind;      ///< The most that any lane needs.
  bool anchored;  ///< Each lane has a body that nothing can move.
};

struct ContactSolver {
  void add(Index index, const Contact& contact) {
    const Kind kind = contact.count == 2 ? Kind::Edge : contact.kind;
    queues[contact.color][static_cast<int>(kind)].push_back(index);
    colors |= std::uint64_t{1} << contact.color;
  }

  /// Packs the added contacts, and takes their last impulses off Scratch::unsupported.
  void prepare(Simulation& sim);
  /// One pass that also pushes overlapping bodies apart.
  void solve(Simulation& sim);
  /// One pass that takes the speed of that push away again.
  void relax(Simulation& sim);
  /// Copies the impulses back to the contacts.
  void finish(Simulation& sim);

  std::array<std::array<std::vector<Index>, 3>, kCrowdedColor + 1> queues;  ///< By color and kind.
  std::uint64_t colors = 0;                                                 ///< Those in use.
  Softness softness[2];  ///< By BatchHeader::anchored.
  std::vector<BatchHeader> headers;
  /// These only grow. Each header takes the next of each that its kind needs.
  std::vector<Batch> batches;
  std::vector<TurningBatch> turning;
  std::vector<EdgeBatch> edges;
};

}  // namespace physbench::tuned::detail
