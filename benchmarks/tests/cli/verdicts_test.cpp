// Scenes with no expectations, on real engines and on sabotaged ones.
#include <gmock/gmock.h>

#include "reports/record/results_json.hpp"
#include "reports/summary/summary.hpp"
#include "scenarios/support/text.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class Verdicts : public ::testing::Test {
 protected:
  static std::string sample(const std::string& name) {
    return source_dir() / "benchmarks/tests/fixtures/verdicts" / (name + ".toml");
  }

  std::vector<Row> judged(const std::string& scene, const std::vector<std::string>& engines,
                          std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"run", scene, "--no-timing", "--out", "out"});
    for (const std::string& engine : engines) more.insert(more.end(), {"--engine", engine});
    outcome = run_physbench(more, folder.path());
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return read_results(folder / "out/results.json").rows;
  }

  static std::vector<std::string> broken_laws(const Row& row) {
    std::vector<std::string> laws;
    for (const Check& check : row.checks) {
      if (!check.passed) laws.push_back(check.law);
    }
    return laws;
  }

  ScratchDir folder;
  Outcome outcome;
};

TEST_F(Verdicts, ATornRopeFailsAtAJointLongBeforeItsEnd) {
  const std::vector<Row> rows = judged(sample("torn_rope"), {"box2d", "chipmunk", "tuned"});
  for (const Row& torn : {rows.at(0), rows.at(1)}) {
    ASSERT_TRUE(fails(torn)) << torn.engine;
    const Check& check = *failed_check(torn);
    EXPECT_EQ(check.law, "joints");
    EXPECT_THAT(check.joint, HasSubstr("revolute joint"));
    EXPECT_THAT(check.body + check.other, ::testing::MatchesRegex("l_[0-9]+l_[0-9]+"));
    EXPECT_LT(check.step, 150);
  }
  EXPECT_TRUE(passes(rows.at(2)));
}

TEST_F(Verdicts, ASpinThatIsCappedFailsWithTheCapsName) {
  const std::vector<Row> rows = judged(sample("spin_free"), {"box2d", "box2d3-wasm", "chipmunk"});
  // A quarter and an eighth of a turn in each step.
  EXPECT_EQ(failed_check(rows.at(0))->detail, "the engine caps spin at 94.2 rad/s");
  EXPECT_EQ(failed_check(rows.at(1))->detail, "the engine caps spin at 47.1 rad/s");
  EXPECT_TRUE(passes(rows.at(2)));
  EXPECT_THAT(rows.at(2).remarks, Contains(HasSubstr("nothing touches")));
}

TEST_F(Verdicts, AFallenTowerFailsAgainstTheReferenceAndAgainstWhatIsWrittenOfIt) {
  const std::vector<std::string> engines{"minimal", "box2d", "tuned"};
  const auto expect_only_fallen_towers_to_fail = [](const std::vector<Row>& rows) {
    ASSERT_EQ(rows.size(), 6U);
    for (const Row& row : rows) {
      EXPECT_EQ(fails(row), row.metrics.at("tower_height_error") < -1)
          << variant_title(row) << row.engine;
    }
    EXPECT_TRUE(fails(rows[4]) && passes(rows[5]));
  };
  const std::vector<Row> rows = judged(sample("blind_tower"), engines, {"--reference"});
  expect_only_fallen_towers_to_fail(rows);
  EXPECT_THAT(broken_laws(rows.at(4)), ::testing::ElementsAre("reference"));

  const std::string scene = folder.write("tower.toml", read_file(sample("blind_tower")));
  EXPECT_EQ(run_physbench({"reference", scene, "--out", scene}).exit_code, 2);
  ASSERT_EQ(run_physbench({"reference", scene, "--out", scene, "--force"}).exit_code, 0);
  const std::string once = read_file(scene);
  EXPECT_THAT(once, HasSubstr("laws = true"));
  EXPECT_THAT(once, HasSubstr("# Each box is this far"));
  expect_only_fallen_towers_to_fail(judged(scene, engines));
  ASSERT_EQ(run_physbench({"reference", scene, "--out", scene, "--force"}).exit_code, 0);
  EXPECT_EQ(read_file(scene), once);
}

TEST_F(Verdicts, WhereTheReferenceRunsPartNothingIsJudged) {
  const std::string pile = folder.write("pile.toml", R"(
    world = { steps = 240, bounds = [0, 0, 3, 20] }
    body = [{ count = 20, position = ["1.5 + sin(i) / 100", "0.5 + 0.55 * i"], circle = 0.25 }])");
  const std::vector<Row> rows = judged(pile, {"box2d", "chipmunk", "tuned"}, {"--reference"});
  for (const Row& row : rows) EXPECT_THAT(broken_laws(row), IsEmpty()) << row.engine;
  EXPECT_THAT(rows.at(0).remarks, Contains(HasSubstr("they part by step")));
}

TEST_F(Verdicts, ALawOnlyWarnsASceneWithExpectationsUnlessItAsks) {
  const std::string own =
      read_file(sample("spin_free")) + "[[expect]]\nmetric = 'escaped'\nmax = 0";
  const Row warned = judged(folder.write("own.toml", own), {"box2d"}).at(0);
  EXPECT_TRUE(passes(warned));
  EXPECT_EQ(warned.law_warnings.at(0).law, "spin");
  EXPECT_TRUE(fails(judged(folder.write("own.toml", "laws = true\n" + own), {"box2d"}).at(0)));
}

TEST_F(Verdicts, AMotorThatNeverTurnsAndASleepingWorldAreRemarkedOn) {
  const std::string idle = folder.write("idle.toml", R"(
    world = { steps = 200, sleep = true }
    body = [{ name = "post", type = "static" }, { name = "mill", box = [2, 0.2] }]
    joint = [{ kind = "revolute", a = "post", b = "mill", motor = { speed = 0, max_force = 9 } }])");
  const Row row = judged(idle, {"box2d"}).at(0);
  EXPECT_THAT(row.remarks, Contains(HasSubstr("no motor ever turns")));
  EXPECT_THAT(row.remarks, Contains(HasSubstr("sleeps for")));
  EXPECT_THAT(outcome.out, HasSubstr("no motor ever turns"));
}

TEST_F(Verdicts, EachSabotageFailsASceneThatExpectsNothing) {
  const std::map<std::string, std::string> laws{
      {"creeping-wall", "scenery"}, {"no-kinematics", "scenery"}, {"teleport", "jumps"},
      {"no-joints", "joints"},      {"no-limits", "joints"},      {"no-collisions", "solid"},
      {"no-continuous", "solid"},   {"thick-air", "momentum"},    {"weak-gravity", "momentum"},
      {"spin-lost", "spin"},        {"too-bouncy", "energy"},     {"diameter", "overlap"},
      {"no-friction", "reference"}, {"no-bounce", "reference"},   {"reversed-motors", "reference"}};
  std::vector<std::string> flags{"--reference", "--engine-cmd",
                                 "honest=" + shell_join({tool_path("wrong_worker")})};
  for (const auto& [mistake, law] : laws) {
    flags.insert(flags.end(), {"--engine-cmd",
                               mistake + "=" + shell_join({tool_path("wrong_worker"), mistake})});
  }
  const std::vector<Row> rows = judged(sample("yard"), {"tuned"}, flags);
  ASSERT_EQ(rows.size(), laws.size() + 2);
  for (const Row& row : rows) {
    if (laws.contains(row.engine)) {
      EXPECT_THAT(broken_laws(row), Contains(laws.at(row.engine))) << row.engine;
    } else {
      EXPECT_THAT(broken_laws(row), IsEmpty()) << row.engine;
    }
  }
}

TEST_F(Verdicts, AHeapOnOneSpotIsTheScenesDoing) {
  const Row heap = judged(sample("spot_40"), {"chipmunk"}).at(0);
  EXPECT_THAT(broken_laws(heap), Not(Contains("energy")));
  EXPECT_THAT(heap.remarks, Contains(HasSubstr("inside each other")));
}

TEST_F(Verdicts, AHeroBeyondTheWallFailsTheSeams) {
  const Row row =
      judged("platform_seams", {"chipmunk"},
             {"--param", "drive=velocity", "--param", "surface=slab", "--param", "friction=0"})
          .at(0);
  ASSERT_TRUE(fails(row));
  EXPECT_EQ(failed_check(row)->body + " " + failed_check(row)->other, "hero wall_0");
}

}  // namespace
}  // namespace physbench
