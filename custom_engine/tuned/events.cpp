// Turns the contacts of a step into events. Runs before the bodies' shifts are added to their
// poses.
#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// At any time of the step, so that a fast body cannot skip a thin sensor.
bool overlapped(const Simulation& sim, const Contact& contact) {
  const auto [a, b] = contact.bodies;
  if (!sim.awake(a) && !sim.awake(b) && !sim.just_placed(contact)) return contact.reported;
  const Hull& first = sim.hull_of(contact.shapes[0]);
  const Hull& second = sim.hull_of(contact.shapes[1]);
  const Placement placement = sim.placement(a, b);
  const Vec travel =
      unrotate(sim.poses[a].rotation, sim.shifts[b].linear() - sim.shifts[a].linear());
  const float slop = sim.tuning.slop;
  Manifold manifold = collide(first, second, placement, slop);
  advance(first, second, placement, travel, 0, slop, manifold);
  return reached(manifold, 0, slop);
}

/// A touch ends only at a wider gap than it begins with, so that resting does not flicker.
bool touched(Simulation& sim, const Contact& contact) {
  if (contact.sensor) return overlapped(sim, contact);
  if (!contact.solved()) return false;
  if (sim.step_impulse(contact) > 0) return true;
  const auto [a, b] = contact.bodies;
  const Touch touch = sim.touch(contact);
  for (int i = 0; i < 2; ++i) {
    const float gap = touch.points[i].gap + touch.normal_row(i).along(sim.shifts[a], sim.shifts[b]);
    if (gap <= (contact.reported ? sim.tuning.slop : 0)) return true;
  }
  return false;
}

Vec2 contact_point(const Simulation& sim, const Contact& contact, const Touch& touch) {
  // Measured from the smaller body, whose levers are the more precise.
  const auto [a, b] = contact.bodies;
  const auto [batch, lane] = sim.lane_of(contact);
  const bool from_a = sim.bodies[a].extent < sim.bodies[b].extent;
  float height = from_a ? touch.friction_lever_a : touch.friction_lever_b;
  if (contact.kind == Kind::Sliding) {
    const PairBatch& pair = sim.graph.pairs[batch];
    height = from_a ? pair.radius_a[lane] : -pair.radius_b[lane];
  }
  float lever = 0;
  float total = 0;
  for (int i = 0; i < 2; ++i) {
    if (!touch.has(i)) continue;
    const float weight = sim.load(contact) > 0 ? sim.graph.batches[batch].impulses[i][lane] : 1;
    lever += weight * (from_a ? touch.points[i].lever_a : touch.points[i].lever_b);
    total += weight;
  }
  lever *= inverse_or_zero(total);
  const Index body = from_a ? a : b;
  return sim.bodies[body].center +
         (sim.shifts[body].linear() + height * touch.normal - lever * left(touch.normal));
}

}  // namespace

ContactEvent event_of(const State& state, const Contact& contact, ContactPhase phase) {
  return {.phase = phase,
          .sensor = contact.sensor,
          .a = state.body_id(contact.bodies[0]),
          .b = state.body_id(contact.bodies[1]),
          .tag_a = state.bodies[contact.bodies[0]].tag,
          .tag_b = state.bodies[contact.bodies[1]].tag,
          .shape_a = state.shape_id(contact.shapes[0]),
          .shape_b = state.shape_id(contact.shapes[1]),
          .shape_tag_a = state.shapes[contact.shapes[0]].tag,
          .shape_tag_b = state.shapes[contact.shapes[1]].tag};
}

void report_end(const State& state, Contact& contact, std::vector<ContactEvent>& events) {
  events.push_back(event_of(state, contact, ContactPhase::End));
  contact.reported = false;
}

void record_approach_speeds(Simulation& sim) {
  make_room(sim.approach_speeds, sim.contacts.size());
  sim.active_contacts.for_each([&](Index index) {
    const Contact& contact = sim.contacts[index];
    if (!contact.solved()) return;
    const Touch touch = sim.touch(contact);
    float fastest = 0;
    for (int i = 0; i < 2; ++i) {
      if (!touch.has(i)) continue;
      fastest = std::max(fastest, -touch.normal_row(i).along(sim.velocities[contact.bodies[0]],
                                                             sim.velocities[contact.bodies[1]]));
    }
    sim.approach_speeds[index] = fastest;
  });
}

void report_contacts(Simulation& sim) {
  sim.events = sim.ended;
  sim.ended.clear();
  std::vector<Index>& stale = sim.stack;
  stale.clear();
  sim.active_contacts.for_each([&](Index index) {
    Contact& contact = sim.contacts[index];
    if (!touched(sim, contact)) {
      if (contact.reported) report_end(sim, contact, sim.events);
      const auto [a, b] = contact.shapes;
      if (contact.sensor && !overlap(sim.shapes[a].box, sim.shapes[b].box)) stale.push_back(index);
      return;
    }
    ContactEvent event =
        event_of(sim, contact, contact.reported ? ContactPhase::Persist : ContactPhase::Begin);
    contact.reported = true;
    if (!contact.sensor) {
      const Touch touch = sim.touch(contact);
      event.point = contact_point(sim, contact, touch);
      event.normal = Vec2{} + touch.normal;
      event.impulse = sim.step_impulse(contact);
      event.approach_speed = sim.approach_speeds[index];
    }
    sim.events.push_back(event);
  });
  for (const Index index : stale) destroy_contact(sim, index);
}

}  // namespace physbench::tuned::detail
