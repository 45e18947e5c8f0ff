// Time and memory for each body as the pile of stress_1000 grows wider, and the time of a
// step when as many bodies sleep.
// Usage: tuned_scaling [COUNT...]
#include <malloc.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

#include "physbench/tuned.hpp"

namespace {

using namespace physbench::tuned;

constexpr int kRows = 25;
constexpr int kSteps = 600;

/// Of the heap, with the room that containers hold in reserve.
double bytes_in_use() {
  const struct mallinfo2 info = mallinfo2();
  return static_cast<double>(info.uordblks + info.hblkhd);
}

World pile(int columns) {
  World world({.sleep = false});
  const double width = 0.6 * (columns + 1);
  world.add_body({.type = BodyType::Static,
                  .shapes = {{box(width + 4, 2, {width / 2, -1})},
                             {box(2, 21, {-1, 10.5})},
                             {box(2, 21, {width + 1, 10.5})}}});
  for (int i = 0; i < columns * kRows; ++i) {
    const int row = i / columns;
    world.add_body({.position = {0.6 * (i % columns + 1) + 0.008 * (7 * i % 11 - 5), 2 + 0.6 * row},
                    .shapes = {{Circle{0.25}, 1, 0, 0.3}}});
  }
  return world;
}

/// Circles side by side on a floor, a second after they were put there.
World sleepers(int count) {
  World world;
  world.add_body({.type = BodyType::Static, .shapes = {{box(2 * count, 2, {0, -1})}}});
  for (int i = 0; i < count; ++i) {
    world.add_body({.position = {0.5 * i, 0.25}, .shapes = {{Circle{0.25}}}});
  }
  for (int step = 0; step < 60; ++step) world.step(1.0 / 60);
  return world;
}

double seconds_per_step(World& world) {
  const std::clock_t start = std::clock();
  for (int step = 0; step < kSteps; ++step) world.step(1.0 / 60);
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kSteps;
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<int> counts;
  for (int i = 1; i < argc; ++i) counts.push_back(std::atoi(argv[i]));
  if (counts.empty()) counts = {1000, 10000, 100000};
  std::printf("%8s %16s %14s %18s\n", "bodies", "ns/body/step", "bytes/body", "asleep: us/step");
  for (const int count : counts) {
    if (count < kRows || count > 10'000'000 || count % kRows != 0) {
      std::fprintf(stderr, "A count must be a multiple of %d, up to 10000000.\n", kRows);
      return 2;
    }
    const double before = bytes_in_use();
    World awake = pile(count / kRows);
    const double awake_seconds = seconds_per_step(awake);
    const double bytes = bytes_in_use() - before;
    World asleep = sleepers(count);
    std::printf("%8d %16.0f %14.0f %18.2f\n", count, 1e9 * awake_seconds / count, bytes / count,
                1e6 * seconds_per_step(asleep));
  }
  return 0;
}
