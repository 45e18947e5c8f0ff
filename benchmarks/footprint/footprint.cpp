#include "footprint.hpp"

#include <algorithm>
#include <chrono>
#include <map>

#include "adapters/harness/web_engines.hpp"
#include "bytes.hpp"

namespace physbench {
namespace {

using CommandWords = std::vector<std::string>;

constexpr int kStarts = 5;
constexpr BodyId kFewBodies = 2'000;
constexpr BodyId kManyBodies = 20'000;

double startup_seconds(const CommandWords& command, const WorkerLimits& limits) {
  std::vector<double> samples;
  for (int i = 0; i < kStarts; ++i) {
    const auto start = std::chrono::steady_clock::now();
    const Worker worker(command, limits);
    samples.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(samples.begin(), samples.end());
  return samples[kStarts / 2];
}

/// Weightless circles on a square grid, each just touching its four neighbors, as in a probe.
World packed_circles(BodyId count) {
  constexpr BodyId kRows = 50;
  World world{.gravity = {0, 0}};
  for (BodyId id = 0; id < count; ++id) {
    const BodyId column = id / kRows;
    world.bodies.push_back({.id = id,
                            .position = {0.499 * column, 0.499 * (id % kRows)},
                            .shapes = {Shape{.radius = 0.25}}});
  }
  return world;
}

/// How resident memory grows with the bodies, which leaves out the program's own.
std::optional<double> growth_per_body(const CommandWords& command, const Settings& settings,
                                      const WorkerLimits& limits) {
  double growth = 0;
  for (const BodyId count : {kFewBodies, kManyBodies}) {
    Worker worker(command, limits);
    const World world = packed_circles(count);
    if (worker.build(world, settings).unsupported) return std::nullopt;
    // Steps make the contacts. An all-pairs search keeps none, and would take minutes in a script.
    const Segment steps[] = {{.dt = world.dt, .count = worker.info().all_pairs ? 0 : 2}};
    worker.step(steps, StepMode::Timed);
    growth = static_cast<double>(worker.resident_memory()) - growth;
  }
  return growth / (kManyBodies - kFewBodies);
}

/// What a worker of the same kind spends on holding the scene; 0 for a kind that we do not have.
double scene_bytes_per_body(const CommandWords& command, const EngineInfo& info,
                            const WorkerLimits& limits) {
  CommandWords empty = {worker_folder() / "empty"};
  if (command == web_engine_command(command.back())) {
    empty = web_engine_command("empty");
  } else if (info.runtime != "native") {
    return 0;
  }
  return growth_per_body(empty, {}, limits).value_or(0);
}

double probe_bytes_per_body(const std::string& probe, const WorkerLimits& limits) {
  const auto resident = [&](BodyId count) {
    return static_cast<double>(Worker({probe, std::to_string(count)}, limits).resident_memory());
  };
  return (resident(kManyBodies) - resident(kFewBodies)) / (kManyBodies - kFewBodies);
}

std::optional<int> source_lines(const CommandWords& command) {
  static const std::map<std::string, int> counts = {
#include "source_lines.inc"
  };
  for (const auto& [name, count] : counts) {
    if (command[0] == worker_folder() / name) return count;
  }
  return std::nullopt;
}

}  // namespace

Footprint measure_footprint(const CommandWords& command, Profile profile, const Settings& overrides,
                            const std::string& label, const WorkerLimits& limits) {
  Worker worker(command, limits);
  const EngineInfo& info = worker.info();
  const Settings settings = effective_settings(info, profile, overrides, label);
  Footprint footprint{.version = info.version,
                      .runtime = info.runtime,
                      .size = weigh(worker),
                      .startup_seconds = startup_seconds(command, limits),
                      .source_lines = source_lines(command)};
  double per_body = 0;
  if (const auto probe = probe_of(worker)) {
    per_body = probe_bytes_per_body(*probe, limits);
  } else if (const std::optional<double> growth = growth_per_body(command, settings, limits)) {
    per_body = *growth - scene_bytes_per_body(command, info, limits);
  }
  if (per_body > 0) footprint.bytes_per_body = per_body;
  return footprint;
}

}  // namespace physbench
