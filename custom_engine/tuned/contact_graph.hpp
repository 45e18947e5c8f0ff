// Touching contacts stay in SIMD batches from step to step. They are colored so that no dynamic
// body appears twice in a color, and so the result is the same whether a color's lanes are taken
// eight at a time or one by one, by one thread or by many (Catto, "SIMD Matters", 2024).
#pragma once

#include <array>
#include <vector>

#include "containers.hpp"
#include "vectors.hpp"

namespace physbench::tuned::detail {

/// Colors are solved in order, so contacts with kinematic bodies overrule those between dynamic
/// ones, and contacts with static bodies have the last word.
inline constexpr int kFirstKinematicColor = 20;
inline constexpr int kFirstStaticColor = 24;
inline constexpr int kColors = 32;
inline constexpr std::uint32_t kKinematicColors =
    (1U << kFirstStaticColor) - (1U << kFirstKinematicColor);  ///< As bits.

/// The last color of each of the three ranges takes the contacts whose bodies have no other left. A
/// body that appears n times in one of its batches acts in each lane as one of 1/n of its mass
/// (Tonge et al., "Mass Splitting for Jitter-Free Parallel Rigid Body Simulation", 2012).
inline bool shared(int color) {
  return color == kFirstKinematicColor - 1 || color == kFirstStaticColor - 1 ||
         color == kColors - 1;
}

/// How much of the narrow phase and the solver a contact needs, from most to least.
enum class Kind : std::uint8_t {
  General,
  Rolling,  ///< Two circles around their centers of mass.
  Sliding,  ///< Likewise, and without friction: there is no torque.
};
inline constexpr int kKinds = 3;

/// What every solver pass needs of the lasting state. Unused lanes join kNobody to itself.
struct alignas(32) ContactBatch {
  Index a[kLanes];  ///< If one of the two cannot be moved, it is a.
  Index b[kLanes];
  Lanes impulses[2];  ///< Along the normal at each point, in the last substep.
  Lanes friction_impulse;
  Lanes friction;
};

/// What is needed only once in a step, or seldom.
struct alignas(32) PairBatch {
  Index contacts[kLanes];
  Index hull_a[kLanes];
  Index hull_b[kLanes];
  Lanes radius_a;
  Lanes radius_b;
  Lanes restitution;
  Lanes pressed_time;  ///< For which it has overlapped deeply, s.
  Lanes preload;       ///< Added to the overlap that the solver sees, m.
  Lanes excused;       ///< Overlap that it was made with, and that the solver does not see, m.
  Lanes surface_speed;
  Lanes rolling_arm;  ///< Torque against spin for each newton of normal force, m.
  Lanes rolling_impulse;
};

/// The contacts of one kind and color, in consecutive batches.
struct Group {
  Index first = 0;     ///< Batch.
  Index count = 0;     ///< Of contacts.
  Index arrivals = 0;  ///< Since it was last sorted.

  Index batches() const { return (count + kLanes - 1) / kLanes; }
  /// As bits, of one of its batches.
  unsigned used_lanes(Index batch) const {
    return (1U << std::min<Index>(count - (batch - first) * kLanes, kLanes)) - 1;
  }
};

inline int group_of(Kind kind, int color) { return static_cast<int>(kind) * kColors + color; }
inline Kind kind_of(int group) { return static_cast<Kind>(group / kColors); }
inline int color_of(int group) { return group % kColors; }

/// A contact that does not touch yet, with a plane that is known to part its shapes.
struct NearPair {
  Index a = 0;
  Index b = 0;
  Vec normal;
  float clearance = -kFar;  ///< The gap is at least this + normal · (from a's center to b's).
  Index contact = 0;
  Index shape_a = 0;
  Index shape_b = 0;
  Index hull_a = 0;
  Index hull_b = 0;
  Kind kind = Kind::General;
  bool may_pass = false;  ///< It is one-way, or the contact filter has refused it.
};

struct ContactGraph {
  std::array<Group, kKinds * kColors + 1> groups;  ///< The last only marks the end.
  std::vector<ContactBatch> batches;
  std::vector<PairBatch> pairs;
  std::vector<NearPair> near_pairs;

  static void parts(auto& self, auto&& visit) {
    visit(self.groups, self.batches, self.pairs, self.near_pairs);
  }
};

}  // namespace physbench::tuned::detail
