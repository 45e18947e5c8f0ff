// Restitution, as impacts of two bodies at a time in the order in which they happen. Each conserves
// momentum and cannot add energy, and a blow travels down a row of balls as in Newton's cradle.
#include <algorithm>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// In one step. A body wedged between two others would bounce without end.
constexpr int kMaxBounces = 8;
/// Above this speed even a contact under load bounces, in slops per second.
constexpr float kSureBounce = 200;

struct Hit {
  float time = kHuge;  ///< Into the substep.
  float speed = 0;     ///< Of approach at that time.
  int point = 0;
};

/// When, not before `now`, the contact closes fast enough to bounce within this substep.
Hit predict(const Simulation& sim, const Contact& contact, float now) {
  const Index a = contact.bodies[0];
  const Index b = contact.bodies[1];
  const Tuning& tuning = sim.tuning;
  const float h = tuning.substep;
  Hit first;
  for (int i = 0; i < contact.count; ++i) {
    const Row row = contact.normal_row(i);
    const float stored_speed = -row.along(sim.velocities[a], sim.velocities[b]);
    if (stored_speed <= kSlowestBounce * tuning.slop) continue;
    const float gap = contact.points[i].gap + row.along(sim.shifts[a], sim.shifts[b]);
    const float fall = dot(contact.normal, tuning.gravity);
    const float fall_a = sim.dynamic(a) ? fall * sim.bodies[a].gravity_scale : 0;
    const float fall_b = sim.dynamic(b) ? fall * sim.bodies[b].gravity_scale : 0;
    const float pull = fall_a - fall_b;
    if (gap >= h * (stored_speed + h * pull)) continue;

    // The integrator's velocities lag its positions by half a substep.
    const float speed = stored_speed + 0.5F * h * pull;
    const float room = std::max(gap, 0.0F);
    const float arrival = std::sqrt(std::max(speed * speed + 2 * pull * room, 0.0F));
    // What gravity or the contact's load would undo in about a step is rest, not a bounce.
    const float load = contact.load() * (sim.inverse_masses[a].x + sim.inverse_masses[b].x);
    const float weight = 1.5F * tuning.dt * std::max(std::abs(fall_a), std::abs(fall_b));
    const float pressed = std::min(16 * load * tuning.dt / h, kSureBounce * tuning.slop);
    if (speed <= 0 || arrival <= std::max(weight, pressed)) continue;
    const float time = std::max(2 * room / (speed + arrival), now);
    if (time < first.time) first = {time, arrival, i};
  }
  return first;
}

/// An impulse at `time` into the substep. The bodies are also moved back by what they would gain
/// from having it from the start.
void strike(Simulation& sim, const Contact& contact, const Row& row, float impulse, float time) {
  const Motion on[2] = {impulse * row.on_a(), impulse * row.on_b()};
  sim.push(contact.bodies, on[0], on[1]);
  for (int side = 0; side < 2; ++side) {
    const Index body = contact.bodies[side];
    sim.shifts[body] = sim.shifts[body] - time * (sim.inverse_masses[body] * on[side]);
  }
}

void resolve(Simulation& sim, Contact& contact, const Hit& hit) {
  const Index a = contact.bodies[0];
  const Index b = contact.bodies[1];
  const auto response = [&](const Row& row, const Row& to) {
    return row.response(to, sim.inverse_masses[a], sim.inverse_masses[b]);
  };
  const auto speed = [&](const Row& row) {
    return row.along(sim.velocities[a], sim.velocities[b]);
  };
  const Row row = contact.normal_row(hit.point);
  const float change = (1 + contact.restitution) * hit.speed;
  const float own = response(row, row);
  float impulse = change / own;
  float other_impulse = 0;

  if (contact.count == 2) {
    // An edge that lands flat bounces on both ends at once, and so does not start to spin.
    const Row other = contact.normal_row(1 - hit.point);
    const float gap = contact.points[1 - hit.point].gap + other.along(sim.shifts[a], sim.shifts[b]);
    const float other_change = change + (1 + contact.restitution) * (speed(row) - speed(other));
    const float shared = response(row, other);
    const float others = response(other, other);
    const float determinant = own * others - shared * shared;
    const float first = others * change - shared * other_change;
    const float second = own * other_change - shared * change;
    if (gap + hit.time * speed(other) < sim.tuning.slop && determinant > 1e-4F * own * others &&
        first > 0 && second > 0) {
      impulse = first / determinant;
      other_impulse = second / determinant;
      strike(sim, contact, other, other_impulse, hit.time);
    }
  }
  strike(sim, contact, row, impulse, hit.time);
  contact.step_impulse += impulse + other_impulse;
  ++contact.bounces;

  if (contact.friction > 0) {
    const Row tangent = contact.friction_row();
    const float limit = contact.friction * (impulse + other_impulse);
    const float sticking = -speed(tangent) / response(tangent, tangent);
    strike(sim, contact, tangent, std::clamp(sticking, -limit, limit), hit.time);
  }
}

bool later(const Impact& a, const Impact& b) {
  return a.time != b.time ? a.time > b.time : a.contact > b.contact;
}

void schedule(Simulation& sim, Index index, float now) {
  const Contact& contact = sim.contacts[index];
  if (contact.bounces == kMaxBounces) return;
  const float time = predict(sim, contact, now).time;
  if (!(time < kHuge)) return;
  sim.impacts.push_back({time, index});
  std::push_heap(sim.impacts.begin(), sim.impacts.end(), later);
}

}  // namespace

void bounce(Simulation& sim) {
  for (const Index index : sim.bouncy) schedule(sim, index, 0);
  while (!sim.impacts.empty()) {
    std::pop_heap(sim.impacts.begin(), sim.impacts.end(), later);
    const Impact impact = sim.impacts.back();
    sim.impacts.pop_back();
    Contact& contact = sim.contacts[impact.contact];
    const Hit hit = predict(sim, contact, impact.time);
    // If another impact has put this one off, it has scheduled it again.
    if (hit.time > impact.time || contact.bounces == kMaxBounces) continue;
    resolve(sim, contact, hit);
    for (const Index body : contact.bodies) {
      if (!sim.dynamic(body)) continue;
      sim.for_each_contact(body, [&](Index index, Index) {
        Contact& neighbor = sim.contacts[index];
        if (neighbor.count == 0 || neighbor.restitution == 0) return;
        if (!neighbor.watched) sim.bouncy.push_back(index);
        neighbor.watched = true;
        schedule(sim, index, impact.time);
      });
    }
  }
}

}  // namespace physbench::tuned::detail
