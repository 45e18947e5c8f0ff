// Gives each active contact its points for this step, and hands those with any to the solver.
// A contact is made before the shapes meet, with the normal that they will have when they do.
#include <bit>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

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

/// Returns the number of points.
int collide_round(const Simulation& sim, Contact& contact, Vec travel) {
  const Vec start =
      between(sim.poses[contact.bodies[0]].center, sim.poses[contact.bodies[1]].center);
  const float radii = contact.range;
  Vec meeting = start;
  const float travel2 = dot(travel, travel);
  if (travel2 > sim.tuning.slop * sim.tuning.slop) {
    // The first root of |start + t·travel| = radii, or else the closest approach.
    const float closing = -dot(start, travel);
    const float discriminant = closing * closing - travel2 * (dot(start, start) - radii * radii);
    const float time = (closing - std::sqrt(std::max(discriminant, 0.0F))) / travel2;
    meeting = start + std::min(std::max(time, 0.0F), 1.0F) * travel;
  }
  const float distance2 = dot(meeting, meeting);
  const float reach = radii + sim.tuning.margin;
  if (!(distance2 < reach * reach)) return 0;
  contact.normal = direction(meeting, std::sqrt(distance2));
  contact.points[0].gap = dot(contact.normal, start) - radii;
  return 1;
}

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

/// Keeps the impulses with the points that are nearest to those that had them.
void store_points(Contact& contact, const ContactPoint (&points)[2], int count) {
  float impulses[2] = {contact.points[0].impulse, contact.points[1].impulse};
  if (count == 1) {
    impulses[0] += impulses[1];
    impulses[1] = 0;
  } else if (contact.count == 1) {
    const float old = contact.points[0].lever_a;
    if (std::abs(points[1].lever_a - old) < std::abs(points[0].lever_a - old)) {
      std::swap(impulses[0], impulses[1]);
    }
  }
  for (int i = 0; i < 2; ++i) {
    contact.points[i] = points[i];
    contact.points[i].impulse = impulses[i];
  }
}

/// `spin` is how far turning can bring the outlines together. Returns the number of points.
int collide_outlines(const Simulation& sim, Contact& contact, Vec world_travel, float spin) {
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
    if (contact.load() == 0 && brushes_corner(a, b, manifold, travel, tuning.slop)) return 0;
  }
  const float closing = -dot(manifold.normal, travel);
  if (manifold.count == 0 || (time > 0 && closing <= 0)) return 0;

  const float reach = tuning.margin + spin + std::max(closing, 0.0F) * (1 - time);
  const Vec center_b = placement.offset + time * travel;
  const int deepest = manifold.count == 2 && manifold.gaps[1] < manifold.gaps[0] ? 1 : 0;
  if (!(manifold.gaps[deepest] < reach)) return 0;
  const auto point = [&](int i) {
    return ContactPoint{cross(manifold.points[i], manifold.normal),
                        cross(manifold.points[i] - center_b, manifold.normal),
                        manifold.gaps[i] + closing * time};
  };
  const bool both = manifold.count == 2 && manifold.gaps[1 - deepest] < reach;
  ContactPoint points[2] = {point(both ? 0 : deepest)};
  if (both) points[1] = point(1);
  if (b.form == Form::Circle && taxicab(b.center) == 0) points[0].lever_b = 0;
  store_points(contact, points, both ? 2 : 1);
  contact.normal = rotate(frame, manifold.normal);
  contact.friction_lever_a = dot(manifold.points[deepest], manifold.normal);
  contact.friction_lever_b = dot(manifold.points[deepest] - center_b, manifold.normal);
  return both ? 2 : 1;
}

void begin_touching(Simulation& sim, Contact& contact) {
  take_color(sim, contact);
  if (contact.round) {
    contact.friction_lever_a = sim.shapes[contact.shapes[0]].radius;
    contact.friction_lever_b = -sim.shapes[contact.shapes[1]].radius;
  }
}

void update(Simulation& sim, Index index) {
  Contact& contact = sim.contacts[index];
  const Index a = contact.bodies[0];
  const Index b = contact.bodies[1];
  const Tuning& tuning = sim.tuning;
  const Vec travel = tuning.dt * (sim.velocities[b].linear() - sim.velocities[a].linear());
  float spin = 0;
  int count = 0;
  if (contact.round) {
    count = collide_round(sim, contact, travel);
  } else if (!contact.sensor) {
    for (const Index body : {a, b}) {
      spin +=
          std::min(tuning.dt * std::abs(sim.velocities[body].angle), 1.0F) * sim.poses[body].swing;
    }
    count = collide_outlines(sim, contact, travel, spin);
  }
  if (count == 0) {
    if (contact.count > 0) clear_points(sim, contact);
    return;
  }
  if (contact.count == 0) begin_touching(sim, contact);
  contact.count = static_cast<std::uint8_t>(count);
  contact.bounces = 0;
  contact.step_impulse = 0;
  sim.solver.add(index, contact);

  if (sim.settings.sleep && !(sim.awake(a) && sim.awake(b))) {
    const Index other = sim.awake(a) ? b : a;
    if (sim.dynamic(other)) sim.sleepers.push_back(other);
  }
  if (contact.restitution > 0 &&
      spin - dot(contact.normal, travel) > kSlowestBounce * tuning.slop * tuning.dt) {
    contact.watched = true;
    sim.bouncy.push_back(index);
  }
}

}  // namespace

void clear_points(State& state, Contact& contact) {
  const std::uint64_t others = ~(std::uint64_t{1} << contact.color);
  for (const Index body : contact.bodies) state.bodies[body].colors &= others;
  contact.count = 0;
  contact.points[0].impulse = contact.points[1].impulse = 0;
  contact.friction_impulse = contact.step_impulse = 0;
}

bool find_contact_points(Simulation& sim) {
  sim.active_contacts.for_each([&](Index index) { update(sim, index); });
  const bool wakes = !sim.sleepers.empty();
  while (!sim.sleepers.empty()) {
    sim.roused.clear();
    for (const Index body : sim.sleepers) wake(sim, body);
    sim.sleepers.clear();
    for (const Index index : sim.roused) update(sim, index);
  }
  return wakes;
}

}  // namespace physbench::tuned::detail
