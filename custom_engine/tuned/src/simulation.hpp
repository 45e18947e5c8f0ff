// The phases of a step, and the working memory that they share.
#pragma once

#include <vector>

#include "contact_solver.hpp"
#include "joint_rows.hpp"
#include "state.hpp"

namespace physbench::tuned::detail {

/// Figures that hold for one step.
struct Tuning {
  float dt = 0;
  float substep = 0;
  float warm_scale = 1;  ///< Converts the last step's impulses to this one's substep.
  float slop = 0;
  float margin = 0;          ///< Shapes that come this close get a contact, m.
  float deepest_dent = 0;    ///< A contact with what cannot move is rigid past this overlap, m.
  float push_speed = 0;      ///< The fastest that overlap is undone, m/s.
  float slowest_bounce = 0;  ///< m/s.
  float idle_speed = 0;      ///< Slower bodies may sleep, m/s.
  Vec gravity;
};

/// A body with damping.
struct Drag {
  Index body;
  Motion loss;  ///< The share of its velocity that it loses in a substep.
};

struct Impact {
  float time;  ///< Into the substep, s.
  Index contact;
};

/// Nothing in here outlives a step. It is kept only so that its memory is reused.
struct Scratch {
  std::vector<Index> awake_list;
  std::vector<Motion> kicks;  ///< What forces add to each awake body's velocity in a substep.
  std::vector<Drag> drags;
  /// By body: how far it has moved in this step. Zero between steps.
  std::vector<Motion> shifts;
  /// By body: its velocity without the contacts' impulses of the present substep.
  std::vector<Motion> unsupported;
  std::vector<Index> groups;  ///< By body, for finding islands and runs of joints.
  std::vector<Index> stack;
  std::vector<Index> sleepers;  ///< Bodies that a contact has just reached.
  std::vector<Index> roused;    ///< Contacts that waking has made active.

  BoxTree::Workspace tree;
  std::vector<Index> partner_of;  ///< By shape: the shape being paired, if they have a contact.

  ContactSolver solver;
  std::vector<Index> bouncy;   ///< Contacts that may bounce in this step.
  std::vector<Index> bounced;  ///< And those that have.
  std::vector<Impact> impacts;
  std::vector<JointFrame> frames;
  std::vector<Lock> locks;
  std::vector<Index> braced;           ///< Bodies whose inertia is raised for this step.
  std::vector<float> approach_speeds;  ///< By contact.
};

struct Simulation : State, Scratch {
  Tuning tuning;

  /// How far a body's turning can move its outline in this step, m.
  float spin(Index body) const {
    return std::min(tuning.dt * std::abs(velocities[body].angle), 1.0F) * poses[body].swing;
  }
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
    groups.resize(bodies.size());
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
/// Has bounce() look at a contact that closes at this speed, if that is enough for a bounce.
void watch(Simulation& sim, Index contact, Vec normal, float speed);
/// Resolves, in order of time, the elastic impacts of the coming substep.
void bounce(Simulation& sim);
void finish_bounces(Simulation& sim);

// joint_rows.cpp
void prepare_joints(Simulation& sim);
void measure_joints(Simulation& sim);
void finish_joints(Simulation& sim);

// joint_solver.cpp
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
