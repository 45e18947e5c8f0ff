#include "benchmarks/runner/simulation.hpp"

#include <gtest/gtest.h>

#include "benchmarks/runner/plan.hpp"

namespace physbench {
namespace {

struct Running {
  Running(const std::string& engine, const std::string& toml)
      : scene(parse_scene("format = 1\nname = 's'\n" + toml)),
        worker(built_in_contender(engine).command, {}),
        simulation(worker, scene, effective_settings(worker.info(), Profile::Matched, {}, engine)) {
  }

  const Moment& to_end(bool in_bulk = true) {
    while (!simulation.finished())
      simulation.advance(in_bulk ? scene.steps - simulation.now().step : 1);
    return simulation.now();
  }

  Scene scene;
  Worker worker;
  Simulation simulation;
};

constexpr const char* kPile = R"(
  [world]
  steps = 90
  bounds = [0, 0, 2, 9]
  [[body]]
  count = 8
  position = ["1 + i % 3 / 10", "1 + i"]
  circle = 0.4
  restitution = 0.5
)";

TEST(Simulation, StepsInBulkEqualSingleSteps) {
  EXPECT_EQ(Running("box2d", kPile).to_end(true).frame,
            Running("box2d", kPile).to_end(false).frame);
}

TEST(Simulation, RestoringIsExactWithAndWithoutSnapshots) {
  for (const char* engine : {"minimal", "box2d"}) {
    Running run(engine, kPile);
    for (int step = 0; step < 40; ++step) run.simulation.advance();
    const Simulation::State saved = run.simulation.save(0);
    const Frame first = run.to_end().frame;
    run.simulation.restore(saved);
    EXPECT_EQ(run.simulation.now().step, 40);
    EXPECT_EQ(run.to_end().frame, first) << engine;
  }
}

TEST(Simulation, SettlingHappensBeforeStepZero) {
  Running run("minimal", R"(
    [world]
    gravity = [0, -10]
    dt = 0.1
    steps = 1
    [settle]
    steps = 4
    zero_every = 2
    [[body]]
    circle = 1
  )");
  // Twice two steps of symplectic Euler from rest: 2 · g·dt²·(1 + 2).
  EXPECT_NEAR(run.simulation.now().frame[0].position.y, -0.6, 1e-6);
  EXPECT_EQ(run.simulation.now().frame[0].velocity.y, 0);
  EXPECT_EQ(run.simulation.now().step, 0);
}

TEST(Simulation, TimeFollowsUnevenSteps) {
  Running run("minimal", R"(
    [world]
    gravity = [0, 0]
    dt = 0.01
    steps = 10
    lag = [{ step = 5, length = 0.1 }]
    [[body]]
    circle = 1
    velocity = [2, 0]
  )");
  const Moment& end = run.to_end();
  EXPECT_NEAR(end.time, 0.19, 1e-12);
  EXPECT_NEAR(end.frame[0].position.x, 0.38, 1e-6);
}

}  // namespace
}  // namespace physbench
