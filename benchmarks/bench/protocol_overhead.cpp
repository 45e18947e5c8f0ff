// protocol_overhead WORKER [ARGUMENT...]: what the protocol adds to a worker's own time.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "adapters/harness/registry.hpp"
#include "adapters/harness/worker.hpp"

namespace physbench {
namespace {

World row_of_circles(BodyId count, bool contacts) {
  World world{.gravity = {0, 0}, .contacts = contacts};
  for (BodyId id = 0; id < count; ++id) {
    world.bodies.push_back(
        {.id = id, .position = {0.499 * id, 0}, .shapes = {Shape{.radius = 0.25}}});
  }
  return world;
}

template <class Work>
double wall_seconds_of(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The median, for each step, of the time that is not the engine's.
double overhead_per_step(Worker& worker, int steps_at_once) {
  const Segment script[] = {{.dt = 1.0 / 60, .count = steps_at_once}};
  std::vector<double> samples(20'000 / steps_at_once);
  for (double& sample : samples) {
    double own = 0;
    const double whole =
        wall_seconds_of([&] { own = worker.step(script, StepMode::Frames).seconds; });
    sample = (whole - own) / steps_at_once;
  }
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 2];
}

void measure(const std::vector<std::string>& command) {
  Worker worker(command, {});
  const Settings settings = effective_settings(worker.info(), Profile::Matched, {}, "worker");
  worker.build(row_of_circles(40, worker.info().features.contacts), settings);
  for (const int at_once : {1, 100}) {
    fmt::print("40 bodies and their contacts, {} at a time: {:.1f} µs a step\n", at_once,
               1e6 * overhead_per_step(worker, at_once));
  }
  const World large = row_of_circles(100'000, false);
  double own = 0;
  const double whole = wall_seconds_of([&] { own = worker.build(large, settings).seconds; });
  fmt::print("sending 100,000 bodies: {:.2f} s; the worker peaks at {} MB\n", whole - own,
             worker.peak_memory() / 1'000'000);
}

}  // namespace
}  // namespace physbench

int main(int argc, char** argv) {
  try {
    physbench::measure({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\nusage: protocol_overhead WORKER [ARGUMENT...]\n", error.what());
    return 2;
  }
}
