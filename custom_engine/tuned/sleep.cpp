// Bodies sleep and wake by islands: dynamic bodies that contacts with points, or joints, connect.
#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// Islands are looked for only every so many steps.
constexpr std::uint32_t kStepsBetweenChecks = 4;

template <class Visit>
void for_each_neighbor(Simulation& sim, Index body, Visit visit) {
  sim.for_each_contact(body, [&](Index contact, Index other) {
    if (sim.contacts[contact].touching) visit(other);
  });
  sim.for_each_joint(body, [&](Index, Index other) { visit(other); });
}

}  // namespace

void set_awake(Simulation& sim, Index body, bool awake) {
  if (awake == sim.awake(body)) return;
  if (awake) {
    sim.awake_bodies.insert(body);
    sim.bodies[body].idle_time = 0;
  } else {
    sim.awake_bodies.erase(body);
    sim.velocities[body] = {};
  }
  sim.plan.stale |= sim.bodies[body].first_joint != kNone;
  sim.for_each_contact(body, [&](Index contact, Index other) {
    if (sim.awake(other) || sim.contacts[contact].sensor) return;
    if (awake) {
      sim.active_contacts.insert(contact);
      enter_graph(sim, contact);
    } else {
      sim.active_contacts.erase(contact);
      leave_graph(sim, contact);
    }
  });
}

void wake(Simulation& sim, Index body) {
  if (!sim.dynamic(body)) return;
  sim.bodies[body].idle_time = 0;
  if (sim.awake(body)) return;
  set_awake(sim, body, true);
  sim.stack.assign(1, body);
  while (!sim.stack.empty()) {
    const Index next = sim.stack.back();
    sim.stack.pop_back();
    for_each_neighbor(sim, next, [&](Index other) {
      if (!sim.dynamic(other) || sim.awake(other)) return;
      set_awake(sim, other, true);
      sim.stack.push_back(other);
    });
  }
}

void wake_around(Simulation& sim, Index body) {
  wake(sim, body);
  sim.for_each_contact(body, [&](Index, Index other) { wake(sim, other); });
  sim.for_each_joint(body, [&](Index, Index other) { wake(sim, other); });
}

void put_islands_to_sleep(Simulation& sim) {
  if (sim.steps % kStepsBetweenChecks != 0) return;
  const auto patience = static_cast<float>(sim.settings.time_to_sleep);
  const auto ready = [&](Index body) {
    return sim.dynamic(body) && sim.bodies[body].idle_time > patience;
  };
  if (std::none_of(sim.awake_list.begin(), sim.awake_list.end(), ready)) return;

  // Every body that is not ready joins the island of kNobody, which never sleeps.
  std::vector<Index>& parents = sim.groups;
  for (const Index body : sim.awake_list) parents[body] = ready(body) ? body : kNobody;
  parents[kNobody] = kNobody;
  const auto unite = [&](Index one, Index other) {
    if (!sim.awake(one) || !sim.awake(other)) return;
    const Index a = root(parents, one);
    const Index b = root(parents, other);
    parents[std::max(a, b)] = std::min(a, b);
  };
  for (const Group& group : sim.graph.groups) {
    for (Index slot = 0; slot < group.count; ++slot) {
      const ContactBatch& batch = sim.graph.batches[group.first + slot / kLanes];
      unite(batch.a[slot % kLanes], batch.b[slot % kLanes]);
    }
  }
  for (const Index joint : sim.plan.awake) {
    unite(sim.joints[joint].bodies[0], sim.joints[joint].bodies[1]);
  }
  for (const Index body : sim.awake_list) {
    if (root(parents, body) != kNobody) set_awake(sim, body, false);
  }
}

}  // namespace physbench::tuned::detail
