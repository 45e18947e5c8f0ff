// `recommend`, on the real engines. Nothing here depends on which engine is the fastest.
#include <gmock/gmock.h>

#include "reports/results_json.hpp"
#include "testing/support.hpp"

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

TEST_F(Recommend, UnderTheSameLimitNothingHoldsTheTower) {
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

TEST_F(Recommend, AFeatureOrAPlatformPutsAnEngineOutUnrun) {
  const Recommendation answer = recommend({"free_fall", "--engine", "box2d", "--engine", "planck",
                                           "--need", "joints,snapshots", "--platform", "native"});
  EXPECT_EQ(advice_on(answer, "box2d").reason, "has no exact snapshots");
  EXPECT_THAT(advice_on(answer, "planck").reason, HasSubstr("is not native"));
  EXPECT_THAT(answer.answer, HasSubstr("No engine"));
  EXPECT_EQ(run_physbench({"recommend", "free_fall", "--need", "joint"}).exit_code, 2);
}

}  // namespace
}  // namespace physbench
