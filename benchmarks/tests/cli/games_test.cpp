// The game rules and `solve` on real engines, as a user meets them.
#include <gmock/gmock.h>

#include "reports/record/results_json.hpp"
#include "scenarios/support/text.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;
using ::testing::Not;

class Games : public ::testing::Test {
 protected:
  std::vector<Row> rows(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"run", "--no-timing"});
    const Outcome outcome = run_physbench(arguments, folder.path());
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return read_results(folder / "physbench-out/results.json").rows;
  }

  /// A target on a pedestal, 6 m from the cannon.
  std::string level(const std::string& cannon = "angle = [0, 1]\npower = [6, 14]") const {
    return folder.write("level.toml", R"(expect = [{ metric = "targets_standing", max = 0 }]
body = [
  { type = "static", position = [4, -0.5], box = [12, 1] },
  { type = "static", position = [6, 0.5], box = [1, 1] },
  { name = "target", position = [6, 1.5], box = [0.5, 1] },
]
[[rule]]
kind = "cannon"
position = [0, 1]
ball = { circle = 0.3, density = 8 }
turn_steps = 120
)" + cannon);
  }

  static Outcome solve(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"solve", "--angles", "6", "--powers", "4"});
    return run_physbench(arguments);
  }

  ScratchDir folder;
};

TEST_F(Games, WoodSurvives13AndBreaksAt14OnBox2D) {
  const std::vector<Row> found = rows({"breakage_pillar", "--engine", "box2d"});
  ASSERT_EQ(found.size(), 8);
  for (const Row& row : found) {
    const double speed = std::get<double>(row.parameters.at("speed"));
    EXPECT_EQ(row.metrics.at("blocks_broken"), speed >= 14 ? 1 : 0) << speed;
  }
}

TEST_F(Games, AnUntouchedCastleCrumblesOnlyWithoutTheLeastSpeed) {
  const std::vector<Row> found = rows({"castle_idle", "--engine", "box2d"});
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0].metrics.at("total_damage"), 0);
  EXPECT_GT(found[1].metrics.at("blocks_broken"), 0);
}

TEST_F(Games, OnlyTheNaiveMergeLeavesGhosts) {
  const std::vector<Row> found = rows({"fruit_merge", "--engine", "box2d", "--param", "drops=20",
                                       "--param", "tuning=weighty", "--param", "sleep=false"});
  ASSERT_EQ(found.size(), 2);
  for (const Row& row : found) {
    EXPECT_GT(row.metrics.at("merges"), 0);
    EXPECT_EQ(row.metrics.at("ghost_contacts") > 0, std::get<bool>(row.parameters.at("naive")));
  }
}

TEST_F(Games, WobbleIsTheFarthestThatACornerMoves) {
  const std::string scene = folder.write("turn.toml", R"(expect = []
world = { gravity = [0, 0], steps = 120 }
body = [
  { name = "plank", box = [6, 8], angular_velocity = "pi" },
  { name = "still", box = [1, 1], position = [20, 0] },
]
sweep = { watched = ["plank", "still"] }
measure = [{ kind = "wobble", bodies = "{watched}" }]
)");
  const std::vector<Row> found = rows({scene, "--engine", "chipmunk"});
  ASSERT_EQ(found.size(), 2);
  EXPECT_NEAR(found[0].metrics.at("wobble"), 10, 1e-6);
  EXPECT_EQ(found[1].metrics.at("wobble"), 0);
}

TEST_F(Games, DedicatedCodeTakesOnlyItsOwnKindOfScene) {
  std::vector<std::string> outcomes;
  for (const Row& row : rows({"platform_slopes", "platform_dash", "platform_crate", "level_castle",
                              "--engine", "aabb", "--engine", "raycast", "--engine", "grid"})) {
    if (row.status == Status::Unsupported) continue;
    outcomes.push_back(row.engine + (row.verdict == Verdict::Pass ? " passes " : " fails ") +
                       row.scenario);
  }
  EXPECT_THAT(outcomes, ::testing::UnorderedElementsAre(
                            "raycast passes platform_slopes", "raycast passes platform_slopes",
                            "aabb fails platform_dash", "raycast passes platform_dash",
                            "grid passes platform_crate"));
}

TEST_F(Games, SolvePrintsShotsThatWinWhenPastedIntoTheLevel) {
  const Outcome outcome = solve({level()});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  for (const char* part : {"on tuned", "from snapshots", "of 24 win",
                           "Solved in 1 shot:", "Confirmed in a fresh world.", "  box2d "}) {
    EXPECT_THAT(outcome.out, HasSubstr(part));
  }
  const std::size_t start = outcome.out.find("shots = ");
  const std::string shots = outcome.out.substr(start, outcome.out.find('\n', start) - start);
  EXPECT_EQ(rows({level(), "--engine", "tuned"}).at(0).verdict, Verdict::Fail);
  EXPECT_EQ(
      rows({level("angle = [0, 1]\npower = [6, 14]\n" + shots), "--engine", "tuned"}).at(0).verdict,
      Verdict::Pass);
}

TEST_F(Games, SolveFindsTheSameOnAnyNumberOfJobs) {
  const auto findings = [&](const std::string& jobs) {
    const std::string out = solve({level(), "--engine", "box2d", "--jobs", jobs}).out;
    EXPECT_THAT(out, HasSubstr("by replay"));
    return out.substr(out.find('\n'));
  };
  EXPECT_EQ(findings("1"), findings("3"));
}

TEST_F(Games, SolveTakesTwoShotsWhereOneCannotDo) {
  const std::vector<std::string> search = {"solve", "level_towers", "--angles",
                                           "9",     "--powers",     "9"};
  EXPECT_THAT(run_physbench(search).out, HasSubstr("Solved in 2 shots:"));
}

TEST_F(Games, SolveDoesNotTrustSnapshotsThatAreInexact) {
  const auto output = [&](const std::string& mode) {
    const std::string worker = shell_join({tool_path("faulty_worker"), mode});
    return solve({level(), "--engine-cmd", "mine=" + worker}).out;
  };
  EXPECT_THAT(output("none"), HasSubstr("from snapshots"));
  EXPECT_THAT(output("unrepeatable"), HasSubstr("snapshots are inexact"));
}

TEST_F(Games, AnUnsolvedLevelFailsAJob) {
  const Outcome outcome = solve({level("angle = [2, 3]\npower = [6, 14]"), "--max-shots", "1"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("not found within this budget"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("Solved")));
}

TEST_F(Games, SolveNamesWhatIsWrongWithALevel) {
  const auto expect_exit = [](const Outcome& outcome, int code, const std::string& cause) {
    EXPECT_EQ(outcome.exit_code, code);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  };
  expect_exit(solve({level("angle = [1, 0]\npower = [6, 14]")}), 2, "level.toml:12: ");
  expect_exit(solve({level("angle = [0, 1]\npower = [6, 14]\ntargets = 'pig'")}), 2, "no target");
  expect_exit(solve({"castle_siege"}), 2, "is not a level");
  expect_exit(solve({"level_seesaw", "--engine", "minimal"}), 3, "minimal cannot play");
}

}  // namespace
}  // namespace physbench
