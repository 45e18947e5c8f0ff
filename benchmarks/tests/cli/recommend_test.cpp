// `recommend`, on the real engines. Nothing here depends on which engine is the fastest.
#include <gmock/gmock.h>

#include "reports/record/results_json.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;

class Recommend : public ::testing::Test {
 protected:
  Recommendation recommend(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"recommend", "--budget", "2"});
    outcome = run_physbench(arguments, folder.path());
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return read_results(folder / "physbench-out/results.json").recommendation.value();
  }

  static EngineAdvice advice_on(const Recommendation& recommendation, const std::string& engine) {
    for (const EngineAdvice& advice : recommendation.engines) {
      if (advice.engine == engine) return advice;
    }
    throw std::runtime_error("no word on " + engine);
  }

  static std::string sample(const std::string& name) {
    return source_dir() / "benchmarks/tests/fixtures/verdicts" / (name + ".toml");
  }

  ScratchDir folder;
  Outcome outcome;
};

TEST_F(Recommend, UnderAByteLimitTheMinimalEngineWinsTheBadges) {
  const Recommendation answer = recommend({"badges", "--max-bytes", "32kB"});
  EXPECT_EQ(advice_on(answer, "minimal").placing, Placing::Winner);
  EXPECT_THAT(advice_on(answer, "box2d").reason, HasSubstr("is too large"));
  EXPECT_THAT(outcome.out, HasSubstr("Use minimal"));
  EXPECT_NE(read_file(folder / "physbench-out/report.html").find("Use minimal"), std::string::npos);
}

TEST_F(Recommend, UnderTheSameLimitNothingHoldsTheTowerAndNoEarlierChoiceStays) {
  recommend({"free_fall", "--engine", "minimal"});
  ASSERT_TRUE(std::filesystem::exists(folder / "physbench-out/settings.json"));
  const Recommendation answer = recommend({"stacking_tower", "--max-bytes", "32kB"});
  EXPECT_EQ(advice_on(answer, "minimal").placing, Placing::Out);
  EXPECT_THAT(answer.answer, HasSubstr("Nothing passes. The closest is minimal"));
  EXPECT_FALSE(std::filesystem::exists(folder / "physbench-out/settings.json"));
}

TEST_F(Recommend, ItFindsASettingThatCuresAFailureAndRunLoadsIt) {
  // Box2D does not bounce below 1 m/s as shipped.
  const std::string scene = folder.write("tap.toml", R"(format = 1
    name = "tap"
    world = { gravity = [0, 0], steps = 120 }
    body = [{ type = "static", position = [1, 0], box = [1, 4] },
            { name = "ball", velocity = [0.5, 0], circle = 0.25, restitution = 1 }]
    expect = [{ body = "ball", quantity = "vx", value = -0.5, tolerance = 0.05 }])");
  const EngineAdvice winner = recommend({scene, "--engine", "box2d"}).engines.at(0);
  ASSERT_EQ(winner.placing, Placing::Winner);
  EXPECT_THAT(winner.code, ::testing::Contains(HasSubstr("restitutionThreshold")));
  EXPECT_THAT(outcome.out, HasSubstr("restitutionThreshold"));

  const auto verdict_with = [&](const std::string& flag, const std::string& value) {
    run_physbench({"run", scene, "--no-timing", "--out", "again", flag, value}, folder.path());
    return read_results(folder / "again/results.json").rows.at(0).verdict;
  };
  EXPECT_EQ(verdict_with("--engine", "box2d"), Verdict::Fail);
  EXPECT_EQ(verdict_with("--settings", "physbench-out/settings.json"), Verdict::Pass);
}

TEST_F(Recommend, ItKeepsAnEnginesOwnSettingsForTheCarAndPrintsItsStep) {
  const EngineAdvice advice = recommend({sample("car_hub"), "--engine", "box2d"}).engines.at(0);
  ASSERT_EQ(advice.placing, Placing::Winner) << advice.reason;
  EXPECT_EQ(to_text(advice.changes), "");
  EXPECT_THAT(advice.code, ::testing::Contains(HasSubstr("Step(dt, 8, 3)")));
}

TEST_F(Recommend, TheSettingsForAQuietLevelStopAShot) {
  recommend({source_dir() / "examples/tutorial/level.tmx", "--engine", "box2d"});
  run_physbench({"run", sample("shot_wall"), "--settings", "physbench-out/settings.json",
                 "--no-timing", "--out", "shots"},
                folder.path());
  EXPECT_EQ(read_results(folder / "shots/results.json").rows.at(0).metrics.at("tunneled_share"), 0);
}

TEST_F(Recommend, BelowAnEnginesOwnSettingsItSaysWhatBreaks) {
  const std::string scene = folder.write("rest.toml", R"(world = { steps = 30 }
    body = [{ type = "static", box = [999, 1] },
            { count = 200, position = ["2 * i", 1], box = [1, 1] }]
    expect = [{ metric = "escaped", max = 0 }])");
  const EngineAdvice advice = recommend({scene, "--engine", "tuned", "--cheapest"}).engines.at(0);
  EXPECT_GT(advice.trials.size(), 1U);
  const auto substeps = advice.changes.find("substeps");
  const bool is_lower = substeps != advice.changes.end() && substeps->second < Value(4.0);
  EXPECT_EQ(advice.breaks.empty(), !is_lower);
  EXPECT_EQ(recommend({scene, "--engine", "tuned"}).engines.at(0).trials.size(), 1U);
}

TEST_F(Recommend, ItTakesMoreEffortWhereALawBreaks) {
  const EngineAdvice advice = recommend({sample("spin_free"), "--engine", "box2d"}).engines.at(0);
  ASSERT_EQ(advice.placing, Placing::Winner) << advice.reason;
  EXPECT_GE(std::get<double>(advice.changes.at("substeps")), 8);
}

TEST_F(Recommend, AFeatureOrAPlatformPutsAnEngineOutUnrun) {
  const Recommendation answer = recommend({"free_fall", "--engine", "box2d", "--engine", "planck",
                                           "--need", "joints,snapshots", "--platform", "native"});
  EXPECT_EQ(advice_on(answer, "box2d").reason, "has no exact snapshots");
  EXPECT_EQ(answer.engines.size(), 1U);
  EXPECT_THAT(answer.answer, HasSubstr("No engine"));
  EXPECT_THAT(
      recommend({"free_fall", "--engine", "chipmunk", "--need", "pulley"}).engines.at(0).reason,
      HasSubstr("pulley"));
  EXPECT_EQ(run_physbench({"recommend", "free_fall", "--need", "joint"}).exit_code, 2);
}

}  // namespace
}  // namespace physbench
