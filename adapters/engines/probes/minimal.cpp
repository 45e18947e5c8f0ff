#include "probe.hpp"

#include "physbench/minimal.hpp"

int main(int, char** arguments) {
  using namespace physbench::probe;
  using namespace physbench::minimal;
  World<double> world{.gravity = {0, -9.8}, .bounds = Bounds<double>{{-1, 0}, {999, 99}}};
  for (int i = 0, count = body_count(arguments); i < count; ++i) {
    create_body(world, {x_of(i), y_of(i)}).radius = kRadius;
  }
  for (int i = 0; i < kSteps; ++i) step(world, kDt);
  return wait_to_be_measured(world.bodies.back().velocity.y < 0);
}
