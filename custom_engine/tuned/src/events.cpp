// Turns the contacts of a step into events. Runs before the bodies' shifts are added to their
// poses.
#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

ContactEvent event_of(const State& state, const Contact& contact, ContactPhase phase) {
  const Body& a = state.bodies[contact.bodies[0]];
  const Body& b = state.bodies[contact.bodies[1]];
  return {
      phase, contact.sensor, {contact.bodies[0], a.generation}, {contact.bodies[1], b.generation},
      a.tag, b.tag};
}

/// At any time of the step, so that a fast body cannot skip a thin sensor.
bool overlapped(const Simulation& sim, const Contact& contact) {
  const auto [a, b] = contact.bodies;
  const Outline first = sim.outline(sim.shapes[contact.shapes[0]]);
  const Outline second = sim.outline(sim.shapes[contact.shapes[1]]);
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
  if (contact.count == 0) return false;
  if (sim.solver.step_impulse(contact) > 0) return true;
  const auto [a, b] = contact.bodies;
  const Touch touch = sim.solver.touch(contact);
  for (int i = 0; i < touch.count; ++i) {
    const float gap = touch.points[i].gap + touch.normal_row(i).along(sim.shifts[a], sim.shifts[b]);
    if (gap <= (contact.reported ? sim.tuning.slop : 0)) return true;
  }
  return false;
}

Vec2 contact_point(const Simulation& sim, const Contact& contact, const Touch& touch) {
  // Measured from the smaller body, whose levers are the more precise. A contact that slides has
  // no levers, but its dynamic body is round.
  const auto [a, b] = contact.bodies;
  const bool from_a = contact.slides ? sim.dynamic(a) : sim.poses[a].extent < sim.poses[b].extent;
  float height = from_a ? touch.friction_lever_a : touch.friction_lever_b;
  if (contact.slides) {
    height = from_a ? sim.shapes[contact.shapes[0]].radius : -sim.shapes[contact.shapes[1]].radius;
  }
  float lever = 0;
  for (int i = 0; i < touch.count; ++i) {
    const float share = contact.load() > 0 ? contact.impulses[i] / contact.load()
                                           : 1 / static_cast<float>(touch.count);
    lever += share * (from_a ? touch.points[i].lever_a : touch.points[i].lever_b);
  }
  const Index body = from_a ? a : b;
  return sim.poses[body].center +
         (sim.shifts[body].linear() + height * touch.normal - lever * left(touch.normal));
}

}  // namespace

void report_end(const State& state, Contact& contact, std::vector<ContactEvent>& events) {
  events.push_back(event_of(state, contact, ContactPhase::End));
  contact.reported = false;
}

void record_approach_speeds(Simulation& sim) {
  sim.approach_speeds.resize(sim.contacts.size());
  sim.active_contacts.for_each([&](Index index) {
    const Contact& contact = sim.contacts[index];
    if (contact.count == 0) return;
    const Touch touch = sim.solver.touch(contact);
    float fastest = 0;
    for (int i = 0; i < contact.count; ++i) {
      fastest = std::max(fastest, -touch.normal_row(i).along(sim.velocities[contact.bodies[0]],
                                                             sim.velocities[contact.bodies[1]]));
    }
    sim.approach_speeds[index] = fastest;
  });
}

void report_contacts(Simulation& sim) {
  sim.events = sim.ended;
  sim.ended.clear();
  sim.active_contacts.for_each([&](Index index) {
    Contact& contact = sim.contacts[index];
    if (!touched(sim, contact)) {
      if (contact.reported) report_end(sim, contact, sim.events);
      return;
    }
    ContactEvent event =
        event_of(sim, contact, contact.reported ? ContactPhase::Persist : ContactPhase::Begin);
    contact.reported = true;
    if (!contact.sensor) {
      const Touch touch = sim.solver.touch(contact);
      event.point = contact_point(sim, contact, touch);
      event.normal = Vec2{} + touch.normal;
      event.impulse = sim.solver.step_impulse(contact);
      event.approach_speed = sim.approach_speeds[index];
    }
    sim.events.push_back(event);
  });
}

}  // namespace physbench::tuned::detail
