// Balls fall to a floor. `physbench footprint` weighs this program.
#include "physbench/minimal.hpp"

int main(int balls, char**) {
  using namespace physbench::minimal;
  World<double> world{.gravity = {0, -9.8}, .bounds = Bounds<double>{{-10, 0}, {10, 100}}};
  for (int i = 0; i < balls; ++i) create_body(world, {0, 2.0 + i}).radius = 0.25;
  for (int i = 0; i < 600; ++i) step(world, 1.0 / 60);
  return world.bodies.back().position.y < 1 ? 0 : 1;
}
