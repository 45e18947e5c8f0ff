#include "probe.hpp"

#include "custom_engine/dedicated/grid_mover.hpp"

int main(int, char** arguments) {
  using namespace physbench::probe;
  physbench::dedicated::GridMover grid;
  for (int i = 0, count = body_count(arguments); i < count; ++i) grid.walls.insert({i, -1});
  const std::size_t piece = grid.add({0, 0});
  grid.push(piece, {1, 0}, 4);
  for (int i = 0; i < kSteps; ++i) grid.step(kDt);
  return wait_to_be_measured(grid.position(piece)[0] > 0);
}
