// A scene that is written out as a draft must be the same scene.
#include <gmock/gmock.h>

#include "benchmarks/runner/judged_row.hpp"
#include "benchmarks/shrink/shrink.hpp"
#include "scenarios/support/state_hash.hpp"

namespace physbench {
namespace {

std::vector<Scene> small_built_in_scenes() {
  std::vector<Scene> scenes;
  for (const SceneFile& file : find_scenes({"core", "features", "games", "arcade", "pitfalls"})) {
    Scene scene = file.instantiate(file.variants().front());
    if (scene.world.bodies.size() <= 150) scenes.push_back(std::move(scene));
  }
  return scenes;
}

TEST(Draft, GivesBackTheWorldOfEveryBuiltInSceneInMeters) {
  for (const Scene& scene : small_built_in_scenes()) {
    SCOPED_TRACE(scene.about.name);
    const Scene again = parse_scene(to_toml(draft_of(scene)));
    validate(again);
    EXPECT_EQ(again.steps, scene.steps);
    EXPECT_EQ(again.step_lengths, scene.step_lengths);
    EXPECT_EQ(again.laws.size(), scene.laws.size());
    ASSERT_EQ(again.expectations.size(), scene.expectations.size());
    ASSERT_EQ(again.world.bodies.size(), scene.world.bodies.size());
    const bool exact = scene.units.meters == 1;
    if (exact) {
      EXPECT_TRUE(again.world.joints == scene.world.joints);
    }
    for (const Body& body : scene.world.bodies) {
      const Body& copy = again.world.bodies[body.id];
      EXPECT_NEAR(copy.position.y, body.position.y, 1e-12);
      if (body.type != BodyType::Dynamic) continue;
      EXPECT_NEAR(copy.inertia / body.inertia, 1, 1e-12);
      EXPECT_TRUE(!exact || copy == body) << scene.labels[body.id].name;
    }
  }
}

TEST(Draft, PlainCommandsRepeatWhatActionsAndRulesDid) {
  Tester tester(built_in_contender("tuned"), {});
  int compared = 0;
  for (Scene scene : small_built_in_scenes()) {
    // A rollback rule gives no commands, and needs all its steps.
    const auto rolls_back = [](const Table& rule) { return rule.text("kind") == "rollback"; };
    if ((scene.actions.empty() && scene.rules.empty()) ||
        std::ranges::any_of(scene.rules, rolls_back))
      continue;
    SCOPED_TRACE(scene.about.name);
    scene.steps = std::min(scene.steps, 200);
    scene.expectations.clear();
    scene.measures.clear();
    scene.queries.clear();
    const Frame end = tester.frame_at(scene, scene.steps);
    if (end.empty()) continue;
    const Scene plain = parse_scene(to_toml(with_commands_played(scene, tester)));
    EXPECT_TRUE(plain.rules.empty());
    EXPECT_EQ(state_hash(tester.frame_at(plain, scene.steps)), state_hash(end));
    ++compared;
  }
  EXPECT_GE(compared, 10);
}

TEST(Draft, KeepsNamesAsText) {
  const Scene scene = parse_scene(R"([[body]]
name = "a \"b\" {{c}}\n\\"
circle = 1
data = { "two words" = 2 }
[[action]]
kind = "remove"
step = 1
body = "a \"b\" {{c}}\n\\")");
  const Scene again = parse_scene(to_toml(draft_of(scene)));
  EXPECT_EQ(again.labels[0].name, "a \"b\" {c}\n\\");
  EXPECT_EQ(again.labels[0].data.number("two words"), 2);
}

}  // namespace
}  // namespace physbench
