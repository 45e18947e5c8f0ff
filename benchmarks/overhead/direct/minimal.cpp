#include "physbench/minimal.hpp"

#include "direct.hpp"

namespace physbench {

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
  counted_steps(steps, [&] { minimal::step(world, scene.dt); });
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
