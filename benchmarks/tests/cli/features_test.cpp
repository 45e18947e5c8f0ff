// Wheels, one-way platforms, queries and their kin on real engines, as a user meets them.
#include <gmock/gmock.h>

#include "reports/record/results_json.hpp"
#include "scenarios/support/text.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;

class FeatureScenes : public ::testing::Test {
 protected:
  std::vector<Row> rows(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "run");
    outcome = run_physbench(arguments, folder.path());
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return read_results(folder / "physbench-out/results.json").rows;
  }

  /// A ball falls past a row of posts, and looks at them in each of 200 steps.
  std::string lookout(int rays) const {
    return folder.write("lookout.toml", R"(world = { steps = 200 }
body = [
  { name = "ball", circle = 0.2 },
  { type = "static", count = 30, position = [3, "-2 * i"], box = [1, 1] },
]
[[query]]
body = "ball"
ray = { from = [0, 0], to = [5, "i / 10"] }
count = )" + std::to_string(rays));
  }

  ScratchDir folder;
  Outcome outcome;
};

// Each is an engine's own doing, as docs/features.md tells.
TEST_F(FeatureScenes, Box2DMeetsEveryFormulaButWhereItIsKnownNotTo) {
  std::vector<std::string> others;
  for (const Row& row : rows({"features", "--engine", "box2d", "--no-timing"})) {
    if (row.verdict == Verdict::Pass) continue;
    others.push_back(row.scenario + " " + to_text(row.parameters) + row.reason);
  }
  EXPECT_THAT(others, ::testing::UnorderedElementsAre("ray_corners target=chain",
                                                      "ray_corners target=capsule",
                                                      "rolling_stop has no rolling resistance",
                                                      "shape_queries ask=box", "slack_pulley "));
}

TEST_F(FeatureScenes, ASmallEngineDeclinesEachSceneWithAReason) {
  for (const Row& row : rows({"features", "--engine", "minimal", "--no-timing"})) {
    EXPECT_EQ(row.status, Status::Unsupported) << row.scenario;
    EXPECT_FALSE(row.reason.empty()) << row.scenario;
  }
}

TEST_F(FeatureScenes, QueriesAreCountedApartFromTheSteps) {
  const auto cost = [&](int rays) {
    return rows({lookout(rays), "--engine", "box2d", "--no-timing", "--instructions"})
        .at(0)
        .cost.value();
  };
  const Cost few = cost(1);
  const Cost many = cost(20);
  EXPECT_NEAR(1.0 * many.instructions / few.instructions, 1, 1e-3);
  EXPECT_EQ(many.queries, 20 * 200 / 4);  // Every fourth step's, since at most 64 steps are kept.
  EXPECT_GT(many.query_instructions, 10 * few.query_instructions);
}

TEST_F(FeatureScenes, QueriesAreTimedAgainstRivalsAndJudgedByTheLaw) {
  const Row row = rows({lookout(20), "--engine", "box2d", "--engine", "chipmunk"}).at(0);
  EXPECT_GT(row.timing.value().query_seconds.value().value, 0);
  EXPECT_EQ(row.timing.value().query_ratios.at(0).engine, "chipmunk");
  EXPECT_THAT(row.checks, ::testing::Contains(::testing::Field(&Check::law, "queries")));
  EXPECT_EQ(row.verdict, Verdict::Pass);
  EXPECT_THAT(outcome.out, HasSubstr("a query"));
}

}  // namespace
}  // namespace physbench
