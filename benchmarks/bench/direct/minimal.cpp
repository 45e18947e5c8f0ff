#include "physbench/minimal.hpp"

#include "direct.hpp"

namespace physbench {

namespace {

/// Out of line, as in the adapter and as the peers' steps are. Inlined, the pair loop gets other
/// registers, and one move more or less in it is 4% of the count.
[[gnu::noinline, gnu::flatten]] void step_out_of_line(minimal::World<double>& world, double dt) {
  minimal::step(world, dt);
}

}  // namespace

/// Only for circles within bounds.
Frame run_directly(const World& scene, int steps) {
  minimal::World<double> world;
  world.gravity = {scene.gravity.x, scene.gravity.y};
  const Bounds& box = scene.bounds.value();
  world.bounds = {{box.left, box.bottom}, {box.right, box.top}};
  for (const Body& given : scene.bodies) {
    if (given.wall) continue;
    auto& body = minimal::create_body(world, {given.position.x, given.position.y});
    body.mass = given.mass;
    body.radius = given.shapes[0].radius;
    body.restitution = given.shapes[0].restitution;
  }
  counted_steps(steps, [&] { step_out_of_line(world, scene.dt); });
  Frame frame;
  for (const auto& body : world.bodies) {
    frame.push_back(
        {body.id, {body.position.x, body.position.y}, 0, {body.velocity.x, body.velocity.y}});
  }
  for (const Body& given : scene.bodies) {
    if (given.wall) frame.push_back({given.id, given.position});
  }
  return frame;
}

}  // namespace physbench
