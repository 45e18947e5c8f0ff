// Balls fall to a floor. `physbench footprint` weighs this program.
#include "physbench/tuned.hpp"

int main(int balls, char**) {
  using namespace physbench::tuned;
  World world;
  BodyId last = world.add_body({.type = BodyType::Static, .shapes = {{box(20, 1)}}});
  for (int i = 0; i < balls; ++i) {
    last = world.add_body({.position = {0, 2.0 + i}, .shapes = {{Circle{0.25}}}});
  }
  for (int i = 0; i < 600; ++i) world.step(1.0 / 60);
  return world.state(last).position.y < 1 ? 0 : 1;
}
