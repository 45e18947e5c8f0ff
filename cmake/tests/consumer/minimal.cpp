#include <physbench/minimal.hpp>

int main() {
  physbench::minimal::World<float> world;
  world.gravity = {0, -10};
  world.bodies.emplace_back();
  physbench::minimal::step(world, 0.5F);
  return world.bodies[0].velocity.y == -5 ? 0 : 1;
}
