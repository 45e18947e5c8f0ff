// Warm starting repeats each contact's last impulse. Here are the two cases in which that impulse
// is huge and stale, so that the contact had better start from nothing.
#include <algorithm>
#include <utility>

#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// In slops a second: 1 m/s, below which Box2D sees no bounce worth having. A blow that is repeated
/// leaves a rebound of about its own size.
constexpr float kGentleBlow = 200;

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

/// Calls visit(position in awake_list, body, limb) for the bodies of all trees of joints.
template <class Visit>
void for_each_limb(const Simulation& sim, Visit visit) {
  for (std::size_t i = 0; i < sim.awake_list.size(); ++i) {
    const Index body = sim.awake_list[i];
    if (body >= sim.plan.limbs.size()) return;  // The list is in order.
    if (sim.plan.limbs[body].tree != kNone) visit(i, body, sim.plan.limbs[body]);
  }
}

}  // namespace

// A kinematic body can crush with any force. When one side of a crushed body lets go, the impulse
// on its other side would shoot its neighbors away before the solver could take it back.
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

// A contact sees only the light limb that it touches, so it takes several substeps to build up the
// impulse that stops a whole tree, and as many to take it back. Repeated meanwhile, that impulse
// would throw a ragdoll off the floor that it landed on. So it is dropped as soon as one more
// repetition would open the contact.
void forget_blows(Simulation& sim) {
  JointPlan& plan = sim.plan;
  for (JointPlan::Tree& tree : plan.trees) tree = {tree.mass};
  for_each_limb(sim, [&](std::size_t i, Index body, const JointPlan::Limb& limb) {
    JointPlan::Tree& tree = plan.trees[limb.tree];
    tree.support =
        tree.support + limb.mass * (sim.velocities[body] - sim.unsupported[body]).linear();
    tree.momentum = tree.momentum + limb.mass * sim.velocities[body].linear();
    tree.push = tree.push + limb.mass * sim.kicks[i].linear();
  });
  const float gentle = kGentleBlow * sim.tuning.slop;
  const auto struck = [gentle](const JointPlan::Tree& tree) {
    // A load that is set down on a spring presses with up to twice its weight.
    return length(tree.support) > tree.mass * gentle + 2 * length(tree.push);
  };
  if (std::none_of(plan.trees.begin(), plan.trees.end(), struck)) return;
  for_each_limb(sim, [&](std::size_t /*i*/, Index body, const JointPlan::Limb& limb) {
    const JointPlan::Tree& tree = plan.trees[limb.tree];
    if (!struck(tree)) return;
    const Vec next = (1 / tree.mass) * (tree.momentum + tree.support + tree.push);
    sim.for_each_contact(body, [&](Index index, Index other) {
      const Contact& contact = sim.contacts[index];
      if (!contact.solved()) return;
      const Row row = sim.touch(contact).normal_row(0);
      const Vec away = (contact.bodies[0] == body ? row.on_a() : row.on_b()).linear();
      if (dot(away, next - sim.velocities[other].linear()) > 0) forget_impulses(sim, contact);
    });
  });
}

}  // namespace physbench::tuned::detail
