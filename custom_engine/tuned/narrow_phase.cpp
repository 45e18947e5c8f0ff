// Finds the near pairs that begin to touch, and gives each touching contact its rows for this step.
#include <bit>
#include <optional>

#include "simd_targets.hpp"
#include "simulation.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "narrow_phase.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "manifolds-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace physbench::tuned::detail::HWY_NAMESPACE {
namespace {

/// A contact that has overlapped by more than this many slops for this many seconds is wound up:
/// each second by the excess, to at most this many times its overlap.
constexpr float kToleratedOverlap = 2;
constexpr float kPatience = 2;
constexpr float kGreatestPreload = 30;

HWY_NOINLINE HWY_FLATTEN Points measure_general(const Simulation& sim, const ContactBatch& batch,
                                                const PairBatch& pair, Slice s) {
  return measure_hulls(sim, batch, pair, s);
}

/// Hides from the solver the overlap that the bodies were placed with. part_excused() undoes it.
HWY_INLINE void excuse(Points& points, Wide& excused, const Tuning& tuning) {
  const Wide overlap = -min(points.gaps[0], points.gaps[1]);
  const Wide fading = min(tuning.dt / kExcuseTime, 1.0F) * (excused + 10 * tuning.slop);
  excused = positive_part(min(excused - fading, overlap - tuning.slop));
  for (Wide& gap : points.gaps) gap = min(gap + excused, positive_part(gap));
}

/// A contact is a spring in proportion to the lighter body, so a deep pile presses it far in. A
/// stiffer spring would be unstable, but one that is slowly wound up is not. Only a lasting overlap
/// counts: winding in time with a tall stack's vibration would feed it.
HWY_INLINE void preload(Points& points, Wide& pressed_time, Wide& wound, const Tuning& tuning) {
  const Wide overlap = -min(points.gaps[0], points.gaps[1]);
  const Wide excess = overlap - kToleratedOverlap * tuning.slop;
  pressed_time = excess > 0 ? pressed_time + tuning.dt : Wide{};
  const Wide winding = pressed_time > kPatience ? tuning.dt * excess : Wide{};
  wound = min(wound + winding, kGreatestPreload * positive_part(overlap));
  for (Wide& gap : points.gaps) gap -= min(wound, kGreatestPreload * positive_part(-gap));
}

/// Up to half of bounce.cpp's resting speed, a contact cannot bounce.
HWY_INLINE Mask may_bounce(const Simulation& sim, const Points& points, Wide load, Wide inverse_a,
                           Wide inverse_b) {
  const Tuning& tuning = sim.tuning;
  const Wide weight =
      inverse_a > 0 ? splat(taxicab(tuning.gravity))
                    : abs(points.normal.x * tuning.gravity.x + points.normal.y * tuning.gravity.y);
  const Wide pressed =
      16 * static_cast<float>(sim.settings.substeps) * load * (inverse_a + inverse_b);
  const Wide resting = max(1.5F * tuning.dt * weight, min(pressed, splat(tuning.sure_bounce)));
  return points.closing > tuning.dt * max(splat(tuning.slowest_bounce), 0.5F * resting);
}

template <Kind kKind>
HWY_INLINE void prepare_slice(Simulation& sim, int group, Index at, Slice s,
                              const BodyAccess& loads, const Lanes* copies, BatchNotes& notes) {
  const Tuning& tuning = sim.tuning;
  const Wide zero{};
  ContactBatch& batch = sim.graph.batches[at];
  PairBatch& pair = sim.graph.pairs[at];
  Points points = kKind == Kind::General ? measure_general(sim, batch, pair, s)
                                         : measure_circles(sim, batch, pair, s);
  const Mask has[] = {points.gaps[0] < kFar, points.gaps[1] < kFar};
  const Mask touches = has[0] || has[1];
  if (bits(s(pair.excused) > 0) != 0) {
    excuse(points, s(pair.excused), tuning);
    notes.excused |= s.where(s(pair.excused) > 0);
  }
  preload(points, s(pair.pressed_time), s(pair.preload), tuning);

  // A single point takes the whole load, whichever of the two bore it.
  const Wide load = tuning.warm_scale * (s(batch.impulses[0]) + s(batch.impulses[1]));
  Wide impulses[2];
  for (int i = 0; i < 2; ++i) {
    impulses[i] = has[i] ? (has[1 - i] ? tuning.warm_scale * s(batch.impulses[i]) : load) : zero;
    s(batch.impulses[i]) = impulses[i];
  }

  Fields inverse_a = s.gather(sim.inverse_masses.data(), batch.a);
  Fields inverse_b = s.gather(sim.inverse_masses.data(), batch.b);
  notes.parted |= s.where(!touches);
  notes.second |= s.where(has[1]);
  if (const Mask elastic = touches && s(pair.restitution) > 0; bits(elastic) != 0) {
    notes.bouncy |= s.where(elastic && may_bounce(sim, points, load, inverse_a.x, inverse_b.x));
  }
  if (copies != nullptr) {
    inverse_a = {inverse_a.x * s(copies[0]), zero, inverse_a.z * s(copies[0]), zero};
    inverse_b = {inverse_b.x * s(copies[1]), zero, inverse_b.z * s(copies[1]), zero};
  }
  const Wide both = inverse_a.x + inverse_b.x;
  const auto mass = [&](const Wide& lever_a, const Wide& lever_b) HWY_ATTR {
    return inverse_or_zero(both + inverse_a.z * lever_a * lever_a +
                           inverse_b.z * lever_b * lever_b);
  };

  NormalRows& normal = sim.rows.normals[at];
  s(normal.normal_x) = points.normal.x;
  s(normal.normal_y) = points.normal.y;
  s(normal.inverse_mass_a) = inverse_a.x;
  s(normal.inverse_mass_b) = inverse_b.x;
  s(normal.keep) = splat(tuning.softness_of(group).keep);
  s(normal.point.gap) = points.gaps[0];
  s(normal.point.mass) = mass(points.levers_a[0], points.levers_b[0]);
  if (sim.settings.report_contacts) s(sim.rows.step_impulses[at].normal) = zero;

  WideVec push = (impulses[0] + impulses[1]) * points.normal;
  Wide torque_a = zero, torque_b = zero;
  if constexpr (kKind != Kind::Sliding) {
    TurningRows& turning = sim.rows.turning[at];
    s(turning.inverse_inertia_a) = inverse_a.z;
    s(turning.inverse_inertia_b) = inverse_b.z;
    s(turning.lever_a) = points.levers_a[0];
    s(turning.lever_b) = points.levers_b[0];
    s(turning.friction_lever_a) = points.friction_lever_a;
    s(turning.friction_lever_b) = points.friction_lever_b;
    s(turning.friction_mass) = mass(points.friction_lever_a, points.friction_lever_b);
    const Wide friction = touches ? tuning.warm_scale * s(batch.friction_impulse) : zero;
    const Wide rolling = touches ? tuning.warm_scale * s(pair.rolling_impulse) : zero;
    s(batch.friction_impulse) = friction;
    s(pair.rolling_impulse) = rolling;
    notes.special |= s.where(abs(s(pair.surface_speed)) + s(pair.rolling_arm) > 0);
    push = push + friction * left(points.normal);
    torque_a = friction * points.friction_lever_a + rolling;
    torque_b = friction * points.friction_lever_b + rolling;
  }
  if constexpr (kKind == Kind::General) {
    SecondRows& second = sim.rows.seconds[at];
    s(second.lever_a) = points.levers_a[1];
    s(second.lever_b) = points.levers_b[1];
    s(second.point.gap) = points.gaps[1];
    s(second.point.mass) = mass(points.levers_a[1], points.levers_b[1]);
    for (int i = 0; i < 2; ++i) {
      torque_a += impulses[i] * points.levers_a[i];
      torque_b += impulses[i] * points.levers_b[i];
    }
    if (color_of(group) < kFirstKinematicColor) {
      // One point can be as stiff as between circles. Stiffness goes with rate / compliance.
      const float compliance =
          (1 / tuning.one_point.keep - 1) * tuning.two_points.rate / tuning.one_point.rate;
      s(normal.keep) = has[0] && has[1] ? s(normal.keep) : splat(1 / (1 + compliance));
    }
  }

  const Fields on_a = s.gather(loads.base, loads.a);
  const Fields on_b = s.gather(loads.base, loads.b);
  s.scatter({on_a.x - push.x, on_a.y - push.y, on_a.z - torque_a, zero}, loads.base, loads.a,
            loads.written_a);
  s.scatter({on_b.x + push.x, on_b.y + push.y, on_b.z + torque_b, zero}, loads.base, loads.b,
            loads.written_b);
}

template <Kind kKind>
HWY_INLINE void prepare_batches(Simulation& sim, int group, Index begin, Index end) {
  const bool splits = shared(color_of(group));
  for (Index at = begin; at < end; ++at) {
    if (sim.rows.outgrows_cache && at + kBatchesAhead < end) {
      prefetch(sim.graph.batches[at + kBatchesAhead]);
      prefetch(sim.graph.pairs[at + kBatchesAhead]);
      prefetch(sim.rows.normals[at + kBatchesAhead]);
      prefetch_bodies(sim.graph.batches[at + kBodiesAhead], sim.poses.data(), sim.velocities.data(),
                      sim.inverse_masses.data(), sim.unsupported.data());
    }
    BodyAccess loads(sim.graph, group, at, sim.unsupported.data());
    alignas(32) Lanes copies[2];
    std::optional<SplitBodies> split;
    if (splits) {
      SplitBodies::count(loads, copies);
      split.emplace(loads);
    }
    BatchNotes notes;
    for (int first = 0; first < kLanes; first += kWidth) {
      prepare_slice<kKind>(sim, group, at, {first}, loads, splits ? copies : nullptr, notes);
    }
    if (splits) split->merge(false);
    for (std::uint8_t* lanes : {&notes.parted, &notes.bouncy, &notes.second, &notes.excused}) {
      *lanes &= loads.written_b;
    }
    sim.rows.notes[at] = notes;
  }
}

/// Up to eight near pairs of one kind, whose planes no longer prove them apart.
struct Suspects {
  ContactBatch batch;
  PairBatch pair;
  NearPair* sources[kLanes];
  int count;
};

HWY_NOINLINE void examine(const Simulation& sim, Suspects& suspects, bool general,
                          std::vector<Meeting>& meetings) {
  alignas(32) Lanes x, y, separation, clearance;
  unsigned touching = 0;
  for (int first = 0; first < suspects.count; first += kWidth) {
    const Slice s{first};
    const Points points = general ? measure_general(sim, suspects.batch, suspects.pair, s)
                                  : measure_circles(sim, suspects.batch, suspects.pair, s);
    s(x) = points.normal.x;
    s(y) = points.normal.y;
    s(separation) = points.separation;
    // Behind a one-sided chain there is no plane.
    s(clearance) = points.separation < 0.5F * kFar
                       ? points.separation - dot(points.normal, points.offset)
                       : splat(-kFar);
    touching |= s.where(min(points.gaps[0], points.gaps[1]) < kFar);
  }
  for (int lane = 0; lane < suspects.count; ++lane) {
    NearPair& pair = *suspects.sources[lane];
    pair.normal = {x[lane], y[lane]};
    pair.clearance = clearance[lane];
    const bool touches = (touching >> lane & 1) != 0;
    if (touches || pair.may_pass) {
      const auto slot = static_cast<Index>(&pair - sim.graph.near_pairs.data());
      meetings.push_back({slot, pair.contact, pair.normal, separation[lane], touches});
    }
  }
  suspects.count = 0;
}

}  // namespace

HWY_FLATTEN void prepare_group(Simulation& sim, int group, Index begin, Index end) {
  switch (kind_of(group)) {
    case Kind::General:
      return prepare_batches<Kind::General>(sim, group, begin, end);
    case Kind::Rolling:
      return prepare_batches<Kind::Rolling>(sim, group, begin, end);
    case Kind::Sliding:
      return prepare_batches<Kind::Sliding>(sim, group, begin, end);
  }
}

void screen(const Simulation& sim, std::span<NearPair> pairs, std::vector<Meeting>& meetings) {
  constexpr std::size_t kChunk = 256;
  const Tuning tuning = sim.tuning;
  Suspects suspects[2] = {};
  for (std::size_t start = 0; start < pairs.size(); start += kChunk) {
    // Listing those that fail first keeps an unpredictable branch out of this loop.
    NearPair* failed[kChunk];
    std::size_t count = 0;
    for (NearPair& pair : pairs.subspan(start, std::min(kChunk, pairs.size() - start))) {
      const Pose& a = sim.poses[pair.a];
      const Pose& b = sim.poses[pair.b];
      const Motion& velocity_a = sim.velocities[pair.a];
      const Motion& velocity_b = sim.velocities[pair.b];
      pair.clearance -= a.turned + b.turned;
      const float approach = dot(pair.normal, velocity_a.linear() - velocity_b.linear());
      const float closing = 0.5F * (approach + abs(approach)) + abs(velocity_a.angle) * a.swing +
                            abs(velocity_b.angle) * b.swing;
      const float gap = pair.clearance + dot(pair.normal, between(a, b));
      failed[count] = &pair;
      count += (gap - tuning.dt * closing < tuning.margin ? 1 : 0) | (pair.may_pass ? 1 : 0);
    }
    for (NearPair* pair : std::span(failed, count)) {
      const bool general = pair->kind == Kind::General;
      Suspects& own = suspects[general ? 1 : 0];
      const int lane = own.count++;
      own.sources[lane] = pair;
      own.batch.a[lane] = pair->a;
      own.batch.b[lane] = pair->b;
      own.pair.hull_a[lane] = pair->hull_a;
      own.pair.hull_b[lane] = pair->hull_b;
      own.pair.radius_a[lane] = sim.hulls[pair->hull_a].radius;
      own.pair.radius_b[lane] = sim.hulls[pair->hull_b].radius;
      if (own.count == kLanes) examine(sim, own, general, meetings);
    }
  }
  for (int general = 0; general < 2; ++general) {
    examine(sim, suspects[general], general == 1, meetings);
  }
  // Which batch filled first depends on where this share began.
  std::sort(meetings.begin(), meetings.end(),
            [](const Meeting& a, const Meeting& b) { return a.slot < b.slot; });
}

}  // namespace physbench::tuned::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace physbench::tuned::detail {

HWY_EXPORT(prepare_group);
HWY_EXPORT(screen);

void screen_near_pairs(Simulation& sim, std::size_t first) {
  const std::span<NearPair> pairs = std::span(sim.graph.near_pairs).subspan(first);
  const auto kernel = HWY_DYNAMIC_DISPATCH(screen);
  sim.team.split(pairs.size(), kBodyGrain, [&](std::size_t begin, std::size_t end, int share) {
    kernel(sim, pairs.subspan(begin, end - begin), sim.shares[share].meetings);
  });
}

void prepare_contacts(Simulation& sim) {
  lay_out_rows(sim);
  sweep_contacts(sim, HWY_DYNAMIC_DISPATCH(prepare_group));
  read_notes(sim);
}

}  // namespace physbench::tuned::detail
#endif
