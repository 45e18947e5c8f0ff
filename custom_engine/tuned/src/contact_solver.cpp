#include "contact_solver.hpp"

#include <bit>
#include <cstddef>

#include "simd_targets.hpp"
#include "simulation.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "contact_solver.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace physbench::tuned::detail::HWY_NAMESPACE {
namespace {

enum class Pass { Prepare, Solve, Relax };

/// Velocities or displacements of both bodies of each lane. Field z is the angle.
struct Pair {
  Fields a, b;
};

/// The lanes of one batch that the CPU takes at once, starting at `first`.
template <Kind kKind>
struct Slice {
  static constexpr bool kTurns = kKind != Kind::Slide;

  Batch& batch;
  TurningBatch* turning;
  EdgeBatch* edge;
  int first;

  HWY_INLINE Wide get(const Lanes& lanes) const { return hn::Load(kTag, lanes + first); }
  HWY_INLINE void put(Wide value, Lanes& lanes) const { hn::Store(value, kTag, lanes + first); }

  HWY_INLINE Pair gather(const Motion* motions) const {
    return {load_records([&](int lane) { return floats(motions[batch.a[first + lane]]); }),
            load_records([&](int lane) { return floats(motions[batch.b[first + lane]]); })};
  }
  HWY_INLINE void scatter(const Pair& pair, Motion* motions) const {
    const Wide zero = hn::Zero(kTag);
    store_records({pair.a.x, pair.a.y, pair.a.z, zero},
                  [&](int lane) { return floats(motions[batch.a[first + lane]]); });
    store_records({pair.b.x, pair.b.y, pair.b.z, zero},
                  [&](int lane) { return floats(motions[batch.b[first + lane]]); });
  }

  /// Row, for each lane.
  struct Rows {
    Wide x, y, lever_a, lever_b;
  };
  HWY_INLINE Rows normal_rows(int point) const {
    Rows rows{get(batch.normal_x), get(batch.normal_y), hn::Zero(kTag), hn::Zero(kTag)};
    if constexpr (kTurns) {
      rows.lever_a = get(point == 0 ? turning->lever_a : edge->lever_a);
      rows.lever_b = get(point == 0 ? turning->lever_b : edge->lever_b);
    }
    return rows;
  }
  HWY_INLINE Rows friction_rows() const {
    return {hn::Neg(get(batch.normal_y)), get(batch.normal_x), get(turning->friction_lever_a),
            get(turning->friction_lever_b)};
  }

  HWY_INLINE Wide along(const Rows& rows, const Pair& pair) const {
    const Wide linear = rows.x * (pair.b.x - pair.a.x) + rows.y * (pair.b.y - pair.a.y);
    if constexpr (kTurns) return linear + (rows.lever_b * pair.b.z - rows.lever_a * pair.a.z);
    return linear;
  }
  HWY_INLINE void apply(const Rows& rows, Wide impulse, Pair& pair) const {
    const Wide on_a = get(batch.inverse_mass_a), on_b = get(batch.inverse_mass_b);
    const Wide x = rows.x * impulse, y = rows.y * impulse;
    pair.a.x -= on_a * x;
    pair.a.y -= on_a * y;
    pair.b.x += on_b * x;
    pair.b.y += on_b * y;
    if constexpr (kTurns) {
      pair.a.z -= get(turning->inverse_inertia_a) * rows.lever_a * impulse;
      pair.b.z += get(turning->inverse_inertia_b) * rows.lever_b * impulse;
    }
  }
  /// The impulse that changes the speed along the rows by 1 m/s, and 0 in unused lanes.
  HWY_INLINE Wide mass(const Rows& rows) const {
    Wide response = get(batch.inverse_mass_a) + get(batch.inverse_mass_b);
    if constexpr (kTurns) {
      response += get(turning->inverse_inertia_a) * rows.lever_a * rows.lever_a +
                  get(turning->inverse_inertia_b) * rows.lever_b * rows.lever_b;
    }
    return hn::IfThenElseZero(response > hn::Zero(kTag), hn::Set(kTag, 1) / response);
  }
  HWY_INLINE PointLanes& point(int index) const { return index == 0 ? batch.point : edge->point; }

  static HWY_INLINE const float* floats(const Motion& motion) {
    return reinterpret_cast<const float*>(&motion);
  }
  static HWY_INLINE float* floats(Motion& motion) { return reinterpret_cast<float*>(&motion); }
};

/// What a pass reads, copied out of the simulation so that no store can be thought to change it.
struct Context {
  const Motion* inverse_masses;
  const Motion* shifts;
  Motion* velocities;
  Motion* unsupported;
  Wide warm_scale, inverse_substep, fastest_push, rate, keep, bottom;
};

template <Kind kKind>
HWY_INLINE void prepare(const Slice<kKind>& s, const Context& context) {
  const Pair inverse = s.gather(context.inverse_masses);
  s.put(inverse.a.x, s.batch.inverse_mass_a);
  s.put(inverse.b.x, s.batch.inverse_mass_b);
  Pair unsupported = s.gather(context.unsupported);
  const auto prepare_rows = [&](const auto& rows, Lanes& mass, Lanes& impulse) HWY_ATTR {
    s.put(s.mass(rows), mass);
    s.put(context.warm_scale * s.get(impulse), impulse);
    s.apply(rows, hn::Neg(s.get(impulse)), unsupported);
  };
  if constexpr (kKind != Kind::Slide) {
    s.put(inverse.a.z, s.turning->inverse_inertia_a);
    s.put(inverse.b.z, s.turning->inverse_inertia_b);
    prepare_rows(s.friction_rows(), s.turning->friction_mass, s.turning->friction_impulse);
  }
  for (int i = 0; i < (kKind == Kind::Edge ? 2 : 1); ++i) {
    prepare_rows(s.normal_rows(i), s.point(i).mass, s.point(i).impulse);
  }
  s.scatter(unsupported, context.unsupported);
}

template <Pass kPass, Kind kKind>
HWY_INLINE Wide solve_point(const Slice<kKind>& s, int index, const Pair& shifts, Pair& velocities,
                            const Context& context) {
  const Wide zero = hn::Zero(kTag);
  const auto rows = s.normal_rows(index);
  PointLanes& point = s.point(index);
  const Wide old = s.get(point.impulse);
  Wide impulse;
  if constexpr (kPass == Pass::Solve) {
    // A gap may just close within the substep. An overlap acts as a stiff, damped spring,
    // which is rigid once it has bottomed out.
    const Wide gap = s.get(point.start_gap) + s.along(rows, shifts);
    const auto apart = gap > zero;
    const Wide closing = hn::IfThenElseZero(apart, gap * context.inverse_substep);
    const Wide bias =
        hn::IfThenElse(apart, closing, hn::Max(gap * context.rate, context.fastest_push));
    const auto rigid = hn::Or(apart, gap < context.bottom);
    const Wide keep = hn::IfThenElse(rigid, hn::Set(kTag, 1), context.keep);
    s.put(closing, point.bias);
    impulse = keep * (old - s.get(point.mass) * (s.along(rows, velocities) + bias));
  } else {
    impulse = old - s.get(point.mass) * (s.along(rows, velocities) + s.get(point.bias));
  }
  impulse = hn::Max(impulse, zero);
  s.put(impulse, point.impulse);
  s.apply(rows, impulse - old, velocities);
  return impulse;
}

template <Pass kPass, Kind kKind>
HWY_INLINE void solve(const Slice<kKind>& s, const Context& context) {
  Pair velocities = s.gather(context.velocities);
  const Pair shifts = kPass == Pass::Solve ? s.gather(context.shifts) : velocities;
  Wide load = solve_point<kPass>(s, 0, shifts, velocities, context);
  if constexpr (kKind == Kind::Edge) load += solve_point<kPass>(s, 1, shifts, velocities, context);
  if constexpr (kKind != Kind::Slide) {
    const auto rows = s.friction_rows();
    const Wide limit = s.get(s.turning->friction) * load;
    const Wide old = s.get(s.turning->friction_impulse);
    const Wide sticking = old - s.get(s.turning->friction_mass) * s.along(rows, velocities);
    const Wide impulse = hn::Max(hn::Min(sticking, limit), hn::Neg(limit));
    s.put(impulse, s.turning->friction_impulse);
    s.apply(rows, impulse - old, velocities);
  }
  if constexpr (kPass == Pass::Relax) {
    s.put(s.get(s.batch.step_impulse) + load, s.batch.step_impulse);
  }
  s.scatter(velocities, context.velocities);
}

template <Pass kPass, Kind kKind>
HWY_INLINE void run_batch(Slice<kKind> slice, const Context& context) {
  for (; slice.first < kLanes; slice.first += kWidth) {
    if constexpr (kPass == Pass::Prepare) {
      prepare(slice, context);
    } else {
      solve<kPass>(slice, context);
    }
  }
}

/// Asks memory for a later batch, and for the bodies of a nearer one, which has arrived by now.
template <Pass kPass>
HWY_INLINE void fetch_ahead(const Batch& later, const Batch& nearer, const Context& context) {
  for (std::size_t byte = 0; byte < sizeof(Batch); byte += 64)
    __builtin_prefetch(reinterpret_cast<const char*>(&later) + byte);
  const bool prepares = kPass == Pass::Prepare;
  for (int lane = 0; lane < kLanes; ++lane) {
    for (const Index body : {nearer.a[lane], nearer.b[lane]}) {
      __builtin_prefetch((prepares ? context.unsupported : context.velocities) + body);
      if (kPass != Pass::Relax)
        __builtin_prefetch((prepares ? context.inverse_masses : context.shifts) + body);
    }
  }
}

template <Pass kPass>
HWY_INLINE void run(Simulation& sim) {
  ContactSolver& solver = sim.solver;
  Context context{sim.inverse_masses.data(),
                  sim.shifts.data(),
                  sim.velocities.data(),
                  sim.unsupported.data(),
                  hn::Set(kTag, sim.tuning.warm_scale),
                  hn::Set(kTag, 1 / sim.tuning.substep),
                  hn::Set(kTag, -sim.tuning.push_speed)};
  const float bottom = -sim.tuning.deepest_dent;
  Batch* const batches = solver.batches.data();
  TurningBatch* const turning = solver.turning.data();
  EdgeBatch* const edges = solver.edges.data();
  const Index* const order = solver.order.data();
  const std::size_t count = solver.order.size();
  const std::size_t fetched = solver.outgrows_cache() ? count - 8 : 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (i < fetched) fetch_ahead<kPass>(batches[order[i + 8]], batches[order[i + 2]], context);
    Batch& batch = batches[order[i]];
    const Softness softness = solver.softness[static_cast<int>(batch.grade)];
    context.rate = hn::Set(kTag, softness.rate);
    context.keep = hn::Set(kTag, softness.keep);
    context.bottom = hn::Set(kTag, batch.grade == Grade::Anchored ? bottom : -kHuge);
    if (batch.kind == Kind::Slide) {
      run_batch<kPass, Kind::Slide>({batch, nullptr, nullptr, 0}, context);
    } else if (batch.kind == Kind::Point) {
      run_batch<kPass, Kind::Point>({batch, turning + batch.turning, nullptr, 0}, context);
    } else {
      run_batch<kPass, Kind::Edge>({batch, turning + batch.turning, edges + batch.edge, 0},
                                   context);
    }
  }
}

}  // namespace

HWY_FLATTEN void prepare_pass(Simulation& sim) { run<Pass::Prepare>(sim); }
HWY_FLATTEN void solve_pass(Simulation& sim) { run<Pass::Solve>(sim); }
HWY_FLATTEN void relax_pass(Simulation& sim) { run<Pass::Relax>(sim); }
const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace physbench::tuned::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace physbench::tuned::detail {

HWY_EXPORT(prepare_pass);
HWY_EXPORT(solve_pass);
HWY_EXPORT(relax_pass);
HWY_EXPORT(target_name);

void ContactSolver::clear() {
  batches.clear();
  turning.clear();
  edges.clear();
  order.clear();
}

void ContactSolver::open_batch(int color, Kind kind) {
  // A large world is solved in pieces, each through all its colors while it is in the cache.
  constexpr std::size_t kBatchesInPiece = 512;
  if (batches.size() - order.size() == kBatchesInPiece) seal();

  const auto index = static_cast<Index>(batches.size());
  Batch& batch = append(batches);
  batch.turning = static_cast<Index>(turning.size());
  batch.edge = static_cast<Index>(edges.size());
  batch.next = kNone;
  batch.kind = kind;
  const bool anchored = color >= kFirstStaticColor && color != kCrowdedColor;
  batch.grade = anchored             ? Grade::Anchored
                : kind == Kind::Edge ? Grade::TwoPoints
                                     : Grade::OnePoint;
  if (kind != Kind::Slide) append(turning);
  if (kind == Kind::Edge) append(edges);

  Color& list = colors_[color];
  (list.first == kNone ? list.first : batches[list.last].next) = index;
  list.last = list.open[static_cast<int>(kind)] = index;
  used_colors_ |= std::uint64_t{1} << color;
}

void ContactSolver::seal() {
  order.reserve(batches.capacity());
  for (; used_colors_ != 0; used_colors_ &= used_colors_ - 1) {
    Color& list = colors_[std::countr_zero(used_colors_)];
    for (Index index = list.first; index != kNone; index = batches[index].next)
      order.push_back(index);
    list = {};
  }
}

void ContactSolver::prepare(Simulation& sim) {
  seal();
  if (!order.empty()) HWY_DYNAMIC_DISPATCH(prepare_pass)(sim);
}

void ContactSolver::solve(Simulation& sim) const {
  if (!order.empty()) HWY_DYNAMIC_DISPATCH(solve_pass)(sim);
}

void ContactSolver::relax(Simulation& sim) const {
  if (!order.empty()) HWY_DYNAMIC_DISPATCH(relax_pass)(sim);
}

void ContactSolver::finish(Pool<Contact>& contacts) const {
  for (const Batch& batch : batches) {
    if (outgrows_cache() && &batches.back() - &batch >= 8) {
      __builtin_prefetch((&batch)[8].contacts);
      __builtin_prefetch((&batch)[8].point.impulse);
      for (const Index later : (&batch)[3].contacts) __builtin_prefetch(&contacts[later].impulses);
    }
    for (int lane = 0; lane < batch.count; ++lane) {
      Contact& contact = contacts[batch.contacts[lane]];
      contact.impulses[0] = batch.point.impulse[lane];
      if (batch.kind == Kind::Slide) continue;
      contact.friction_impulse = turning[batch.turning].friction_impulse[lane];
      if (batch.kind == Kind::Edge) contact.impulses[1] = edges[batch.edge].point.impulse[lane];
    }
  }
}

const char* dispatched_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace physbench::tuned::detail

const char* physbench::tuned::instruction_set() { return detail::dispatched_target(); }
#endif
