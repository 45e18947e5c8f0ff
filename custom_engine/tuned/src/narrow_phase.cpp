// Gives each active contact its points for this step, and hands those with any to the solver.
// A contact is made before the shapes meet, with the normal that they will have when they do.
#include <bit>
#include <span>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// A contact that has overlapped by more than this many slops for this many seconds is wound up:
/// each second by the excess, to at most this many times its overlap.
constexpr float kToleratedOverlap = 2;
constexpr float kPatience = 2;
constexpr float kGreatestPreload = 30;

/// A color that neither body has yet, so that contacts of one color can be solved side by side.
/// Contacts with what cannot move get the last colors, and so the last word.
void take_color(State& state, Contact& contact) {
  Body& a = state.bodies[contact.bodies[0]];
  Body& b = state.bodies[contact.bodies[1]];
  const bool both = a.type == BodyType::Dynamic && b.type == BodyType::Dynamic;
  const std::uint64_t reserved = both ? 0 : (std::uint64_t{1} << kFirstStaticColor) - 1;
  const int color = std::min(std::countr_one(a.colors | b.colors | reserved), kCrowdedColor);
  contact.color = static_cast<std::uint8_t>(color);
  if (color == kCrowdedColor) return;
  if (a.type == BodyType::Dynamic) a.colors |= std::uint64_t{1} << color;
  if (b.type == BodyType::Dynamic) b.colors |= std::uint64_t{1} << color;
}

/// Pairs of round bodies, by field, so that the compiler can measure several at once.
struct RoundPairs {
  static constexpr int kCapacity = 64;
  using Field = float[kCapacity];

  /// Replaces x and y with the normal, and fills in gap, closing and near.
  void measure(const Tuning& tuning) {
    const float slowest = tuning.slop * tuning.slop;
    const float margin = tuning.margin;
    for (int i = 0; i < count; ++i) {
      const Vec start{x[i], y[i]};
      const Vec travel{travel_x[i], travel_y[i]};
      // The first root of |start + t·travel| = radii, or else the closest approach.
      const float travel2 = dot(travel, travel);
      const float toward = -dot(start, travel);
      const float square = toward * toward - travel2 * (dot(start, start) - radii[i] * radii[i]);
      const float root = (toward - std::sqrt(square > 0 ? square : 0)) / (travel2 + 1e-30F);
      const float bounded = root < 1 ? root : 1;
      const float forward = bounded > 0 ? bounded : 0;
      const float time = travel2 > slowest ? forward : 0;
      Vec meeting = start + time * travel;
      meeting.y += 1e-15F;  // Gives two circles on one spot a direction.
      const float distance = length(meeting);
      const Vec normal = (1 / distance) * meeting;
      x[i] = normal.x;
      y[i] = normal.y;
      gap[i] = dot(normal, start) - radii[i];
      closing[i] = -dot(normal, travel);
      near[i] = distance < radii[i] + margin ? 1 : 0;
    }
  }

  int count = 0;
  Index contacts[kCapacity];
  Field x, y;  ///< From the first center to the second.
  Field travel_x, travel_y;
  Field radii, gap, closing;
  int near[kCapacity];
};

/// Two polygons keep their face while it still parts them, or while they hardly move.
Manifold collide_polygons(Contact& contact, const Outline& a, const Outline& b,
                          const Placement& placement, float motion, const Tuning& tuning) {
  const float reach = tuning.margin + motion;
  contact.range -= motion + tuning.slop / 32;
  if (contact.range > 0 || contact.count == 0) {
    const Manifold kept =
        collide_on_face(*a.hull, *b.hull, placement, contact.face, reach, tuning.slop);
    if (contact.range > 0 || kept.separation > reach) return kept;
  }
  const Manifold manifold = collide(a, b, placement, tuning.slop);
  contact.face = manifold.face;
  contact.range = 0.5F * tuning.slop;
  return manifold;
}

/// Whether a circle only brushes a corner, as when it rolls over the seam between two tiles.
bool brushes_corner(const Outline& a, const Outline& b, const Manifold& manifold, Vec travel,
                    float slop) {
  if (b.form != Form::Circle || a.form == Form::Circle) return false;
  for (int i = 0; i < a.hull->count; ++i) {
    const Vec face = a.hull->normals[i];
    if (face.x == manifold.normal.x && face.y == manifold.normal.y) return false;
  }
  const float closing = -dot(manifold.normal, travel);
  const float deepest = 0.5F * b.radius * closing * closing / dot(travel, travel);
  return closing > 0 && deepest - manifold.separation < 0.5F * slop;
}

/// `spin` is how far turning can bring the outlines together.
Touch collide_outlines(const Simulation& sim, Contact& contact, Vec world_travel, float spin) {
  const Tuning& tuning = sim.tuning;
  const Outline a = sim.outline(sim.shapes[contact.shapes[0]]);
  const Outline b = sim.outline(sim.shapes[contact.shapes[1]]);
  const Rotation frame = sim.poses[contact.bodies[0]].rotation;
  const Placement placement = sim.placement(contact.bodies[0], contact.bodies[1]);
  const Vec travel = unrotate(frame, world_travel);
  Manifold manifold =
      a.form == Form::Polygon && b.form == Form::Polygon
          ? collide_polygons(contact, a, b, placement, taxicab(travel) + spin, tuning)
          : collide(a, b, placement, tuning.slop);

  float time = 0;
  if (taxicab(travel) > tuning.slop) {
    time = advance(a, b, placement, travel, spin, tuning.slop, manifold);
    if (contact.load() == 0 && brushes_corner(a, b, manifold, travel, tuning.slop)) return {};
  }
  const float closing = -dot(manifold.normal, travel);
  if (manifold.count == 0 || (time > 0 && closing <= 0)) return {};

  const float reach = tuning.margin + spin + std::max(closing, 0.0F) * (1 - time);
  const Vec center_b = placement.offset + time * travel;
  const int deepest = manifold.count == 2 && manifold.gaps[1] < manifold.gaps[0] ? 1 : 0;
  if (!(manifold.gaps[deepest] < reach)) return {};
  const auto point = [&](int i) {
    return Touch::Point{cross(manifold.points[i], manifold.normal),
                        cross(manifold.points[i] - center_b, manifold.normal),
                        manifold.gaps[i] + closing * time};
  };
  const bool both = manifold.count == 2 && manifold.gaps[1 - deepest] < reach;
  Touch touch{rotate(frame, manifold.normal),
              both ? 2 : 1,
              {point(both ? 0 : deepest), point(1)},
              dot(manifold.points[deepest], manifold.normal),
              dot(manifold.points[deepest] - center_b, manifold.normal)};
  if (b.form == Form::Circle && taxicab(b.center) == 0) touch.points[0].lever_b = 0;

  // When the number of points changes, the load stays with the point that stays.
  if (!both) {
    contact.impulses[0] = contact.load();
    contact.impulses[1] = 0;
    contact.far_end = deepest == 1;
  } else if (contact.count == 1 && contact.far_end) {
    std::swap(contact.impulses[0], contact.impulses[1]);
  }
  return touch;
}

/// A contact is a spring in proportion to the lighter body, so a heavy load presses it far in. A
/// stiffer spring would be unstable, but one that is slowly wound up is not. Only a lasting overlap
/// counts: winding in time with a tall stack's vibration would feed it.
[[gnu::always_inline]] inline void preload(Contact& contact, Touch& touch, const Tuning& tuning) {
  const float gap = touch.points[0].gap;
  const float overlap = -(touch.count == 2 ? std::min(gap, touch.points[1].gap) : gap);
  const float excess = overlap - kToleratedOverlap * tuning.slop;
  contact.pressed_time = excess > 0 ? contact.pressed_time + tuning.dt : 0;
  if (excess <= 0 && contact.preload == 0) return;
  const auto most = [](float depth) { return kGreatestPreload * std::max(depth, 0.0F); };
  const float winding = contact.pressed_time > kPatience ? tuning.dt * excess : 0;
  contact.preload = std::min(contact.preload + winding, most(overlap));
  for (Touch::Point& point : touch.points) point.gap -= std::min(contact.preload, most(-point.gap));
}

/// `closing` is how far the gap may close in this step.
[[gnu::always_inline]] inline void submit(Simulation& sim, Index index, Touch& touch,
                                          float closing) {
  Contact& contact = sim.contacts[index];
  if (contact.count == 0) take_color(sim, contact);
  contact.count = static_cast<std::uint8_t>(touch.count);
  preload(contact, touch, sim.tuning);
  sim.solver.add(index, contact, touch);

  const auto [a, b] = contact.bodies;
  if (sim.settings.sleep && !(sim.awake(a) && sim.awake(b))) {
    const Index other = sim.awake(a) ? b : a;
    if (sim.dynamic(other)) sim.sleepers.push_back(other);
  }
  if (contact.restitution > 0 && closing > sim.tuning.slowest_bounce * sim.tuning.dt) {
    watch(sim, index, touch.normal, closing / sim.tuning.dt);
  }
}

void update_outlines(Simulation& sim, Index index, Vec travel) {
  Contact& contact = sim.contacts[index];
  const float spin = sim.spin(contact.bodies[0]) + sim.spin(contact.bodies[1]);
  Touch touch = collide_outlines(sim, contact, travel, spin);
  if (touch.count > 0) {
    submit(sim, index, touch, spin - dot(touch.normal, travel));
  } else if (contact.count > 0) {
    clear_points(sim, contact);
  }
}

void update_rounds(Simulation& sim, RoundPairs& pairs) {
  pairs.measure(sim.tuning);
  // Most pairs are apart and were so before. Leaving them out first saves a branch on each.
  int chosen[RoundPairs::kCapacity];
  int count = 0;
  for (int i = 0; i < pairs.count; ++i) {
    chosen[count] = i;
    count += pairs.near[i] | sim.contacts[pairs.contacts[i]].count;
  }
  for (const int i : std::span(chosen, count)) {
    Contact& contact = sim.contacts[pairs.contacts[i]];
    if (pairs.near[i] == 0) {
      clear_points(sim, contact);
      continue;
    }
    Touch touch{{pairs.x[i], pairs.y[i]}, 1, {{0, 0, pairs.gap[i]}}};
    if (!contact.slides) {
      touch.friction_lever_a = sim.shapes[contact.shapes[0]].radius;
      touch.friction_lever_b = touch.friction_lever_a - contact.range;
    }
    submit(sim, pairs.contacts[i], touch, pairs.closing[i]);
  }
  pairs.count = 0;
}

[[gnu::always_inline]] inline void update(Simulation& sim, Index index, RoundPairs& pairs) {
  const Contact& contact = sim.contacts[index];
  const auto [a, b] = contact.bodies;
  const Vec travel = sim.tuning.dt * (sim.velocities[b].linear() - sim.velocities[a].linear());
  if (!contact.round) {
    if (!contact.sensor) update_outlines(sim, index, travel);
    return;
  }
  const Vec start = between(sim.poses[a].center, sim.poses[b].center);
  const int i = pairs.count++;
  pairs.contacts[i] = index;
  pairs.x[i] = start.x;
  pairs.y[i] = start.y;
  pairs.travel_x[i] = travel.x;
  pairs.travel_y[i] = travel.y;
  pairs.radii[i] = contact.range;
  if (i + 1 == RoundPairs::kCapacity) update_rounds(sim, pairs);
}

/// Asks memory for a later contact, and for the bodies of a nearer one.
[[gnu::always_inline]] inline void fetch_ahead(const Simulation& sim, Index index) {
  if (index + 40 >= sim.contacts.size()) return;
  __builtin_prefetch(&sim.contacts[index + 40]);
  for (const Index body : sim.contacts[index + 12].bodies) {
    __builtin_prefetch(&sim.velocities[body]);
    __builtin_prefetch(&sim.poses[body]);
  }
}

}  // namespace

void clear_points(State& state, Contact& contact) {
  const std::uint64_t others = ~(std::uint64_t{1} << contact.color);
  for (const Index body : contact.bodies) state.bodies[body].colors &= others;
  contact.count = 0;
  contact.impulses[0] = contact.impulses[1] = contact.friction_impulse = 0;
  contact.preload = contact.pressed_time = 0;
}

bool find_contact_points(Simulation& sim) {
  const bool large = sim.solver.outgrows_cache();
  sim.solver.clear();
  RoundPairs pairs;
  if (large) {
    sim.active_contacts.for_each([&](Index index) {
      fetch_ahead(sim, index);
      update(sim, index, pairs);
    });
  } else {
    sim.active_contacts.for_each([&](Index index) { update(sim, index, pairs); });
  }
  update_rounds(sim, pairs);
  const bool wakes = !sim.sleepers.empty();
  while (!sim.sleepers.empty()) {
    sim.roused.clear();
    for (const Index body : sim.sleepers) wake(sim, body);
    sim.sleepers.clear();
    for (const Index index : sim.roused) update(sim, index, pairs);
    update_rounds(sim, pairs);
  }
  return wakes;
}

}  // namespace physbench::tuned::detail
