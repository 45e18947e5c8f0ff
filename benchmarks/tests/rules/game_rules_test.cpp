#include "stage.hpp"

namespace physbench {
namespace {

/// Bodies 0 to 2 are of tier 0, 3 of tier 1, 4 and 5 of the top tier, and 6 is no fruit.
std::string jar(const std::string& keys = "") {
  return R"(
[[body]]
count = 6
circle = 1
position = ["10 * i", 0]
velocity = ["i", 0]
data = { tier = "i < 3 ? 0 : i == 3 ? 1 : 2" }
[[body]]
circle = 1
position = [0, 50]
[[rule]]
kind = "merge"
tiers = 3
fruit = { circle = "1 + tier", density = "1 + tier" }
)" + keys;
}

TEST(Merge, TurnsTwoOfATierIntoOneOfTheNext) {
  Stage stage(jar());
  ASSERT_EQ(summary(stage.step({touch(0, 1)})), "remove 0, remove 1, add 7");
  const Body& made = *stage.commands()[2].added;
  EXPECT_EQ(made.position, (Vec2{5, 0}));
  EXPECT_EQ(made.velocity, (Vec2{0.5, 0}));
  EXPECT_EQ(made.shapes[0].radius, 2);
  EXPECT_NEAR(made.mass, 2 * 4 * 3.14159265, 1e-6);
}

TEST(Merge, LeavesOtherTiersTheTopTierAndPartedPairsAlone) {
  Stage stage(jar());
  stage.step({touch(0, 1, ContactPhase::End), touch(0, 6), touch(2, 3), touch(4, 5)});
  EXPECT_EQ(summary(stage.commands()), "");
  EXPECT_EQ(stage["merges"], 0);
}

TEST(Merge, ClaimsAFruitOnceAndThenChains) {
  Stage stage(jar());
  EXPECT_EQ(summary(stage.step({touch(0, 1), touch(1, 2)})), "remove 0, remove 1, add 7");
  EXPECT_EQ(summary(stage.step({touch(1, 2, ContactPhase::End), touch(3, 7)})),
            "remove 3, remove 7, add 8");
  EXPECT_EQ(stage["merges"], 2);
  EXPECT_EQ(stage["chain_merges"], 1);
  EXPECT_EQ(stage["double_merges"], 0);
  EXPECT_EQ(stage["ghost_contacts"], 0);
}

TEST(Merge, TheNaiveGameMergesTwiceAndLeavesGhosts) {
  Stage stage(jar("naive = true"));
  EXPECT_EQ(summary(stage.step({touch(0, 1), touch(1, 2)})), "add 7, add 8");
  EXPECT_EQ(summary(stage.step({touch(0, 7), touch(3, 6)})), "remove 0, remove 1, remove 2");
  EXPECT_EQ(stage["double_merges"], 1);
  EXPECT_EQ(stage["ghost_contacts"], 1);
}

TEST(Merge, NoticesAPairThatTheEngineNeverReports) {
  Stage stage(jar());
  stage.state(1).position = {1.95, 0};
  stage.step();
  EXPECT_EQ(stage["missed_merges"], 0);
  stage.state(1).position = {1.5, 0};
  stage.step();
  EXPECT_EQ(stage["missed_merges"], 1);
}

TEST(Merge, DropsTheSameFruitEveryTime) {
  const std::string toml =
      jar("drop = { fruits = 20, every = 3, tiers = 2, line = [[1, 9], [4, 9]] }");
  Stage first(toml);
  Stage second(toml);
  std::set<double> radii;
  for (int step = 0; step < 90; ++step) {
    ASSERT_EQ(first.commands(), second.commands());
    ASSERT_EQ(first.commands().size(), step % 3 == 0 && step < 60 ? 1 : 0);
    for (const Command& command : first.commands()) {
      EXPECT_NEAR(command.added->position.x, 2.5, 1.5);
      radii.insert(command.added->shapes[0].radius);
    }
    first.step();
    second.step();
  }
  EXPECT_EQ(radii, (std::set<double>{1, 2}));
}

/// A wooden block (0) and a stone one (1), each of 20 N·s; a plain ball (2) and an iron one (3).
std::string range(const std::string& keys = "") {
  return R"(
body = [
  { tags = "wood", box = [1, 2] }, { tags = "stone", box = [1, 2], position = [5, 0] },
  { circle = 1, position = [0, 50] }, { tags = "iron", circle = 1, position = [0, 60] },
]
[[rule]]
kind = "breakage"
health = { wood = 10, stone = 10 }
)" + keys;
}

TEST(Breakage, SubtractsEachImpulseUntilTheBlockBreaks) {
  Stage stage(range());
  EXPECT_EQ(summary(stage.step({hit(0, 2, 15)})), "");
  EXPECT_EQ(stage["worst_damage"], 0.75);
  EXPECT_EQ(summary(stage.step({hit(0, 2, 5), hit(0, 3, 50)})), "remove 0");
  EXPECT_EQ(stage["blocks_broken"], 1);
  EXPECT_EQ(stage["total_damage"], 1);
}

TEST(Breakage, IgnoresSlowAndTinyHits) {
  Stage stage(range());
  stage.step({hit(0, 2, 100, 1.49), hit(0, 3, 0.009)});
  EXPECT_EQ(stage["total_damage"], 0);
  Stage unguarded(range("min_speed = 0"));
  EXPECT_EQ(summary(unguarded.step({hit(0, 2, 100, -0.01)})), "remove 0");
}

TEST(Breakage, OnlyIronAndExplosionsHurtStone) {
  Stage stage(range());
  EXPECT_EQ(summary(stage.step({hit(1, 2, 1000)})), "");
  EXPECT_EQ(summary(stage.step({hit(1, 3, 20)})), "remove 1");
  const Stage bombed(
      range("[[action]]\nkind = 'explosion'\nstep = 0\ncenter = [4, 0]\nradius = 2\nimpulse = 40"));
  EXPECT_EQ(summary(bombed.commands()), "remove 1");
}

TEST(Breakage, TakesMultipliersFromTheScene) {
  Stage stage(range("damage = { iron = { wood = 3 }, plain = { stone = 0.5 } }"));
  stage.step({hit(0, 3, 5), hit(1, 2, 4)});
  EXPECT_DOUBLE_EQ(stage["total_damage"], 0.75 + 0.1);
}

TEST(Breakage, DeclinesAnEngineWithoutImpulses) {
  Stage stage(range());
  EXPECT_THROW(stage.step({touch(0, 2)}), Unsupported);
}

TEST(Breakage, RefusesUnknownMaterials) {
  expect_refused(range("damage = { iron = { wod = 3 } }"),
                 "unknown material 'wod'; did you mean 'wood'?");
  expect_refused(range("damage = { lead = { wood = 3 } }"), "unknown projectile 'lead'");
  const std::string bare = "body = [{ circle = 1, tags = 'glass' }]\n[[rule]]\nkind = 'breakage'\n";
  expect_refused(bare + "health = { glas = 1 }", "unknown material 'glas'");
  expect_refused(bare, "no body has a material that this rule knows");
}

/// Targets 0 to 2.
std::string level(
    const std::string& keys = "angle = [0, 2]\npower = [1, 9]\nshots = [[0, 5], [1, 2]]") {
  return R"(
body = [{ name = "target", count = 3, box = [1, 1], position = ["5 + 2 * i", 0] }]
[[rule]]
kind = "cannon"
position = [0, 1]
ball = { circle = 0.3 }
turn_steps = 100
)" + keys;
}

TEST(Cannon, FiresTheNextShotOnceAllIsCalm) {
  Stage stage(level());
  ASSERT_EQ(summary(stage.step()), "add 3");
  EXPECT_EQ(stage.commands()[0].added->velocity, (Vec2{5, 0}));
  stage.wait(30);
  stage.state(3).velocity = {};
  stage.wait(14);
  EXPECT_EQ(summary(stage.step()), "remove 3");
  EXPECT_EQ(summary(stage.step()), "add 4");
  stage.wait(99);
  EXPECT_FALSE(stage.rules().cannon()->idle());
  EXPECT_EQ(summary(stage.step()), "remove 4");
  EXPECT_TRUE(stage.rules().cannon()->idle());
  EXPECT_EQ(stage["shots_fired"], 2);
}

TEST(Cannon, CountsATargetDownOnceItFallsOrTips) {
  Stage stage(level());
  stage.state(0).position = {20, -0.4};
  stage.state(1).angle = 0.7;
  stage.step();
  EXPECT_EQ(stage["targets_standing"], 3);
  stage.state(0).position.y = -0.6;
  stage.state(1).angle = -0.8;
  stage.step();
  stage.state(1).angle = 0;
  stage.step();
  EXPECT_EQ(stage["targets_standing"], 1);
}

TEST(Cannon, RefusesALevelThatCannotBeSearched) {
  expect_refused(level("angle = [0, 1]\npower = [1, 9]\ntargets = 'pig'"),
                 "the level has no target");
  expect_refused(level("angle = [1, 0]\npower = [1, 9]"), "the search range is empty");
  expect_refused(level("angle = [0, 1]\npower = [1, 9]\nshots = [[0, 10]]"), "outside");
}

}  // namespace
}  // namespace physbench
