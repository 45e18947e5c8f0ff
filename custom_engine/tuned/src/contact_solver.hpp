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

/// How much of the solver a contact needs. Each kind includes those before it.
enum class Kind : std::uint8_t {
  Slide,  ///< One point, with no friction and no torque.
  Point,
  Edge,  ///< Two points.
};

/// How stiff a contact can be and stay stable, from soft to stiff.
enum class Grade : std::uint8_t {
  TwoPoints,
  OnePoint,
  Anchored,  ///< One of its bodies cannot be moved.
};

/// A contact's geometry for one step, in the world's orientation.
struct Touch {
  struct Point {
    float lever_a = 0;
    float lever_b = 0;
    float gap = 0;  ///< At the start of the step, m.
  };

  Vec normal;
  int count = 0;
  Point points[2];
  /// Both points lie on one tangent, so they share one row of friction.
  float friction_lever_a = 0;
  float friction_lever_b = 0;

  Row normal_row(int i) const { return {normal, points[i].lever_a, points[i].lever_b}; }
  Row friction_row() const { return {left(normal), friction_lever_a, friction_lever_b}; }
};

/// One contact point of each lane.
struct alignas(32) PointLanes {
  Lanes start_gap;
  Lanes bias;  ///< The speed at which the gap may close in this substep; 0 in an overlap.
  Lanes mass;
  Lanes impulse;
};

/// What every kind of contact needs. Unused lanes are zero, and so join kNobody to itself.
struct alignas(32) Batch {
  Index turning;  ///< Its further parts, as far as its kind has them.
  Index edge;
  Index next;  ///< Of the same color.
  int count;
  Kind kind;
  Grade grade;
  alignas(32) Index contacts[kLanes];
  Index a[kLanes];
  Index b[kLanes];
  Lanes normal_x;
  Lanes normal_y;
  Lanes inverse_mass_a;
  Lanes inverse_mass_b;
  Lanes step_impulse;  ///< Normal impulse summed over the step.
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

struct ContactSolver {
  void clear();
  inline void add(Index index, Contact& contact, const Touch& touch);
  /// Finds masses, and takes the contacts' last impulses off Scratch::unsupported.
  void prepare(Simulation& sim);
  /// One pass that also pushes overlapping bodies apart.
  void solve(Simulation& sim) const;
  /// One pass that takes the speed of that push away again.
  void relax(Simulation& sim) const;
  /// Copies the impulses back to the contacts.
  void finish(Pool<Contact>& contacts) const;

  /// Whether the batches outgrow a core's own cache, so that it pays to ask for memory ahead.
  bool outgrows_cache() const { return batches.size() > 4096; }

  /// Of an added contact. The levers of one that slides are zero.
  inline Touch touch(const Contact& contact) const;
  float& step_impulse(const Contact& contact) {
    return batches[contact.lane / kLanes].step_impulse[contact.lane % kLanes];
  }

  Softness softness[3];  ///< By Grade.
  std::vector<Batch> batches;
  std::vector<TurningBatch> turning;
  std::vector<EdgeBatch> edges;
  std::vector<Index> order;  ///< In which the batches are solved.

 private:
  struct Color {
    Index first = kNone;
    Index last = kNone;
    Index open[3] = {kNone, kNone, kNone};  ///< By kind: the batch that has lanes left.
  };

  void open_batch(int color, Kind kind);
  /// Appends the batches so far to `order`, color by color, and lets no more be added to them.
  void seal();

  std::array<Color, kCrowdedColor + 1> colors_;
  std::uint64_t used_colors_ = 0;
};

void ContactSolver::add(Index index, Contact& contact, const Touch& touch) {
  const Kind kind = touch.count == 2 ? Kind::Edge : contact.slides ? Kind::Slide : Kind::Point;
  Index& open = colors_[contact.color].open[static_cast<int>(kind)];
  if (open == kNone) open_batch(contact.color, kind);
  Batch& batch = batches[open];
  const int lane = batch.count++;
  contact.lane = open * kLanes + lane;
  open = lane == kLanes - 1 || contact.color == kCrowdedColor ? kNone : open;

  batch.contacts[lane] = index;
  batch.a[lane] = contact.bodies[0];
  batch.b[lane] = contact.bodies[1];
  batch.normal_x[lane] = touch.normal.x;
  batch.normal_y[lane] = touch.normal.y;
  batch.point.start_gap[lane] = touch.points[0].gap;
  batch.point.impulse[lane] = contact.impulses[0];
  if (kind == Kind::Slide) return;
  TurningBatch& turn = turning[batch.turning];
  turn.lever_a[lane] = touch.points[0].lever_a;
  turn.lever_b[lane] = touch.points[0].lever_b;
  turn.friction[lane] = contact.friction;
  turn.friction_lever_a[lane] = touch.friction_lever_a;
  turn.friction_lever_b[lane] = touch.friction_lever_b;
  turn.friction_impulse[lane] = contact.friction_impulse;
  if (kind == Kind::Point) return;
  EdgeBatch& edge = edges[batch.edge];
  edge.lever_a[lane] = touch.points[1].lever_a;
  edge.lever_b[lane] = touch.points[1].lever_b;
  edge.point.start_gap[lane] = touch.points[1].gap;
  edge.point.impulse[lane] = contact.impulses[1];
}

Touch ContactSolver::touch(const Contact& contact) const {
  const Batch& batch = batches[contact.lane / kLanes];
  const Index lane = contact.lane % kLanes;
  Touch touch{{batch.normal_x[lane], batch.normal_y[lane]}, contact.count};
  touch.points[0].gap = batch.point.start_gap[lane];
  if (contact.slides) return touch;
  const TurningBatch& turn = turning[batch.turning];
  touch.points[0].lever_a = turn.lever_a[lane];
  touch.points[0].lever_b = turn.lever_b[lane];
  touch.friction_lever_a = turn.friction_lever_a[lane];
  touch.friction_lever_b = turn.friction_lever_b[lane];
  if (contact.count == 1) return touch;
  const EdgeBatch& edge = edges[batch.edge];
  touch.points[1] = {edge.lever_a[lane], edge.lever_b[lane], edge.point.start_gap[lane]};
  return touch;
}

}  // namespace physbench::tuned::detail
