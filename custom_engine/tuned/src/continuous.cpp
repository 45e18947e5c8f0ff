// Contacts foresee the motion with which a step begins. This catches the rest: a body that a blow
// or a bounce sends through something within the same step. It keeps its velocity, so the next
// step's contact resolves the hit.
#include "simulation.hpp"

namespace physbench::tuned::detail {
namespace {

/// The share of its shift after which `shape` must stop for `obstacle`; 1 if it need not.
float time_of_impact(const Simulation& sim, const Shape& shape, const Shape& obstacle) {
  const float slop = sim.tuning.slop;
  const Outline wall = sim.outline(obstacle);
  const Outline whole = sim.outline(shape);
  const Placement placement = sim.placement(obstacle.body, shape.body);
  const Rotation frame = sim.poses[obstacle.body].rotation;
  const Motion& shift = sim.shifts[shape.body];
  const Vec travel = unrotate(frame, shift.linear() - sim.shifts[obstacle.body].linear());

  // Only a body whose core would hit is stopped, so that sliding and tumbling go on undisturbed.
  const Outline middle{Form::Circle, whole.center, 0, nullptr};
  Manifold manifold = collide(wall, middle, placement, slop);
  if (manifold.separation <= 0) return 1;
  const float core = 0.5F * std::min(whole.radius, manifold.separation);
  const Vec arm = rotate(placement.rotation, whole.center);
  const Vec core_travel = travel + (rotate(rotation(shift.angle), arm) - arm);
  const float precision = std::min(slop, core);
  const float core_time = advance(wall, middle, placement, core_travel, core, precision, manifold);
  if (!reached(manifold, core, precision)) return 1;

  if (wall.form < whole.form) return core_time;
  manifold = collide(wall, whole, placement, slop);
  const float time = advance(wall, whole, placement, travel, 0, slop, manifold);
  return time > 0 && reached(manifold, 0, slop) ? std::min(time, core_time) : core_time;
}

}  // namespace

void stop_tunneling(Simulation& sim, Index index) {
  const Body& body = sim.bodies[index];
  const Pose& pose = sim.poses[index];
  Motion& shift = sim.shifts[index];
  const Box path = placed(grown(swept({{}, {}}, shift.linear()), pose.extent), pose.center);
  std::pair<float, Index> first{1, kNobody};  // The time, and the obstacle's body.
  const auto sweep = [&](BoxTree& tree) {
    for (const Index other : tree.query(path, sim.tree)) {
      const Shape& obstacle = sim.shapes[other];
      if (obstacle.sensor || (&tree == &sim.moving_tree && sim.bodies[obstacle.body].bullet))
        continue;
      for (Index i = body.first_shape; i != kNone; i = sim.shapes[i].next) {
        const Shape& shape = sim.shapes[i];
        if (shape.sensor || !may_collide(sim, shape, obstacle)) continue;
        first = std::min(first, {time_of_impact(sim, shape, obstacle), obstacle.body});
      }
    }
  };
  const auto stop = [&] {
    // The body stays where it met the obstacle, and moves with it for the rest of the step.
    const Vec carried = (1 - first.first) * sim.shifts[first.second].linear();
    shift = first.first * shift + Motion{carried.x, carried.y};
    first = {1, kNobody};
  };
  if (body.bullet) {
    sweep(sim.moving_tree);
    stop();
  }
  sweep(sim.static_tree);
  stop();
}

}  // namespace physbench::tuned::detail
