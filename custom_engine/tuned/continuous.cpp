// Contacts foresee the motion with which a step begins. This catches the rest: a body that a blow
// or a bounce sends through something within the same step. It keeps its velocity, so the next
// step's contact resolves the hit.
#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// The share of its shift after which a shape must stop for an obstacle; 1 if it need not.
float time_of_impact(Simulation& sim, Index shape, Index obstacle) {
  const float slop = sim.tuning.slop;
  const Index body = sim.shapes[shape].body;
  const Index other = sim.shapes[obstacle].body;
  const Hull& wall = sim.hull_of(obstacle);
  const Hull& whole = sim.hull_of(shape);
  const Placement placement = sim.placement(other, body);
  const Rotation frame = sim.poses[other].rotation;
  const Motion& shift = sim.shifts[body];
  const Vec travel = unrotate(frame, shift.linear() - sim.shifts[other].linear());

  // Only a body whose core would hit is stopped, so that sliding and tumbling go on undisturbed.
  const Hull middle = point_at(whole.center);
  Manifold manifold = collide(wall, middle, placement, slop);
  if (manifold.separation <= 0) return 1;
  const float core = 0.5F * std::min(whole.thickness, manifold.separation);
  const Vec arm = rotate(placement.rotation, whole.center);
  const Vec core_travel = travel + (rotate(rotation(shift.angle), arm) - arm);
  const float precision = std::min(slop, core);
  const float core_time = advance(wall, middle, placement, core_travel, core, precision, manifold);
  if (!reached(manifold, core, precision)) return 1;
  if (wall.one_way && manifold.normal.y < kUpward) return 1;
  if (passes_through(sim, body, obstacle)) return 1;
  if (!filter_allows(sim, obstacle, shape, rotate(frame, manifold.normal))) return 1;

  manifold = collide(wall, whole, placement, slop);
  const float time = advance(wall, whole, placement, travel, 0, slop, manifold);
  return time > 0 && reached(manifold, 0, slop) ? std::min(time, core_time) : core_time;
}

void sweep(Simulation& sim, Index index, const BoxTree& tree, BoxTree::Workspace& workspace) {
  const Body& body = sim.bodies[index];
  Motion& shift = sim.shifts[index];
  const Box path = placed(grown(swept({{}, {}}, shift.linear()), body.extent), body.center);
  std::pair<float, Index> first{1, kNobody};  // The time, and the obstacle's body.
  for (const Index other : tree.query(path, workspace)) {
    const Shape& obstacle = sim.shapes[other];
    if (obstacle.sensor || (&tree == &sim.moving_tree && sim.bodies[obstacle.body].bullet))
      continue;
    sim.for_each_shape(index, [&](Index shape) {
      if (sim.shapes[shape].sensor || !may_collide(sim, sim.shapes[shape], obstacle)) return;
      first = std::min(first, {time_of_impact(sim, shape, other), obstacle.body});
    });
  }
  if (first.first == 1) return;
  // The body stays where it met the obstacle, and moves with it for the rest of the step.
  const Vec carried = (1 - first.first) * sim.shifts[first.second].linear();
  shift = first.first * shift + Motion{carried.x, carried.y};
}

}  // namespace

void stop_tunneling(Simulation& sim) {
  sim.for_each_awake([&sim](std::size_t, Index index, Share& share) {
    const Motion& shift = sim.shifts[index];
    const Body& body = sim.bodies[index];
    const float moved = taxicab(shift.linear()) + std::abs(shift.angle) * body.extent;
    if (!(moved > 0.5F * body.thickness) || body.type != BodyType::Dynamic) return;
    // Bullets go last, since they are swept against where the others end up. And only one thread
    // may call the contact filter.
    if (body.bullet || sim.filter) {
      share.found.push_back(index);
    } else {
      sweep(sim, index, sim.static_tree, share.tree);
    }
  });
  for (const bool bullets : {false, true}) {
    for (Share& share : sim.shares) {
      for (const Index index : share.found) {
        if (sim.bodies[index].bullet != bullets) continue;
        if (bullets) sweep(sim, index, sim.moving_tree, share.tree);
        sweep(sim, index, sim.static_tree, share.tree);
      }
    }
  }
  for (Share& share : sim.shares) share.found.clear();
}

}  // namespace physbench::tuned::detail
