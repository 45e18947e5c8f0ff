// Counts the instructions of falling_circles in each native worker and in its engine driven
// directly. Exits 1 if a worker needs over 2% more.
#include <fmt/core.h>

#include "adapters/harness/registry.hpp"
#include "benchmarks/timing/instructions.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/state_hash.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

constexpr const char* kScene = "falling_circles";
constexpr double kMostOverhead = 0.02;

struct Count {
  double instructions = 0;
  std::string output;
};

Count count_directly(const std::string& engine) {
  const testing::ScratchDir folder;
  const testing::Outcome outcome =
      testing::run_program({"valgrind", "--tool=callgrind", "--collect-atstart=no",
                            "--callgrind-out-file=" + folder / "counts",
                            testing::tool_path("direct_" + engine), kScene});
  if (outcome.exit_code != 0) throw MeasurementError(outcome.err);
  const std::string counts = testing::read_file(folder / "counts");
  const std::string key = "\ntotals:";
  return {std::stod(counts.substr(counts.rfind(key) + key.size())), outcome.out};
}

bool within_limit(const RegisteredEngine& engine, const Scene& scene) {
  Worker worker(engine.command, {});
  Replay replay{scene.world, effective_settings(worker.info(), Profile::Matched, {}, engine.name)};
  replay.script = {{{}, scene.world.dt, scene.steps}};
  worker.build(replay.world, replay.settings);
  worker.step(replay.script, StepMode::Timed);
  replay.state_hash = state_hash(worker.read());

  const Count direct = count_directly(engine.name);
  if (!direct.output.ends_with(replay.state_hash + '\n')) {
    throw MeasurementError(engine.name + " ends elsewhere when driven directly");
  }
  const auto adapted =
      static_cast<double>(count_instructions(engine.command, {&replay, 1}, 0, 0, {}).instructions);
  const double overhead = adapted / direct.instructions - 1;
  fmt::print("{:<10}{:>14.0f}{:>14.0f}{:>+10.3f}%\n", engine.name, direct.instructions, adapted,
             100 * overhead);
  return overhead <= kMostOverhead;
}

}  // namespace
}  // namespace physbench

int main() try {
  using namespace physbench;
  require_valgrind();
  const SceneFile file = find_scenes({kScene}).at(0);
  const Scene scene = file.instantiate(file.variants().at(0));
  fmt::print("Instructions in the {} steps of {}\n{:<10}{:>14}{:>14}{:>11}\n", scene.steps, kScene,
             "engine", "direct", "worker", "overhead");
  bool passed = true;
  for (const char* name : {"minimal", "box2d", "chipmunk", "box2d3"}) {
    const RegisteredEngine& engine = find_engine(name);
    if (engine.missing.empty()) passed &= within_limit(engine, scene);
  }
  return passed ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 3;
}
