// Restitution, as impacts of two bodies at a time in the order in which they happen. Each conserves
// momentum and cannot add energy, and a blow travels down a row of balls as in Newton's cradle.
#include <algorithm>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// In one step. A body wedged between two others would bounce without end.
constexpr int kMaxBounces = 8;
/// A bounce with less restitution returns under a sixteenth of the energy. What follows from it in
/// the same step is left to the solver, which is far cheaper in a dense pile.
constexpr float kWeakBounce = 0.25F;
/// More contacts than this, with their rows and bodies, are not all in the cache.
constexpr std::size_t kCachedContacts = 1024;

struct Hit {
  float time = kHuge;  ///< Into the substep.
  float speed = 0;     ///< Of approach at that time.
  int point = 0;
  bool approaches = false;  ///< Fast enough that it may bounce in a later substep.
};

/// Up to this speed an approach is part of resting: gravity, or the load that the contact already
/// bears, would undo the bounce in about a step.
float resting_speed(const Simulation& sim, const Contact& contact, Vec normal) {
  const Tuning& tuning = sim.tuning;
  const float inverse_a = sim.inverse_masses[contact.bodies[0]].x;
  const float inverse_b = sim.inverse_masses[contact.bodies[1]].x;
  const float load =
      sim.load(contact) * (inverse_a + inverse_b) * static_cast<float>(sim.settings.substeps);
  // Two bodies of a pile jostle in every direction; a body and a wall, only along gravity.
  const float weight = inverse_a > 0 && inverse_b > 0 ? taxicab(tuning.gravity)
                                                      : std::abs(dot(normal, tuning.gravity));
  return std::max(std::max(tuning.slowest_bounce, 1.5F * tuning.dt * weight),
                  std::min(16 * load, tuning.sure_bounce));
}

/// When, not before `now`, the contact closes fast enough to bounce within this substep.
Hit predict(const Simulation& sim, const Contact& contact, float now) {
  const Index a = contact.bodies[0];
  const Index b = contact.bodies[1];
  const Touch touch = sim.touch(contact);
  const float h = sim.tuning.substep;
  Hit first;
  for (int i = 0; i < 2; ++i) {
    if (!touch.has(i)) continue;
    const Row row = touch.normal_row(i);
    const float stored_speed = -row.along(sim.velocities[a], sim.velocities[b]);
    if (stored_speed <= sim.tuning.slowest_bounce) continue;
    const float resting = resting_speed(sim, contact, touch.normal);
    if (stored_speed <= 0.5F * resting) continue;
    first.approaches = true;
    const float gap = touch.points[i].gap + row.along(sim.shifts[a], sim.shifts[b]);
    const auto weight = [&](Index body) {
      return sim.inverse_masses[body].x > 0 ? sim.bodies[body].gravity_scale : 0;
    };
    const float pull = dot(touch.normal, sim.tuning.gravity) * (weight(a) - weight(b));
    if (gap >= h * (stored_speed + h * pull)) continue;

    // The integrator's velocities lag its positions by half a substep.
    const float speed = stored_speed + 0.5F * h * pull;
    const float room = std::max(gap, 0.0F);
    const float arrival = std::sqrt(std::max(speed * speed + 2 * pull * room, 0.0F));
    if (speed <= 0 || arrival <= resting) continue;
    const float time = std::max(2 * room / (speed + arrival), now);
    if (time < first.time) first = {time, arrival, i, true};
  }
  return first;
}

/// An impulse at `time` into the substep. The bodies are also moved back by what they would gain
/// from having it from the start.
void strike(Simulation& sim, const Contact& contact, const Row& row, float impulse, float time) {
  const Motion on[2] = {impulse * row.on_a(), impulse * row.on_b()};
  for (int side = 0; side < 2; ++side) {
    const Index body = contact.bodies[side];
    sim.push(body, on[side]);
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
  const Touch touch = sim.touch(contact);
  const Row row = touch.normal_row(hit.point);
  const float change = (1 + contact.restitution) * hit.speed;
  const float own = response(row, row);
  float impulse = change / own;
  float other_impulse = 0;

  if (touch.has(1 - hit.point)) {
    // An edge that lands flat bounces on both ends at once, and so does not start to spin.
    const Row other = touch.normal_row(1 - hit.point);
    const float gap = touch.points[1 - hit.point].gap + other.along(sim.shifts[a], sim.shifts[b]);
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
  if (sim.settings.report_contacts) sim.step_impulse(contact) += impulse + other_impulse;

  const auto [batch, lane] = sim.lane_of(contact);
  if (const float friction = sim.graph.batches[batch].friction[lane]; friction > 0) {
    const Row tangent = touch.friction_row();
    const float limit = friction * (impulse + other_impulse);
    const float sticking =
        -(speed(tangent) + sim.graph.pairs[batch].surface_speed[lane]) / response(tangent, tangent);
    strike(sim, contact, tangent, std::clamp(sticking, -limit, limit), hit.time);
  }
}

constexpr auto kLater = [](const Impact& a, const Impact& b) {
  return a.time != b.time ? a.time > b.time : a.contact > b.contact;
};

bool spent(const Contact& contact) {
  return contact.bounces >= (contact.restitution < kWeakBounce ? 1 : kMaxBounces);
}

void enqueue(Simulation& sim, Impact impact) {
  sim.impacts.push_back(impact);
  std::push_heap(sim.impacts.begin(), sim.impacts.end(), kLater);
}

/// Returns whether the contact should be looked at again in the next substep.
bool schedule(Simulation& sim, Index index, float now) {
  const Contact& contact = sim.contacts[index];
  if (spent(contact)) return false;
  const Hit hit = predict(sim, contact, now);
  if (hit.time < kHuge) enqueue(sim, {hit.time, index});
  return hit.approaches;
}

/// Asks memory for a later contact, and for what predict() reads of a nearer one.
[[gnu::always_inline]] inline void fetch_ahead(const Simulation& sim, Index later, Index nearer) {
  prefetch(sim.contacts[later].bodies);
  prefetch(sim.contacts[later].reported);
  const Contact& contact = sim.contacts[nearer];
  const Index batch = sim.lane_of(contact).batch;
  prefetch(sim.rows.normals[batch].normal_x);
  prefetch(sim.rows.normals[batch].normal_y);
  prefetch(sim.rows.normals[batch].point.gap);
  prefetch(sim.graph.batches[batch].impulses);
  for (const Index body : contact.bodies) {
    prefetch(sim.velocities[body]);
    prefetch(sim.inverse_masses[body]);
    prefetch(sim.shifts[body]);
    prefetch(sim.bodies[body].gravity_scale);
  }
}

void resolve_impacts(Simulation& sim) {
  while (!sim.impacts.empty()) {
    std::pop_heap(sim.impacts.begin(), sim.impacts.end(), kLater);
    const Impact impact = sim.impacts.back();
    sim.impacts.pop_back();
    Contact& contact = sim.contacts[impact.contact];
    if (spent(contact)) continue;
    const Hit hit = predict(sim, contact, impact.time);
    if (hit.time > impact.time) {  // Another impact has put this one off.
      if (hit.time < kHuge) enqueue(sim, {hit.time, impact.contact});
      continue;
    }
    resolve(sim, contact, hit);
    if (contact.bounces++ == 0) sim.bounced.push_back(impact.contact);
    if (contact.restitution < kWeakBounce) continue;
    const float both =
        sim.inverse_masses[contact.bodies[0]].x + sim.inverse_masses[contact.bodies[1]].x;
    for (const Index body : contact.bodies) {
      // A much heavier body has hardly changed its course, and may have thousands of contacts.
      if (kLopsided * sim.inverse_masses[body].x < both) continue;
      sim.for_each_contact(body, [&](Index index, Index) {
        const Contact& neighbor = sim.contacts[index];
        if (!neighbor.solved() || neighbor.restitution == 0) return;
        if (index == impact.contact && neighbor.kind != Kind::General) return;
        if (schedule(sim, index, impact.time)) watch(sim, index);
      });
    }
  }
}

}  // namespace

void watch(Simulation& sim, Index index) {
  if (!sim.contacts[index].watched) sim.bouncy.push_back(index);
  sim.contacts[index].watched = true;
}

void bounce(Simulation& sim) {
  std::size_t kept = 0;
  const std::size_t count = sim.bouncy.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (count > kCachedContacts && i + 12 < count)
      fetch_ahead(sim, sim.bouncy[i + 12], sim.bouncy[i + 5]);
    const Index index = sim.bouncy[i];
    const bool approaches = schedule(sim, index, 0);
    sim.contacts[index].watched = approaches;
    sim.bouncy[kept] = index;
    kept += approaches ? 1 : 0;
  }
  sim.bouncy.resize(kept);
  resolve_impacts(sim);
}

void finish_bounces(Simulation& sim) {
  for (const Index index : sim.bouncy) sim.contacts[index].watched = false;
  for (const Index index : sim.bounced) sim.contacts[index].bounces = 0;
  sim.bouncy.clear();
  sim.bounced.clear();
}

}  // namespace physbench::tuned::detail
