// The points of eight pairs at a time. A contact is speculative: it is made before the shapes meet,
// with the normal that they will have when they do (Catto, "Continuous Collision", GDC 2013).
#if defined(PHYSBENCH_TUNED_MANIFOLDS) == defined(HWY_TARGET_TOGGLE)
#ifdef PHYSBENCH_TUNED_MANIFOLDS
#undef PHYSBENCH_TUNED_MANIFOLDS
#else
#define PHYSBENCH_TUNED_MANIFOLDS
#endif

#include "convex-inl.hpp"
#include "simulation.hpp"

HWY_BEFORE_NAMESPACE();
namespace physbench::tuned::detail::HWY_NAMESPACE {

/// The points of each lane, in the world's orientation.
struct Points {
  WideVec normal;
  WideVec offset;   ///< From a's center to b's.
  Wide separation;  ///< Along the normal, at the start of the step.
  Wide closing;     ///< How far the gap may close in this step.
  Wide gaps[2];     ///< kFar where absent.
  Wide levers_a[2], levers_b[2];
  Wide friction_lever_a, friction_lever_b;
};

/// A spot in the unit square for each body. The spots of any run of bodies are spread evenly, as
/// this is the additive sequence of the plastic number.
inline Vec spot_of(Index body) {
  return 0x1p-32F *
         Vec{static_cast<float>(body * 3242174889U), static_cast<float>(body * 2447445414U)};
}

/// Bodies on one spot get a slight offset of their own, so that a crowd parts in all directions.
HWY_INLINE WideVec offset_of(const Simulation& sim, const ContactBatch& batch, Slice s) {
  const WideVec offset =
      between(s.gather(sim.poses.data(), batch.a), s.gather(sim.poses.data(), batch.b));
  const float slight = 0.01F * sim.tuning.slop;
  const Mask together = taxicab(offset) < slight;
  if (bits(together) == 0) return offset;
  alignas(32) Lanes x = {}, y = {};
  for (int lane = s.first; lane < s.first + kWidth; ++lane) {
    if (batch.a[lane] == kNobody || !sim.dynamic(batch.a[lane])) continue;
    const Vec nudge = slight * (spot_of(batch.b[lane]) - spot_of(batch.a[lane]));
    x[lane] = nudge.x;
    y[lane] = nudge.y;
  }
  return select(together, WideVec{s(x), s(y)}, offset);
}

HWY_INLINE Points measure_circles(const Simulation& sim, const ContactBatch& batch,
                                  const PairBatch& pair, Slice s) {
  const Tuning& tuning = sim.tuning;
  const Wide zero{};
  const WideVec start = offset_of(sim, batch, s);
  const WideVec travel = tuning.dt * (linear(s.gather(sim.velocities.data(), batch.b)) -
                                      linear(s.gather(sim.velocities.data(), batch.a)));
  const Wide radii = s(pair.radius_a) + s(pair.radius_b);
  // The first root of |start + t·travel| = radii, or else the closest approach.
  const Wide travel2 = dot(travel, travel);
  const Wide toward = -dot(start, travel);
  const Wide square = toward * toward - travel2 * (dot(start, start) - radii * radii);
  const Wide root = (toward - sqrt(positive_part(square))) / (travel2 + 1e-30F);
  const Wide time = travel2 > tuning.slop * tuning.slop ? clamp(root, zero, splat(1)) : zero;
  const WideVec meeting = start + time * travel;
  const Wide distance = length(meeting);
  const WideVec normal = direction(meeting, distance);
  const Wide gap = dot(normal, start) - radii;
  return {normal,
          start,
          gap,
          -dot(normal, travel),
          {distance < radii + tuning.margin ? gap : splat(kFar), splat(kFar)},
          {zero, zero},
          {zero, zero},
          s(pair.radius_a),
          -s(pair.radius_b)};
}

/// Returns the lanes, as bits, whose hull is a segment or one-way.
HWY_INLINE unsigned load_hulls(const Hulls& hulls, const Index* indices, Slice s,
                               Convex<Wide>& shape) {
  unsigned special = 0;
  int count = 0;
  for (int lane = s.first; lane < s.first + kWidth; ++lane) {
    const Hull& hull = hulls[indices[lane]];
    count = std::max(count, hull.count);
    special |= (hull.form != Form::Convex || hull.one_way ? 1U : 0U) << lane;
  }
  shape.count = shape.faces = count;
  Wide* const arrays[] = {shape.x, shape.y, shape.normal_x, shape.normal_y};
  for (int first = 0; first < count; first += 4) {
    for (int k = 0; k < 4; ++k) {
      const Fields four = s.gather(&hulls[0], indices, k * kMaxVertices + first);
      arrays[k][first] = four.x;
      arrays[k][first + 1] = four.y;
      arrays[k][first + 2] = four.z;
      arrays[k][first + 3] = four.w;
    }
  }
  return special;
}

/// How b moves in a's frame during the step.
struct Approach {
  WideVec rotation, offset, travel;
  Wide spin;  ///< How far turning can bring the outlines together.
  Mask fast;  ///< Its normal may change before it touches.
  Mask unloaded;
};

/// Replaces the manifolds of chains and one-way shapes, one lane at a time.
HWY_NOINLINE inline void collide_special(const Simulation& sim, const PairBatch& pair, Slice s,
                                         unsigned lanes, const Approach& in,
                                         ManifoldOf<Wide>& manifold, Wide& time) {
  const float slop = sim.tuning.slop;
  Wide corner = manifold.corner ? splat(1) : Wide{};
  for (lanes >>= s.first; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    const auto get = [lane](const Wide& value) {
      return reinterpret_cast<const float*>(&value)[lane];
    };
    const auto set = [lane](Wide& field, float value) {
      reinterpret_cast<float*>(&field)[lane] = value;
    };
    const Hull& a = sim.hulls[pair.hull_a[s.first + lane]];
    const Hull& b = sim.hulls[pair.hull_b[s.first + lane]];
    const Placement placement{{get(in.rotation.x), get(in.rotation.y)},
                              {get(in.offset.x), get(in.offset.y)}};
    Manifold own = collide(a, b, placement, slop);
    const Vec travel{get(in.travel.x), get(in.travel.y)};
    const bool fast = (bits(in.fast) >> lane & 1) != 0;
    set(time, fast ? advance(a, b, placement, travel, get(in.spin), slop, own) : 0);
    const bool unloaded = (bits(in.unloaded) >> lane & 1) != 0;
    if (a.one_way && unloaded && own.normal.y < kUpward) own.gaps[0] = own.gaps[1] = kFar;
    set(manifold.normal.x, own.normal.x);
    set(manifold.normal.y, own.normal.y);
    set(manifold.separation, own.separation);
    set(corner, own.corner ? 1 : 0);
    for (int i = 0; i < 2; ++i) {
      set(manifold.points[i].x, own.points[i].x);
      set(manifold.points[i].y, own.points[i].y);
      set(manifold.gaps[i], own.gaps[i]);
    }
  }
  manifold.corner = corner > 0;
}

/// advance(), for each lane. Returns the time of the manifold, as a share of the step.
HWY_INLINE Wide collide_hulls(const Simulation& sim, const PairBatch& pair, Slice s,
                              const Approach& in, ManifoldOf<Wide>& manifold) {
  const float slop = sim.tuning.slop;
  Convex<Wide> a, b, placed;
  const unsigned special = load_hulls(sim.hulls, pair.hull_a, s, a);
  load_hulls(sim.hulls, pair.hull_b, s, b);
  a.radius = s(pair.radius_a);
  b.radius = s(pair.radius_b);
  Wide time{};
  for (int round = 0;; ++round) {
    place(b, in.rotation, in.offset + time * in.travel, placed);
    manifold = collide_convex(a, placed, slop);
    const Wide closing = -dot(manifold.normal, in.travel);
    const Wide room = manifold.separation - in.spin;
    const Mask goes_on = in.fast && room > 0.1F * slop && closing * (1 - time) > room;
    if ((s.where(goes_on) & ~special) == 0 || round == kMaxAdvances) break;
    time = goes_on ? time + room / closing : time;
  }
  if (special != 0) collide_special(sim, pair, s, special, in, manifold, time);
  return time;
}

/// A round shape whose center of mass lies below its center of curvature rocks like a pendulum.
/// With the lever that it has at the start of the step, the torque would lag and feed the swing, so
/// the lever is the one halfway through. `height` is that of the contact point, from the center of
/// mass.
HWY_INLINE Wide rocking(const Tuning& tuning, Wide height, Wide radius, Wide spin) {
  const Wide turn = 0.5F * (tuning.dt - tuning.substep) * spin;
  // The correction is first order in the turn, so it is cut off where that stops being small.
  return clamp(turn, splat(-0.25F), splat(0.25F)) * clamp(radius - height, Wide{}, radius);
}

HWY_INLINE Points measure_hulls(const Simulation& sim, const ContactBatch& batch,
                                const PairBatch& pair, Slice s) {
  const Tuning& tuning = sim.tuning;
  const Wide zero{};
  const Fields pose_a = s.gather(sim.poses.data(), batch.a, 4);  // Cosine, sine and swing.
  const Fields pose_b = s.gather(sim.poses.data(), batch.b, 4);
  const Fields velocity_a = s.gather(sim.velocities.data(), batch.a);
  const Fields velocity_b = s.gather(sim.velocities.data(), batch.b);
  const WideVec frame = linear(pose_a);
  const Wide radii = s(pair.radius_a) + s(pair.radius_b);

  Points out;
  out.offset = offset_of(sim, batch, s);
  Approach in;
  in.rotation = unrotate(frame, linear(pose_b));
  in.offset = unrotate(frame, out.offset);
  in.travel = unrotate(frame, tuning.dt * (linear(velocity_b) - linear(velocity_a)));
  in.spin = min(tuning.dt * abs(velocity_a.z), splat(1)) * pose_a.z +
            min(tuning.dt * abs(velocity_b.z), splat(1)) * pose_b.z;
  // A round outline's normal changes with every move, and a face's only past a corner.
  in.fast = taxicab(in.travel) > (radii > 0 ? splat(tuning.slop) : splat(4 * tuning.slop));
  in.unloaded = s(batch.impulses[0]) + s(batch.impulses[1]) == 0;

  ManifoldOf<Wide> manifold;
  const Wide time = collide_hulls(sim, pair, s, in, manifold);
  const WideVec normal = manifold.normal;
  const Wide closing = -dot(normal, in.travel);
  // A round shape that only brushes a corner, as at the seam between two tiles, goes on
  // undisturbed.
  const Wide deepest = 0.5F * radii * closing * closing / (dot(in.travel, in.travel) + 1e-30F);
  const Mask brushes = in.fast && in.unloaded && manifold.corner && closing > 0 &&
                       deepest - manifold.separation < 0.5F * tuning.slop;
  const Mask misses = brushes || (time > 0 && closing <= 0);
  const Wide reach =
      misses ? splat(-kFar) : tuning.margin + in.spin + positive_part(closing) * (1 - time);

  const WideVec center_b = in.offset + time * in.travel;
  const WideVec lowest =
      select(manifold.gaps[1] < manifold.gaps[0], manifold.points[1], manifold.points[0]);
  out.normal = rotate(frame, normal);
  out.separation = manifold.separation + closing * time;
  out.closing = closing + in.spin;
  out.friction_lever_a = dot(lowest, normal);
  out.friction_lever_b = dot(lowest - center_b, normal);
  const Wide rock_a = rocking(tuning, out.friction_lever_a, s(pair.radius_a), velocity_a.z);
  const Wide rock_b = rocking(tuning, -out.friction_lever_b, s(pair.radius_b), velocity_b.z);
  for (int i = 0; i < 2; ++i) {
    out.gaps[i] = manifold.gaps[i] < reach ? manifold.gaps[i] + closing * time : splat(kFar);
    // A circle around its center of mass has no lever, not even from rounding.
    out.levers_a[i] = pose_a.z > 0 ? cross(manifold.points[i], normal) + rock_a : zero;
    out.levers_b[i] = pose_b.z > 0 ? cross(manifold.points[i] - center_b, normal) - rock_b : zero;
  }
  return out;
}

}  // namespace physbench::tuned::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
