// The phases of a step, and the working memory that they share.
#pragma once

#include <exception>
#include <span>
#include <vector>

#include "contact_rows.hpp"
#include "joint_batches.hpp"
#include "pinch.hpp"
#include "state.hpp"
#include "team.hpp"

namespace physbench::tuned::detail {

/// Figures that hold for one step.
struct Tuning {
  float dt = 0;
  float substep = 0;
  float warm_scale = 1;  ///< Converts the last step's impulses to this one's substep.
  float slop = 0;
  float margin = 0;          ///< Shapes that come this close get a speculative contact, m.
  float deepest_dent = 0;    ///< A contact with a static body is rigid past this overlap, m.
  float push_speed = 0;      ///< The fastest that overlap is undone, m/s.
  float slowest_bounce = 0;  ///< m/s.
  float sure_bounce = 0;     ///< Above this speed even a contact under load bounces, m/s.
  float idle_speed = 0;      ///< Slower bodies may sleep, m/s.
  Vec gravity;
  Softness two_points;  ///< Of contacts between dynamic bodies.
  Softness one_point;
  Softness anchored;  ///< Of the others.

  const Softness& softness_of(int group) const {
    if (color_of(group) >= kFirstKinematicColor) return anchored;
    return kind_of(group) == Kind::General ? two_points : one_point;
  }
};

struct Impact {
  float time;  ///< Into the substep, s.
  Index contact;
};

/// What the narrow phase found for a near pair that touches, or that may pass.
struct Meeting {
  Index slot;  ///< Among the near pairs, before any of them left.
  Index contact;
  Vec normal;
  float separation;
  bool touches;
};

/// Where a touching contact is in the batches.
struct Lane {
  Index batch;
  Index lane;
};

/// What one thread collects in its share of a loop. Shares are read in order, so the result is the
/// same for any number of them.
struct alignas(64) Share {
  std::vector<Index> found;
  BoxTree::Pairs pairs;
  std::vector<Meeting> meetings;
  BoxTree::Workspace tree;
};

/// Nothing in here changes a result. It is kept so that its memory, or the work, is reused.
struct Scratch {
  std::vector<Index> awake_list;
  std::vector<Motion> kicks;   ///< What forces add to each awake body's velocity in a substep.
  std::vector<Motion> losses;  ///< The share of its velocity that damping takes in a substep.
  /// By body: how far it has moved in this step. Zero between steps.
  std::vector<Motion> shifts;
  /// By body. During the substeps: its velocity without the impulses of contacts and joints in the
  /// present one. Before them: the sum of those impulses. Zero between steps.
  std::vector<Motion> unsupported;
  std::vector<Index> groups;  ///< By body, for union-find and for marks.
  std::vector<Index> stack;
  std::vector<Index> sleepers;  ///< Bodies that a contact has just reached.
  std::vector<Share> shares{1};

  ContactRows rows;
  bool excuses = false;        ///< Some contact has overlap that is excused.
  std::vector<Index> parted;   ///< Contacts that have lost their points.
  std::vector<Index> bouncy;   ///< Contacts that may bounce in this step.
  std::vector<Index> bounced;  ///< And those that have.
  std::vector<Impact> impacts;
  std::vector<float> approach_speeds;  ///< By contact.
  Pinches pinches;
  JointPlan plan;
};

/// Bodies that were put inside each other get about this long to part before they are pushed, s.
inline constexpr float kExcuseTime = 0.5F;

/// The fewest items of a loop that are worth handing to another thread: a few microseconds' work.
inline constexpr std::size_t kBodyGrain = 512;
inline constexpr std::size_t kBatchGrain = 24;

struct Simulation : State, Scratch {
  Tuning tuning;
  Team team;
  ContactFilter filter;
  std::exception_ptr error;  ///< For step() to throw when it is done.
  bool stepping = false;

  /// How far a body's turning can move its outline in this step, m.
  float spin(Index body) const {
    return std::min(tuning.dt * std::abs(velocities[body].angle), 1.0F) * poses[body].swing;
  }
  /// Changes a body's velocity by an impulse that warm starting should not repeat.
  void push(Index body, const Motion& impulse) {
    const Motion change = inverse_masses[body] * impulse;
    velocities[body] = velocities[body] + change;
    unsupported[body] = unsupported[body] + change;
  }
  /// Whether warm starting would throw a body far faster than it moves or than overlap is undone.
  bool lurches(Index body) const {
    const Vec velocity = velocities[body].linear();
    return taxicab(velocity - unsupported[body].linear()) >
           4 * (tuning.push_speed + taxicab(velocity));
  }
  /// Calls visit(position in awake_list, body, share), on all threads.
  template <class Visit>
  void for_each_awake(Visit visit) {
    team.split(awake_list.size(), kBodyGrain, [&](std::size_t begin, std::size_t end, int share) {
      const Visit own = visit;
      const Index* const list = awake_list.data();
      for (std::size_t i = begin; i < end; ++i) own(i, list[i], shares[share]);
    });
  }

  // For a contact that is solved().
  Lane lane_of(const Contact& contact) const {
    return {graph.groups[contact.group].first + contact.slot / kLanes, contact.slot % kLanes};
  }
  float load(const Contact& contact) const {
    const auto [batch, lane] = lane_of(contact);
    return graph.batches[batch].impulses[0][lane] + graph.batches[batch].impulses[1][lane];
  }
  float& step_impulse(const Contact& contact) {
    const auto [batch, lane] = lane_of(contact);
    return rows.step_impulses[batch].normal[lane];
  }
  Touch touch(const Contact& contact) const {
    const auto [batch, lane] = lane_of(contact);
    const NormalRows& normal = rows.normals[batch];
    Touch found{{normal.normal_x[lane], normal.normal_y[lane]}, {{0, 0, normal.point.gap[lane]}}};
    if (contact.kind == Kind::Sliding) return found;
    const TurningRows& turning = rows.turning[batch];
    found.points[0].lever_a = turning.lever_a[lane];
    found.points[0].lever_b = turning.lever_b[lane];
    found.friction_lever_a = turning.friction_lever_a[lane];
    found.friction_lever_b = turning.friction_lever_b[lane];
    if (contact.kind == Kind::Rolling) return found;
    const SecondRows& second = rows.seconds[batch];
    found.points[1] = {second.lever_a[lane], second.lever_b[lane], second.point.gap[lane]};
    return found;
  }
};

// step.cpp
void step(Simulation& sim, float dt);

// broad_phase.cpp
void enter_broad_phase(Simulation& sim, Index shape);
/// Also destroys the shape's contacts.
void leave_broad_phase(Simulation& sim, Index shape);
/// Has the body's pairs looked for again, and drops those that are no longer allowed.
void refilter(Simulation& sim, Index body);
/// After a jump.
void reset_boxes(Simulation& sim, Index body);
void destroy_contact(Simulation& sim, Index contact);
bool may_collide(const State& state, const Shape& a, const Shape& b);
/// Renews those fat AABBs of a body that the next step may leave, and lists their shapes in
/// `moved`.
void refresh_boxes(Simulation& sim, Index body, std::vector<Index>& moved);
/// Puts the boxes that all shares have listed into the tree.
void commit_boxes(Simulation& sim);
void update_pairs(Simulation& sim);

// contact_graph.cpp
/// Puts a solid contact in a group if it is touching, and among the near pairs if not.
void enter_graph(Simulation& sim, Index contact);
void leave_graph(Simulation& sim, Index contact);
/// After a change to a body's place, mass or hulls.
void reenter_graph(Simulation& sim, Index body);
/// Moves a contact between a group and the near pairs.
void set_touching(Simulation& sim, Index contact, bool touching);
/// Sizes Scratch::rows, and puts groups back in the order of their bodies.
void lay_out_rows(Simulation& sim);
using ContactKernel = void (*)(Simulation& sim, int group, Index begin, Index end);
/// Runs a kernel over all batches, color by color.
void sweep_contacts(Simulation& sim, ContactKernel kernel);

// narrow_phase.cpp
/// Lists in Share::meetings what becomes of the near pairs from `first` on.
void screen_near_pairs(Simulation& sim, std::size_t first);
/// Gives each touching contact its rows, and adds its last impulses to Scratch::unsupported.
void prepare_contacts(Simulation& sim);

// meetings.cpp
/// Moves the near pairs that touch into groups. Returns whether that woke any body.
bool find_meetings(Simulation& sim);
/// Acts on the BatchNotes.
void read_notes(Simulation& sim);
void drop_parted(Simulation& sim);
/// Whether the body is on its way through the shape, or the chain that it is part of.
bool passes_through(const State& state, Index body, Index shape);
bool filter_allows(Simulation& sim, Index shape_a, Index shape_b, Vec normal);

// contact_solver.cpp
void solve_contacts(Simulation& sim, Pass pass);
/// Shifts bodies that were put inside each other apart, without giving them any speed.
void part_excused(Simulation& sim);

// cold_start.cpp
/// Drops the impulses around the bodies in Share::found, which lurch.
void start_cold(Simulation& sim);
/// Drops the contacts' impulses on each tree of joints that a hard blow has all but stopped.
void forget_blows(Simulation& sim);

// pinch.cpp
void find_pinches(Simulation& sim);
void solve_pinches(Simulation& sim, Pass pass);

// bounce.cpp
/// Has bounce() look at a contact.
void watch(Simulation& sim, Index contact);
/// Resolves, in order of time, the elastic impacts of the coming substep.
void bounce(Simulation& sim);
void finish_bounces(Simulation& sim);

// joint_plan.cpp
void plan_joints(Simulation& sim);
/// Copies joints into their lanes, and their impulses back.
void fill_batch(const Simulation& sim, JointBatch& batch);
void store_batch(Simulation& sim, const JointBatch& batch);

// joint_solver.cpp
/// Measures each joint, and adds its last impulses to Scratch::unsupported.
void prepare_joints(Simulation& sim);
void solve_joints(Simulation& sim, Pass pass, int substep);
void finish_joints(Simulation& sim);

// linkages.cpp
/// A gear's p + ratio·q.
double gear_sum(const Simulation& sim, const Joint& gear);
void prepare_linkages(Simulation& sim);
void solve_linkages(Simulation& sim, Pass pass);
void finish_linkages(Simulation& sim);

// world_joints.cpp
void destroy_joint(Simulation& sim, Index joint);
void break_joints(Simulation& sim);

// continuous.cpp
/// Shortens the shifts of fast bodies that would pass through something.
void stop_tunneling(Simulation& sim);

// events.cpp
ContactEvent event_of(const State& state, const Contact& contact, ContactPhase phase);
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
