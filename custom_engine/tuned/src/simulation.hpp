// The phases of a step, and the working memory that they share.
#pragma once

#include <vector>

#include "contact_solver.hpp"
#include "state.hpp"

namespace physbench::tuned::detail {

/// Slower approaches do not bounce, and slower bodies may sleep; in slops per second.
inline constexpr float kSlowestBounce = 4;
inline constexpr float kIdleSpeed = 10;

/// Figures that hold for one step.
struct Tuning {
  float dt = 0;
  float substep = 0;
  float warm_scale = 1;  ///< Converts the last step's impulses to this one's substep.
  float slop = 0;
  float margin = 0;      ///< Shapes that come this close get a contact, m.
  float push_speed = 0;  ///< The fastest that overlap is undone, m/s.
  Vec gravity;
};

/// What acts on a body in each substep: v ← v × keep + kick.
struct Drive {
  Motion kick;
  Motion keep;
};

struct Impact {
  float time;  ///< Into the substep, s.
  Index contact;
};

/// A joint's rows at the bodies' present poses.
struct JointFrame {
  Index joint = 0;
  int lock_count = 0;
  Row locks[3];  ///< The directions in which nothing may move.
  float errors[3] = {};
  float factors[3][3] = {};  ///< L and 1/D of the locks' response matrix, L·D·Lᵀ.
  Row free;                  ///< The joint's own coordinate.
  float coordinate = 0;
  float free_response = 0;
};

/// Nothing in here outlives a step. It is kept only so that its memory is reused.
struct Scratch {
  std::vector<Index> awake_list;
  std::vector<Drive> drives;  ///< Of each awake body.
  /// By body: how far it has moved in this step. Zero between steps.
  std::vector<Motion> shifts;
  /// By body: its velocity without the contacts' impulses of the present substep.
  std::vector<Motion> unsupported;
  std::vector<Index> islands;  ///< By body.
  std::vector<Index> stack;
  std::vector<Index> sleepers;  ///< Bodies that a contact has just reached.
  std::vector<Index> roused;    ///< Contacts that waking has made active.

  BoxTree::Workspace tree;
  std::vector<Index> partner_of;  ///< By shape: the shape being paired, if they have a contact.

  ContactSolver solver;
  std::vector<Index> bouncy;  ///< Contacts that may bounce in this step.
  std::vector<Impact> impacts;
  std::vector<JointFrame> frames;
  std::vector<float> approach_speeds;  ///< By contact.
};

struct Simulation : State, Scratch {
  Tuning tuning;

  /// Changes two bodies' velocities for a cause other than the contact solver.
  void push(const Index (&pair)[2], const Motion& impulse_a, const Motion& impulse_b) {
    for (int side = 0; side < 2; ++side) {
      const Index body = pair[side];
      const Motion change = inverse_masses[body] * (side == 0 ? impulse_a : impulse_b);
      velocities[body] = velocities[body] + change;
      unsupported[body] = unsupported[body] + change;
    }
  }
  /// Sizes the arrays that are kept by body or shape.
  void fit_scratch() {
    shifts.resize(bodies.size());
    unsupported.resize(bodies.size());
    islands.resize(bodies.size());
    partner_of.resize(shapes.size(), kNone);
  }
};

// step.cpp
void step(Simulation& sim, float dt);

// broad_phase.cpp
void enter_broad_phase(Simulation& sim, Index body);
/// Also destroys the body's contacts.
void leave_broad_phase(Simulation& sim, Index body);
/// Has the body's pairs looked for again, after a change that may allow new ones.
void requeue(Simulation& sim, Index body);
/// After a jump.
void reset_boxes(Simulation& sim, Index body);
void destroy_contact(Simulation& sim, Index contact);
bool may_collide(const State& state, const Shape& a, const Shape& b);
void update_pairs(Simulation& sim);

// narrow_phase.cpp
/// Returns whether that woke any body.
bool find_contact_points(Simulation& sim);
void clear_points(State& state, Contact& contact);

// bounce.cpp
/// Resolves, in order of time, the elastic impacts of the coming substep.
void bounce(Simulation& sim);

// joints.cpp
void prepare_joints(Simulation& sim);
void solve_joints(Simulation& sim);
void relax_joints(Simulation& sim);

// continuous.cpp
/// Shortens the shift of a fast body that would pass through something.
void stop_tunneling(Simulation& sim, Index body);

// events.cpp
void record_approach_speeds(Simulation& sim);
void report_contacts(Simulation& sim);
void report_end(const State& state, Contact& contact, std::vector<ContactEvent>& events);

// sleep.cpp
/// Wakes a dynamic body and all that is joined to it or rests with it.
void wake(Simulation& sim, Index body);
/// Also for a static or kinematic body: wakes all that touches it.
void wake_around(Simulation& sim, Index body);
void set_awake(Simulation& sim, Index body, bool awake);
void put_islands_to_sleep(Simulation& sim);

}  // namespace physbench::tuned::detail
