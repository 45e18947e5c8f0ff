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

  template <class Record>
  static HWY_INLINE const float* floats(const Record& record) {
    return reinterpret_cast<const float*>(&record);
  }
  static HWY_INLINE float* floats(Motion& motion) { return reinterpret_cast<float*>(&motion); }
};

/// What a pass reads, copied out of the simulation so that no store can be thought to change it.
struct Context {
  const Contact* contacts;
  const Motion* inverse_masses;
  const Motion* shifts;
  Motion* velocities;
  Motion* unsupported;
  Wide warm_scale, inverse_substep, fastest_push, rate, keep;
};

template <Kind kKind>
HWY_INLINE void prepare(const Slice<kKind>& s, const BatchHeader& header, const Context& context) {
  static constexpr Contact kUnused{};
  const Contact* contacts[kWidth];
  for (int lane = 0; lane < kWidth; ++lane) {
    const int at = s.first + lane;
    contacts[lane] = at < header.count ? context.contacts + header.contacts[at] : &kUnused;
    s.batch.a[at] = contacts[lane]->bodies[0];
    s.batch.b[at] = contacts[lane]->bodies[1];
  }
  const Fields surface = load_records([&](int lane) { return s.floats(contacts[lane]->normal); });
  const Pair inverse = s.gather(context.inverse_masses);
  s.put(surface.x, s.batch.normal_x);
  s.put(surface.y, s.batch.normal_y);
  s.put(inverse.a.x, s.batch.inverse_mass_a);
  s.put(inverse.b.x, s.batch.inverse_mass_b);
  s.put(hn::Zero(kTag), s.batch.step_impulse);

  Pair unsupported = s.gather(context.unsupported);
  if constexpr (kKind != Kind::Slide) {
    const Fields levers =
        load_records([&](int lane) { return s.floats(contacts[lane]->friction_lever_a); });
    const Wide impulse = context.warm_scale * surface.w;
    s.put(inverse.a.z, s.turning->inverse_inertia_a);
    s.put(inverse.b.z, s.turning->inverse_inertia_b);
    s.put(surface.z, s.turning->friction);
    s.put(levers.x, s.turning->friction_lever_a);
    s.put(levers.y, s.turning->friction_lever_b);
    s.put(impulse, s.turning->friction_impulse);
    s.put(s.mass(s.friction_rows()), s.turning->friction_mass);
    s.apply(s.friction_rows(), hn::Neg(impulse), unsupported);
  }
  for (int i = 0; i < (kKind == Kind::Edge ? 2 : 1); ++i) {
    const Fields point =
        load_records([&](int lane) { return s.floats(contacts[lane]->points[i]); });
    if constexpr (kKind != Kind::Slide) {
      s.put(point.x, i == 0 ? s.turning->lever_a : s.edge->lever_a);
      s.put(point.y, i == 0 ? s.turning->lever_b : s.edge->lever_b);
    }
    const Wide impulse = context.warm_scale * point.w;
    s.put(point.z, s.point(i).start_gap);
    s.put(impulse, s.point(i).impulse);
    s.put(s.mass(s.normal_rows(i)), s.point(i).mass);
    s.apply(s.normal_rows(i), hn::Neg(impulse), unsupported);
  }
  s.scatter(unsupported, context.unsupported);
  if constexpr (kKind == Kind::Edge) {
    for (int lane = 0; lane < kWidth; ++lane) {
      if (contacts[lane]->count < 2) s.edge->point.mass[s.first + lane] = 0;
    }
  }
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
    // A gap may just close within the substep. An overlap acts as a stiff, damped spring.
    const Wide gap = s.get(point.start_gap) + s.along(rows, shifts);
    const auto apart = gap > zero;
    const Wide closing = hn::IfThenElseZero(apart, gap * context.inverse_substep);
    const Wide bias =
        hn::IfThenElse(apart, closing, hn::Max(gap * context.rate, context.fastest_push));
    const Wide keep = hn::IfThenElse(apart, hn::Set(kTag, 1), context.keep);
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
HWY_INLINE void run_batch(Slice<kKind> slice, const BatchHeader& header, const Context& context) {
  for (; slice.first < kLanes; slice.first += kWidth) {
    if constexpr (kPass == Pass::Prepare) {
      prepare(slice, header, context);
    } else {
      solve<kPass>(slice, context);
    }
  }
}

template <Pass kPass>
HWY_INLINE void run(Simulation& sim) {
  ContactSolver& solver = sim.solver;
  Context context{&sim.contacts[0],
                  sim.inverse_masses.data(),
                  sim.shifts.data(),
                  sim.velocities.data(),
                  sim.unsupported.data(),
                  hn::Set(kTag, sim.tuning.warm_scale),
                  hn::Set(kTag, 1 / sim.tuning.substep),
                  hn::Set(kTag, -sim.tuning.push_speed)};
  Batch* batch = solver.batches.data();
  TurningBatch* turning = solver.turning.data();
  EdgeBatch* edge = solver.edges.data();
  for (const BatchHeader& header : solver.headers) {
    context.rate = hn::Set(kTag, solver.softness[header.anchored].rate);
    context.keep = hn::Set(kTag, solver.softness[header.anchored].keep);
    if (header.kind == Kind::Slide) {
      run_batch<kPass, Kind::Slide>({*batch++, nullptr, nullptr, 0}, header, context);
    } else if (header.kind == Kind::Point) {
      run_batch<kPass, Kind::Point>({*batch++, turning++, nullptr, 0}, header, context);
    } else {
      run_batch<kPass, Kind::Edge>({*batch++, turning++, edge++, 0}, header, context);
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

static_assert(offsetof(Contact, points) == 16 && offsetof(Contact, friction_lever_a) == 48);

void ContactSolver::prepare(Simulation& sim) {
  headers.clear();
  for (; colors != 0; colors &= colors - 1) {
    const int color = std::countr_zero(colors);
    const int width = color == kCrowdedColor ? 1 : kLanes;
    int filled = width;
    for (const Kind kind : {Kind::Edge, Kind::Point, Kind::Slide}) {
      std::vector<Index>& queue = queues[color][static_cast<int>(kind)];
      for (std::size_t done = 0; done < queue.size();) {
        if (filled == width) {
          headers.push_back({{}, 0, kind, color >= kFirstStaticColor && color != kCrowdedColor});
          filled = 0;
        }
        BatchHeader& header = headers.back();
        while (filled < width && done < queue.size()) header.contacts[filled++] = queue[done++];
        header.count = filled;
      }
      queue.clear();
    }
  }
  if (headers.empty()) return;
  std::size_t turning_count = 0;
  std::size_t edge_count = 0;
  for (const BatchHeader& header : headers) {
    turning_count += header.kind != Kind::Slide ? 1 : 0;
    edge_count += header.kind == Kind::Edge ? 1 : 0;
  }
  if (batches.size() < headers.size()) batches.resize(headers.size());
  if (turning.size() < turning_count) turning.resize(turning_count);
  if (edges.size() < edge_count) edges.resize(edge_count);
  HWY_DYNAMIC_DISPATCH(prepare_pass)(sim);
}

void ContactSolver::solve(Simulation& sim) {
  if (!headers.empty()) HWY_DYNAMIC_DISPATCH(solve_pass)(sim);
}

void ContactSolver::relax(Simulation& sim) {
  if (!headers.empty()) HWY_DYNAMIC_DISPATCH(relax_pass)(sim);
}

void ContactSolver::finish(Simulation& sim) {
  const Batch* batch = batches.data();
  const TurningBatch* turn = turning.data();
  const EdgeBatch* edge = edges.data();
  for (const BatchHeader& header : headers) {
    for (int lane = 0; lane < header.count; ++lane) {
      Contact& contact = sim.contacts[header.contacts[lane]];
      contact.points[0].impulse = batch->point.impulse[lane];
      contact.step_impulse += batch->step_impulse[lane];
      if (header.kind != Kind::Slide) contact.friction_impulse = turn->friction_impulse[lane];
      if (header.kind == Kind::Edge) contact.points[1].impulse = edge->point.impulse[lane];
    }
    ++batch;
    if (header.kind != Kind::Slide) ++turn;
    if (header.kind == Kind::Edge) ++edge;
  }
}

const char* dispatched_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace physbench::tuned::detail

const char* physbench::tuned::instruction_set() { return detail::dispatched_target(); }
#endif
