// The awake joints in SIMD batches. It is all derived from State::joints, and kept until they
// change.
//
// A joint has three rows: along its axis, across it, and turning. Each is locked or free. The first
// and the last may have a spring, a motor and a limit when they are free.
#pragma once

#include <vector>

#include "containers.hpp"
#include "vectors.hpp"

namespace physbench::tuned::detail {

/// A substep has two passes (Catto, "Solver2D", 2024).
enum class Pass : std::uint8_t {
  Solve,  ///< Also undoes errors of position.
  Relax,  ///< Takes the speed of that correction away again.
};

/// How far a joint is from rigid.
struct Give {
  float correction;  ///< The share of its error that a substep undoes.
  float compliance;  ///< The share of its own impulse's effect that it yields to.
};

/// For what is solved joint by joint, in n sweeps of a substep. A slow mode that a sweep reduces by
/// a small share ε obeys s³ + compliance·s² + nε·s + correction·ε = 0, and is stable if compliance
/// > correction / n. These keep a margin of a sixth.
inline constexpr Give kLoneGive{0.25F, 0.145F};  ///< Limits and linkages have two sweeps.
inline constexpr Give kMeshGive{0.25F, 0.097F};  ///< Locks outside trees have three.
/// An exact solve leaves no slow mode. Its compliance only keeps redundant rows solvable in floats.
inline constexpr Give kTreeGive{0.3F, 0.002F};
/// Above this (angular frequency × substep)², a spring is integrated implicitly: that is always
/// stable, but loses energy. The explicit limit is 4, which leaves room for 16 springs on a body.
inline constexpr float kStiffSpring = 0.25F;

/// The fields of Drive, for each lane.
struct DriveLanes {
  Lanes stiffness, damping, rest, motor_speed, motor_force, lower, upper;
  Lanes impulses[4];
};

struct alignas(32) JointBatch {
  /// Bits, by side: the lanes whose body is dynamic.
  std::uint8_t movable[2];
  std::uint8_t count;
  bool exact;      ///< Its joints are part of a tree.
  bool filled;     ///< Its lanes are those of the joints.
  bool driven[2];  ///< Some lane has a drive on its axis, or on its angle.
  bool angled;     ///< Some lane needs its angle.

  alignas(32) Index bodies[2][kLanes];
  // At the start of the step, in the world's orientation.
  Lanes inverse_mass[2], inverse_inertia[2];
  Lanes arm_x[2], arm_y[2], start_axis_x, start_axis_y, offset_x, offset_y, start_angle;
  /// 1 or 0: the axis turns with a; the axis joins the anchors. With neither it is the world's x.
  Lanes on_axis, on_span;
  Lanes locked[3];  ///< 1 or 0.

  // At the present poses.
  Lanes axis_x, axis_y;
  Lanes levers[2][2];  ///< By side and row.
  Lanes coordinates[3];

  Lanes locks[3];  ///< Impulses of the last substep.
  /// The impulse on b and the torques on a and b that the bodies' velocities now hold.
  Lanes applied[4];
  Lanes step_impulse[2];
  DriveLanes drives[2];

  // For a tree only.
  /// 1 or 0, by side: no earlier joint of the tree has this body; no later one has.
  Lanes first[2], last[2];
  Lanes responses[3][2][3];  ///< By row and side: the velocity that a unit impulse gives.
  Lanes factors[6];
  Lanes changes[3];
  Lanes saved[2][3];  ///< By side: the velocity before the solve.

  Index joints[kLanes];
  Lanes anchor_x[2], anchor_y[2], local_axis_x, local_axis_y;
  double reference_angles[kLanes];
};

/// One visit to every joint.
struct JointSweep {
  enum Renews : std::uint8_t { Nothing, Masses, Rows };

  Pass pass;
  Renews renews;  ///< What has changed since the last sweep.
};

/// A range of batches.
struct JointRun {
  Index begin = 0;
  Index end = 0;
};

/// A gear or a pulley, as one row over up to four bodies; or a target joint.
struct Linkage {
  Index joint = 0;
  Index bodies[4] = {};
  Motion rows[4];
  float error = 0;
  float response = 0;
  Vec step_impulse;
};

struct JointPlan {
  bool stale = true;
  std::vector<JointBatch> batches;
  /// Joints that are solved one by one. Those of one color share no dynamic body.
  std::vector<JointRun> colors;
  /// A few whole trees each, with their joints in order from the leaves inward.
  std::vector<JointRun> groves;
  std::vector<Linkage> linkages;
  std::vector<Index> awake;      ///< Every joint of the above.
  std::vector<Index> breakable;  ///< Those of them that can break.
  std::vector<Index> bodies;     ///< The dynamic ones in batches.
  std::vector<Index> batch_of;   ///< By joint; kNone if it is in none.

  struct Limb {
    Index tree = kNone;
    float mass = 0;
  };
  std::vector<Limb> limbs;  ///< By body, but without those that were added since.
  struct Tree {
    float mass = 0;
    Vec momentum{};
    Vec support{}, push{};  ///< The impulses of a substep: from what it touches, and from forces.
  };
  std::vector<Tree> trees;

  /// Working memory of planning.
  struct Node {
    Index edges = 0;      ///< The exclusive or of the tree joints that are left on it.
    Index degree = 0;     ///< And their number.
    Index stage = 0;      ///< The first in which it is free.
    Index first = kNone;  ///< Its first tree joint, and its last.
    Index last = kNone;
    Index links = 0;  ///< At a root: the joints between dynamic bodies in its component.
    Index loops = 0;  ///< And how many of them close a loop.
    Index grove = kNone;
    Index tree = kNone;
    std::uint64_t colors = 0;
    bool listed = false;
  };
  struct Place {
    Index run = 0;  ///< 0 for the colors, or 1 + its grove.
    Index stage = 0;
    bool closes_loop = false;
  };
  std::vector<Node> nodes;    ///< By body.
  std::vector<Place> places;  ///< By joint.
  std::vector<Index> run_starts, lanes;
  std::vector<Motion> mobilities[2];  ///< By body: two halves of a symmetric 3 × 3 matrix.
};

}  // namespace physbench::tuned::detail
