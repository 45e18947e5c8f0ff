// Warm starting repeats each contact's last impulse, and a kinematic body can crush with any force.
// When one side of a crushed body lets go, the huge impulse on its other side is stale, and would
// shoot its neighbors away before the solver could take it back. So its contacts start from
// nothing.
#include <utility>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// Returns whether the contact had an impulse.
bool forget_impulses(Simulation& sim, const Contact& contact) {
  if (!contact.solved() || sim.load(contact) == 0) return false;
  const Touch touch = sim.touch(contact);
  const auto [at, lane] = sim.lane_of(contact);
  ContactBatch& batch = sim.graph.batches[at];
  const auto take_back = [&](const Row& row, float& stored) {
    const float impulse = std::exchange(stored, 0.0F);
    const Motion on[2] = {impulse * row.on_a(), impulse * row.on_b()};
    for (int side = 0; side < 2; ++side) {
      const Index body = contact.bodies[side];
      sim.unsupported[body] = sim.unsupported[body] + sim.inverse_masses[body] * on[side];
    }
  };
  for (int i = 0; i < 2; ++i) take_back(touch.normal_row(i), batch.impulses[i][lane]);
  take_back(touch.friction_row(), batch.friction_impulse[lane]);
  return true;
}

}  // namespace

void start_cold(Simulation& sim) {
  sim.stack.clear();
  for (Share& share : sim.shares) {
    sim.stack.insert(sim.stack.end(), share.found.begin(), share.found.end());
    share.found.clear();
  }
  while (!sim.stack.empty()) {
    const Index body = sim.stack.back();
    sim.stack.pop_back();
    if (!sim.lurches(body)) continue;
    // A neighbor that was held by this contact is now out of balance in its turn.
    sim.for_each_contact(body, [&](Index contact, Index other) {
      if (forget_impulses(sim, sim.contacts[contact]) && sim.dynamic(other))
        sim.stack.push_back(other);
    });
  }
}

}  // namespace physbench::tuned::detail
