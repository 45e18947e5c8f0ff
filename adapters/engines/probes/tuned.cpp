#include "probe.hpp"

#include "physbench/tuned.hpp"

int main(int, char** arguments) {
  using namespace physbench::probe;
  using namespace physbench::tuned;
  World world;
  BodyId last = world.add_body({.type = BodyType::Static, .shapes = {{box(20, 1)}}});
  for (int i = 0, count = body_count(arguments); i < count; ++i) {
    last = world.add_body({.position = {x_of(i), y_of(i)}, .shapes = {{Circle{kRadius}}}});
  }
  for (int i = 0; i < kSteps; ++i) world.step(kDt);
  return wait_to_be_measured(world.state(last).velocity.y < 0);
}
