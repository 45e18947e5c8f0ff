// The rollback rule, which needs real workers.
#include <gmock/gmock.h>

#include "reports/record/results_json.hpp"
#include "scenarios/support/text.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kPile = R"toml(expect = []
[world]
steps = 100
bounds = [0, 0, 1.6, 5]
[[body]]
name = "ball"
count = 6
position = ["0.5 + 0.3 * (i % 3)", "0.35 + 0.62 * i"]
circle = 0.3
[[action]]
kind = "impulse"
body = "ball_5"
every = 7
impulse = [0.1, 0]
)toml";

constexpr const char* kRule = "[[rule]]\nkind = 'rollback'\n";
constexpr const char* kRemoval = "[[action]]\nkind = 'remove'\nbody = 'ball_0'\nstep = 50\n";

Row row_of(const std::string& scene, const std::vector<std::string>& engine) {
  const ScratchDir folder;
  std::vector<std::string> arguments{"run", folder.write("scene.toml", scene), "--no-timing"};
  arguments.insert(arguments.end(), engine.begin(), engine.end());
  const Outcome outcome = run_physbench(arguments, folder.path());
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  return read_results(folder / "physbench-out/results.json").rows.at(0);
}

double value(const Row& row, const std::string& metric) {
  return row.starts.at(0).metrics.at("rollback_" + metric);
}

TEST(Rollback, SnapshotsReplayInputsAndRemovalsExactly) {
  for (const char* engine : {"minimal", "minimal-fixed", "tuned"}) {
    SCOPED_TRACE(engine);
    const Row row = row_of(std::string(kPile) + kRemoval + kRule, {"--engine", engine});
    EXPECT_EQ(value(row, "identical"), 1);
    EXPECT_EQ(value(row, "rewinds"), 100 - 8 + 1);
    EXPECT_EQ(value(row, "drift"), 0);
    EXPECT_EQ(value(row, "desync"), 0);
    EXPECT_GT(value(row, "bytes"), 6 * 4 * 4);
    EXPECT_GE(value(row, "save_time"), 0);
  }
}

TEST(Rollback, BodyStatesLoseTheSolversMemoryOfAPile) {
  const Row row = row_of(std::string(kPile) + kRule, {"--engine", "box2d"});
  EXPECT_EQ(value(row, "identical"), 0);
  EXPECT_EQ(row.starts[0].metrics.at("snapshot_faults"), 0);
  EXPECT_GT(value(row, "mismatches"), 10);
  EXPECT_GT(value(row, "drift"), 0);
  // A rewind that did not go back would leave the top ball 8 frames ahead, by over half a meter.
  EXPECT_LT(value(row, "drift"), 0.1);
  EXPECT_FALSE(row.starts[0].metrics.contains("rollback_bytes"));
}

TEST(Rollback, BodyStatesAreEnoughInFreeFlight) {
  const std::string flight = "expect = []\n[[body]]\ncircle = 1\nvelocity = [3, 9]\n";
  const Row row =
      row_of(flight + kRule + "from = 100\nframes = 20\nrewinds = 5\n", {"--engine", "chipmunk"});
  EXPECT_EQ(value(row, "identical"), 1);
  EXPECT_EQ(value(row, "rewinds"), 5);
}

TEST(Rollback, BodyStatesCannotRewindAcrossARemoval) {
  const Row row = row_of(std::string(kPile) + kRemoval + kRule, {"--engine", "chipmunk"});
  EXPECT_EQ(value(row, "rewinds"), 100 - 8 + 1 - 8);
}

TEST(Rollback, AnUnrepeatableEngineIsNotIdenticalDespiteItsSnapshots) {
  const std::string worker = "bad=" + shell_join({tool_path("faulty_worker"), "unrepeatable"});
  const Row row = row_of(std::string(kPile) + kRule, {"--engine-cmd", worker});
  EXPECT_EQ(value(row, "identical"), 0);
  EXPECT_EQ(row.starts[0].metrics.at("snapshot_faults"), 1);
}

TEST(Rollback, MoreRewindsThanStepsIsBadInput) {
  const ScratchDir folder;
  const Outcome outcome = run_physbench(
      {"run", folder.write("scene.toml", std::string(kPile) + kRule + "rewinds = 94\n")});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("scene.toml:17"));
  EXPECT_THAT(outcome.err, HasSubstr("need 101 steps, but the scene has 100"));
}

TEST(Rollback, FixedPointOverflowIsARowWithItsCause) {
  const Row row = row_of("expect = []\n[[body]]\ncircle = 1\nvelocity = [1e9, 0]\n",
                         {"--engine", "minimal-fixed"});
  EXPECT_NE(row.status, Status::Ok);
  EXPECT_THAT(row.reason, HasSubstr("fixed-point overflow"));
}

}  // namespace
}  // namespace physbench::testing
