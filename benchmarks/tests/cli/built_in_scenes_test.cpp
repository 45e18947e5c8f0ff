// What holds for the built-in scenes as a whole.
#include <gtest/gtest.h>

#include "reports/record/results_json.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/support/text.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;

const std::vector<std::string> kBehaviorSuites = {"arcade", "accuracy", "structures", "pitfalls",
                                                  "solver2d"};

Results run_untimed(std::vector<std::string> arguments) {
  const ScratchDir folder;
  arguments.insert(arguments.begin(), {"run", "--no-timing", "--out", folder / "out"});
  const Outcome outcome = run_physbench(arguments);
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  return read_results(folder / "out/results.json");
}

TEST(BuiltInScenes, AnEngineThatMovesNothingPassesNoCoreOrBehaviorScene) {
  std::vector<std::string> arguments = kBehaviorSuites;
  arguments.insert(
      arguments.end(),
      {"core", "--engine-cmd", "frozen=" + shell_join({tool_path("faulty_worker"), "frozen"})});
  const Results results = run_untimed(arguments);
  int failed = 0;
  for (const Row& row : results.rows) {
    EXPECT_NE(row.verdict, Verdict::Pass) << row.scenario << ' ' << to_text(row.parameters);
    EXPECT_EQ(row.status, Status::Ok) << row.scenario << ": " << row.reason;
    failed += row.verdict == Verdict::Fail ? 1 : 0;
  }
  EXPECT_GT(failed, 80);
}

TEST(BuiltInScenes, EachBehaviorSceneExplainsItselfAndItsLimits) {
  std::vector<std::string> suites = kBehaviorSuites;
  suites.emplace_back("features");
  const std::vector<SceneFile> files = find_scenes(suites);
  EXPECT_GE(files.size(), 40U);
  for (const SceneFile& file : files) {
    const SceneAbout& about = file.about();
    EXPECT_TRUE(about.purpose.ends_with('.') && !about.capability.empty()) << about.name;
    for (const Expectation& expectation : file.instantiate(file.variants().front()).expectations) {
      EXPECT_TRUE(expectation.reason.ends_with('.')) << about.name << ' ' << expectation.metric;
    }
  }
}

TEST(BuiltInScenes, AreAllHeldToTheLaws) {
  for (const SceneFile& file : built_in_scenes()) {
    EXPECT_TRUE(file.instantiate(file.variants().front()).laws_bind) << file.about().name;
  }
}

TEST(BuiltInScenes, ExplicitEulerGainsEnergyAndSymplecticEulerDoesNot) {
  const Results results = run_untimed({"integrators", "--engine", "minimal"});
  ASSERT_EQ(results.rows.size(), 2U);
  EXPECT_LT(results.rows[0].metrics.at("energy_gain"), 0.01);
  EXPECT_GT(results.rows[1].metrics.at("energy_gain"), 0.5);
}

}  // namespace
}  // namespace physbench
