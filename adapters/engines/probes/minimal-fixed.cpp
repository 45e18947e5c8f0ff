#include "probe.hpp"

#include "physbench/fixed.hpp"
#include "physbench/minimal.hpp"

int main(int, char** arguments) {
  using namespace physbench::probe;
  using namespace physbench::minimal;
  const auto at = [](double x, double y) { return Vector<Fixed>{Fixed(x), Fixed(y)}; };
  World<Fixed> world{.gravity = at(0, -9.8), .bounds = Bounds<Fixed>{at(-1, 0), at(999, 99)}};
  for (int i = 0, count = body_count(arguments); i < count; ++i) {
    create_body(world, at(x_of(i), y_of(i))).radius = Fixed(kRadius);
  }
  for (int i = 0; i < kSteps; ++i) step(world, Fixed(kDt));
  return wait_to_be_measured(world.bodies.back().velocity.y < Fixed(0));
}
