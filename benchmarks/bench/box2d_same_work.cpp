// Shows that the suite box2d_benchmarks is the work of Box2D's own benchmark program.
// Usage: box2d_same_work PROGRAM [SCENE...], where PROGRAM is that one, built as box2d3-next was.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "benchmarks/runner/plan.hpp"
#include "benchmarks/runner/simulation.hpp"
#include "benchmarks/timing/replay.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

/// The two take turns, and the best time of each counts, since noise only adds.
constexpr int kRounds = 3;

// Only a scene with actions has to be simulated to learn its commands.
Replay replay_of(const Scene& scene, Worker& worker) {
  Simulation simulation(worker, scene, effective_settings(worker.info(), Profile::Matched, {}, ""));
  while (!scene.actions.empty() && !simulation.finished()) {
    simulation.advance(scene.steps - simulation.now().step);
  }
  Replay replay = simulation.replay();
  if (scene.actions.empty()) replay.script = {{{}, scene.world.dt, scene.steps}};
  return replay;
}

double their_seconds(const std::string& program, const std::string& name) {
  const std::string out =
      testing::run_program({program, "--benchmark=" + name, "--workers=1", "--repeats=1"}).out;
  const std::string mark = "run 0 : ";
  const std::size_t found = out.find(mark);
  if (found == std::string::npos) throw MeasurementError("no time in the output of " + program);
  return std::stod(out.substr(found + mark.size())) / 1000;
}

void compare(const std::string& program, const std::vector<std::string>& selectors) {
  fmt::print("| Scene | Box2D's program, s | physbench, s | Ratio |\n|---|--:|--:|--:|\n");
  for (const SceneFile& file : find_scenes(selectors)) {
    Worker worker(built_in_contender("box2d3-next").command, {});
    const Scene scene = file.instantiate({});
    const Replay replay = replay_of(scene, worker);
    const std::string& name = scene.about.name;
    double ours = HUGE_VAL, theirs = HUGE_VAL;
    for (int round = 0; round < kRounds; ++round) {
      begin_replay(worker, replay);
      ours = std::min(ours, worker.step(replay.script, StepMode::Timed).seconds);
      theirs = std::min(theirs, their_seconds(program, name.substr(name.find('_') + 1)));
    }
    fmt::print("| `{}` | {:.2f} | {:.2f} | {:.2f} |\n", name, theirs, ours, ours / theirs);
  }
}

}  // namespace
}  // namespace physbench

int main(int argc, char** argv) try {
  if (argc < 2) throw std::runtime_error("usage: box2d_same_work PROGRAM [SCENE...]");
  std::vector<std::string> selectors(argv + 2, argv + argc);
  if (selectors.empty()) selectors = {"box2d_benchmarks"};
  physbench::compare(std::filesystem::absolute(argv[1]), selectors);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
