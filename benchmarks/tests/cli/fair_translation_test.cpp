// Scenes that physbench 1.0 failed an engine on through an adapter's or a scene's doing.
#include <gtest/gtest.h>

#include "adapters/harness/registry.hpp"
#include "reports/record/results_json.hpp"
#include "reports/summary/summary.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench::testing {
namespace {

std::string peer_scene(const std::string& name) {
  return source_dir() / "benchmarks/tests/fixtures/peers" / (name + ".toml");
}

Row only_row(const std::string& scene, const std::string& engine) {
  const ScratchDir folder;
  const Outcome outcome =
      run_physbench({"run", scene, "--engine", engine, "--no-timing"}, folder.path());
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  return read_results(folder / "physbench-out/results.json").rows.at(0);
}

// The Wasm build stands for Box2D 3 where no native one is installed.
std::string some_box2d3() {
  return find_engine("box2d3").missing.empty() ? "box2d3" : "box2d3-wasm";
}

TEST(FairTranslation, AnOrbitHoldsWithAnImpulseAndNotWithAHeldForceOnEveryEngineWithSubsteps) {
  for (const std::string& engine : {std::string("tuned"), std::string("rapier"), some_box2d3()}) {
    EXPECT_TRUE(passes(only_row("orbit", engine))) << engine;
    EXPECT_TRUE(passes(only_row(peer_scene("orbit_impulse"), engine))) << engine;
    EXPECT_GT(only_row(peer_scene("orbit_force"), engine).metrics.at("amplitude_error"), 1)
        << engine;
  }
}

TEST(FairTranslation, TheSensorSceneDoesNotHingeOnTwoCentersCoinciding) {
  EXPECT_TRUE(passes(only_row("sensor", some_box2d3())));
  EXPECT_TRUE(passes(only_row(peer_scene("sensor_off"), some_box2d3())));
}

TEST(FairTranslation, RapierTakesAHingeLimitBeyondHalfATurn) {
  EXPECT_TRUE(passes(only_row(peer_scene("hinge"), "rapier")));
}

// Matter.js takes 1% of the speed in each step: 10 m/s × 1/60 s × (0.99 + ... + 0.99¹²⁰).
TEST(FairTranslation, MatterKeepsItsAirDragAsShipped) {
  const Outcome trace =
      run_physbench({"trace", peer_scene("throw"), "--engine", "matter", "--profile", "default"});
  ASSERT_EQ(trace.exit_code, 0) << trace.err;
  const std::size_t name = trace.out.rfind(",b,");
  ASSERT_NE(name, std::string::npos) << trace.out;
  EXPECT_NEAR(std::stod(trace.out.substr(name + 3)), 11.56, 0.02);
}

}  // namespace
}  // namespace physbench::testing
