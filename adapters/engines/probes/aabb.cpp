#include "probe.hpp"

#include <vector>

#include "custom_engine/dedicated/aabb.hpp"

int main(int, char** arguments) {
  using namespace physbench::probe;
  using namespace physbench::dedicated;
  std::vector<Aabb> tiles(body_count(arguments));
  for (int i = 0; i < std::ssize(tiles); ++i) tiles[i] = {{x_of(i), y_of(i)}, {kRadius, kRadius}};
  Aabb box{{0, 0}, {kRadius, kRadius}};
  std::array<double, 2> velocity{1, 1};
  for (int i = 0; i < kSteps; ++i) move_and_collide(box, velocity, tiles, kDt);
  return wait_to_be_measured(box.center[0] > 0);
}
