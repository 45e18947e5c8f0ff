// Sequential impulses with soft constraints (Catto, "Solver2D", 2024), eight contacts at a time.
#include "simd_targets.hpp"
#include "simulation.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "contact_solver.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace physbench::tuned::detail::HWY_NAMESPACE {
namespace {

/// Pass, and one more that works on displacements in place of velocities.
enum class Job { Solve, Relax, Part };
/// The rows that a batch has.
enum class Rows { Normal, Turning, TwoPoints };

/// What a pass reads, copied out of the simulation so that no store can be thought to change it.
struct Context {
  ContactBatch* batches;
  PairBatch* pairs;
  NormalRows* normals;
  TurningRows* turning;
  SecondRows* seconds;
  StepImpulses* step_impulses;  ///< Null unless contacts are reported.
  const Motion* shifts;
  float inverse_substep, fastest_push, rate, bottom, farthest_shift;
};

/// How both bodies of each lane move, in a contact's terms.
struct Relative {
  Wide normal, angle_a, angle_b;

  HWY_INLINE Wide at(Wide lever_a, Wide lever_b) const {
    return normal + (lever_b * angle_b - lever_a * angle_a);
  }
};

/// What a point would take if no other impulse changed. It is negative if the point would pull.
struct Demand {
  Wide impulse;
  Wide mass;  ///< By how much that falls for each m/s at which another impulse opens the point.
};

/// For a point that opens at `speed`, and that has opened by `moved` in this step.
template <Job kJob>
HWY_INLINE Demand demand_of(const Context& context, Index at, Slice s, PointRows& point, Wide old,
                            Wide speed, Wide moved) {
  const Wide mass = s(point.mass);
  if constexpr (kJob == Job::Solve) {
    // A gap may just close within the substep. An overlap acts as a stiff, damped spring, which is
    // rigid once it has bottomed out.
    const Wide gap = s(point.gap) + moved;
    const Mask apart = gap > 0;
    const Wide closing = apart ? gap * context.inverse_substep : Wide{};
    const Wide bias = apart ? closing : max(gap * context.rate, splat(context.fastest_push));
    const Wide keep = apart || gap < context.bottom ? splat(1) : s(context.normals[at].keep);
    s(point.bias) = closing;
    return {keep * (old - mass * (speed + bias)), keep * mass};
  } else if constexpr (kJob == Job::Relax) {
    return {old - mass * (speed + s(point.bias)), mass};
  } else {
    // Excused overlap is undone, and any other gap may close.
    const Wide wanted = min(s(context.pairs[at].excused), splat(context.farthest_shift)) -
                        positive_part(s(point.gap) + moved);
    return {mass * (wanted - speed), mass};
  }
}

/// Turns the old impulses of an edge's two points into the new ones, exactly, so that neither end
/// is favored and a flat landing gives no spin. A unit impulse at one opens the other at `coupling`
/// m/s. The second point's share of the unbounded solution, once cut off at 0, is right whenever
/// the first point pushes. So one more update of each settles all four cases of Box2D's block
/// solver (Catto, b2ContactSolver, 2008) without a branch.
HWY_INLINE void solve_both(const Demand& first, const Demand& second, Wide coupling,
                           Wide (&impulses)[2]) {
  const Wide on_first = first.mass * coupling, on_second = second.mass * coupling;
  // Points that nearly coincide act as one, and any split between them will do.
  const Wide independence = max(1 - on_first * on_second, splat(1e-3F));
  const Wide unbounded =
      (second.impulse - impulses[1] - on_second * (first.impulse - impulses[0])) / independence;
  const Wide own = positive_part(first.impulse - on_first * max(unbounded, -impulses[1]));
  impulses[1] = positive_part(second.impulse - on_second * (own - impulses[0]));
  impulses[0] = own;
}

template <Job kJob, Rows kRows>
HWY_INLINE void solve_slice(const Context& context, Index at, Slice s, const BodyAccess& access,
                            bool special) {
  constexpr bool kTurns = kRows != Rows::Normal;
  const Wide zero{};
  ContactBatch& batch = context.batches[at];
  NormalRows& rows = context.normals[at];
  const WideVec normal{s(rows.normal_x), s(rows.normal_y)};
  Relative moved{zero, zero, zero};
  if constexpr (kJob != Job::Relax) {
    const Fields shift_a = s.gather(context.shifts, batch.a);
    const Fields shift_b = s.gather(context.shifts, batch.b);
    moved = {dot(normal, linear(shift_b) - linear(shift_a)), shift_a.z, shift_b.z};
  }
  const Fields a = s.gather(access.base, access.a);
  const Fields b = s.gather(access.base, access.b);
  const WideVec relative = linear(b) - linear(a);
  const Wide inverse_a = s(rows.inverse_mass_a), inverse_b = s(rows.inverse_mass_b);
  Relative speed{dot(normal, relative), a.z, b.z};

  constexpr int kPoints = kRows == Rows::TwoPoints ? 2 : 1;
  Wide levers_a[2] = {}, levers_b[2] = {}, turn_a = zero, turn_b = zero;
  PointRows* points[2] = {&rows.point};
  if constexpr (kTurns) {
    const TurningRows& turning = context.turning[at];
    turn_a = s(turning.inverse_inertia_a);
    turn_b = s(turning.inverse_inertia_b);
    levers_a[0] = s(turning.lever_a);
    levers_b[0] = s(turning.lever_b);
  }
  if constexpr (kPoints == 2) {
    SecondRows& second = context.seconds[at];
    levers_a[1] = s(second.lever_a);
    levers_b[1] = s(second.lever_b);
    points[1] = &second.point;
  }
  Wide olds[2] = {}, impulses[2] = {};
  Demand demands[2];
  for (int i = 0; i < kPoints; ++i) {
    if constexpr (kJob != Job::Part) impulses[i] = olds[i] = s(batch.impulses[i]);
    demands[i] = demand_of<kJob>(context, at, s, *points[i], olds[i],
                                 kTurns ? speed.at(levers_a[i], levers_b[i]) : speed.normal,
                                 kTurns ? moved.at(levers_a[i], levers_b[i]) : moved.normal);
  }
  if constexpr (kPoints == 2) {
    const Wide coupling = inverse_a + inverse_b + turn_a * levers_a[0] * levers_a[1] +
                          turn_b * levers_b[0] * levers_b[1];
    solve_both(demands[0], demands[1], coupling, impulses);
  } else {
    impulses[0] = positive_part(demands[0].impulse);
  }

  // The linear velocities follow once, at the end.
  Wide load = zero, pushed = zero;
  for (int i = 0; i < kPoints; ++i) {
    if constexpr (kJob != Job::Part) s(batch.impulses[i]) = impulses[i];
    const Wide change = impulses[i] - olds[i];
    load = i == 0 ? impulses[i] : load + impulses[i];
    pushed = i == 0 ? change : pushed + change;
    if constexpr (kTurns) {
      speed.angle_a -= turn_a * levers_a[i] * change;
      speed.angle_b += turn_b * levers_b[i] * change;
    }
  }
  WideVec push = pushed * normal;

  if constexpr (kTurns && kJob != Job::Part) {
    const TurningRows& turning = context.turning[at];
    Wide slip = cross(normal, relative);
    if (special) {
      PairBatch& pair = context.pairs[at];
      slip += s(pair.surface_speed);
      const Wide limit = s(pair.rolling_arm) * load;
      const Wide old = s(pair.rolling_impulse);
      const Wide holding = old - inverse_or_zero(turn_a + turn_b) * (speed.angle_b - speed.angle_a);
      const Wide impulse = s(pair.rolling_impulse) = clamp(holding, -limit, limit);
      speed.angle_a -= turn_a * (impulse - old);
      speed.angle_b += turn_b * (impulse - old);
    }
    const Wide lever_a = s(turning.friction_lever_a), lever_b = s(turning.friction_lever_b);
    slip += lever_b * speed.angle_b - lever_a * speed.angle_a;
    const Wide limit = s(batch.friction) * load;
    const Wide old = s(batch.friction_impulse);
    const Wide impulse = clamp(old - s(turning.friction_mass) * slip, -limit, limit);
    s(batch.friction_impulse) = impulse;
    const Wide change = impulse - old;
    push = push + change * left(normal);
    speed.angle_a -= turn_a * lever_a * change;
    speed.angle_b += turn_b * lever_b * change;
  }
  if (kJob == Job::Relax && context.step_impulses != nullptr) {
    s(context.step_impulses[at].normal) += load;
  }
  s.scatter({a.x - inverse_a * push.x, a.y - inverse_a * push.y, speed.angle_a, zero}, access.base,
            access.a, access.written_a);
  s.scatter({b.x + inverse_b * push.x, b.y + inverse_b * push.y, speed.angle_b, zero}, access.base,
            access.b, access.written_b);
}

template <Job kJob>
HWY_INLINE void solve_batch(const Context& context, Kind kind, Index at, const BodyAccess& access,
                            BatchNotes notes) {
  for (int first = 0; first < kLanes; first += kWidth) {
    if (kind == Kind::Sliding) {
      solve_slice<kJob, Rows::Normal>(context, at, {first}, access, false);
    } else if (notes.second == 0) {
      solve_slice<kJob, Rows::Turning>(context, at, {first}, access, notes.special != 0);
    } else {
      solve_slice<kJob, Rows::TwoPoints>(context, at, {first}, access, notes.special != 0);
    }
  }
}

template <Job kJob>
HWY_INLINE void run(Simulation& sim, int group, Index begin, Index end) {
  const Tuning& tuning = sim.tuning;
  ContactRows& rows = sim.rows;
  const Context context{
      sim.graph.batches.data(), sim.graph.pairs.data(), rows.normals.data(), rows.turning.data(),
      rows.seconds.data(), sim.settings.report_contacts ? rows.step_impulses.data() : nullptr,
      sim.shifts.data(), 1 / tuning.substep, -tuning.push_speed, tuning.softness_of(group).rate,
      // A kinematic body stays soft, or no impulse would be enough between it and
      // a wall.
      color_of(group) >= kFirstStaticColor ? -tuning.deepest_dent : -kHuge,
      tuning.push_speed * tuning.dt};
  Motion* const motions = kJob == Job::Part ? sim.unsupported.data() : sim.velocities.data();
  const BatchNotes* const notes = rows.notes.data();
  const Kind kind = kind_of(group);
  const bool fetches = rows.outgrows_cache;
  if (!shared(color_of(group))) {
    for (Index at = begin; at < end; ++at) {
      if (fetches && at + kBatchesAhead < end) {
        prefetch(context.batches[at + kBatchesAhead]);
        prefetch(context.normals[at + kBatchesAhead]);
      }
      solve_batch<kJob>(context, kind, at, BodyAccess(sim.graph, group, at, motions), notes[at]);
    }
    return;
  }
  for (Index at = begin; at < end; ++at) {
    BodyAccess access(sim.graph, group, at, motions);
    const SplitBodies split(access);
    solve_batch<kJob>(context, kind, at, access, notes[at]);
    split.merge(true);
  }
}

}  // namespace

HWY_FLATTEN void solve_group(Simulation& sim, int group, Index begin, Index end) {
  run<Job::Solve>(sim, group, begin, end);
}
HWY_FLATTEN void relax_group(Simulation& sim, int group, Index begin, Index end) {
  run<Job::Relax>(sim, group, begin, end);
}
HWY_FLATTEN void part_group(Simulation& sim, int group, Index begin, Index end) {
  run<Job::Part>(sim, group, begin, end);
}
const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace physbench::tuned::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace physbench::tuned::detail {

HWY_EXPORT(solve_group);
HWY_EXPORT(relax_group);
HWY_EXPORT(part_group);
HWY_EXPORT(target_name);

void solve_contacts(Simulation& sim, Pass pass) {
  sweep_contacts(sim, pass == Pass::Solve ? HWY_DYNAMIC_DISPATCH(solve_group)
                                          : HWY_DYNAMIC_DISPATCH(relax_group));
}

// Split impulses: the passes move bodies and leave their velocities alone.
void part_excused(Simulation& sim) {
  sim.parting_time = std::max(sim.parting_time - sim.tuning.dt, 0.0F);
  if (!sim.excuses) return;
  std::vector<Motion>& nudges = sim.unsupported;
  for (const Index body : sim.awake_list) nudges[body] = {};
  for (int pass = 0; pass < sim.settings.substeps; ++pass) {
    sweep_contacts(sim, HWY_DYNAMIC_DISPATCH(part_group));
  }
  for (const Index body : sim.awake_list) sim.shifts[body] = sim.shifts[body] + nudges[body];
  if (sim.parting_time == 0) return;

  // A nudged body has been put somewhere again, and perhaps into a neighbor.
  const auto nudged = [&](Index body) {
    return taxicab(nudges[body].linear()) > 0.2F * sim.tuning.slop;
  };
  for (const Index body : sim.awake_list) {
    if (nudged(body)) sim.bodies[body].placed = sim.steps + 1;
  }
  for (const Group& group : sim.graph.groups) {
    for (Index slot = 0; slot < group.count; ++slot) {
      const Index at = group.first + slot / kLanes, lane = slot % kLanes;
      const ContactBatch& batch = sim.graph.batches[at];
      if (nudged(batch.a[lane]) || nudged(batch.b[lane])) sim.graph.pairs[at].excused[lane] = kFar;
    }
  }
}

const char* dispatched_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace physbench::tuned::detail

const char* physbench::tuned::instruction_set() { return detail::dispatched_target(); }
#endif
