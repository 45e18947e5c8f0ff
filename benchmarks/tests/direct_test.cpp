#include <gmock/gmock.h>

#include "adapters/harness/registry.hpp"
#include "adapters/harness/worker.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/support/state_hash.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

/// Piles and towers are chaotic, so any difference in the translation changes the hash.
void expect_equal_to_direct(const std::string& engine, const std::string& name, std::size_t variant,
                            bool contacts = false) {
  SCOPED_TRACE(engine + " on variant " + std::to_string(variant) + " of " + name);
  const SceneFile file = find_scenes({name}).at(0);
  Scene scene = file.instantiate(file.variants().at(variant));
  scene.world.contacts = contacts;
  Worker worker(find_engine(engine).command, {});
  worker.build(scene.world, effective_settings(worker.info(), Profile::Matched, {}, engine));
  const Segment steps{{}, scene.world.dt, scene.steps};
  worker.step({&steps, 1}, StepMode::Timed);
  const testing::Outcome direct =
      testing::run_program({testing::tool_path("direct_" + engine), name, std::to_string(variant)});
  EXPECT_THAT(direct.out, ::testing::EndsWith(state_hash(worker.read()) + '\n'));
}

std::vector<std::string> peers() {
  std::vector<std::string> names{"box2d", "chipmunk"};
  if (find_engine("box2d3").missing.empty()) names.emplace_back("box2d3");
  return names;
}

TEST(AdapterEqualsEngine, OnAPileWhetherOrNotContactsAreRecorded) {
  std::vector<std::string> engines = peers();
  engines.emplace_back("minimal");
  for (const std::string& engine : engines) {
    for (const bool contacts : {false, true}) {
      expect_equal_to_direct(engine, "falling_circles", 0, contacts);
    }
  }
}

TEST(AdapterEqualsEngine, OnTowersThatSleepOrFall) {
  for (const std::string& engine : peers()) {
    for (const std::size_t variant : {0, 1}) {
      expect_equal_to_direct(engine, "stacking_tower", variant);
    }
  }
}

TEST(AdapterEqualsEngine, OnShotsAtAPlank) {
  for (const std::string& engine : peers()) {
    for (const std::size_t variant : {0, 4, 8, 20}) {
      expect_equal_to_direct(engine, "tunneling", variant);
    }
  }
}

}  // namespace
}  // namespace physbench
