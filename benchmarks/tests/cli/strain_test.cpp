// The runner under signals, rivals for its folder, and scenes that multiply.
#include <gmock/gmock.h>

#include "reports/record/results_json.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;

class Strain : public ::testing::Test {
 protected:
  /// The script finds physbench on its path.
  Outcome shell(const std::string& script) const {
    return run_program({"sh", "-c", "PATH=$0:$PATH\n" + script, build_dir() / "bin"},
                       folder.path());
  }

  ScratchDir folder;
  std::string ball = folder.write("ball.toml", "[[body]]\ncircle = 1");
};

TEST_F(Strain, CtrlCInTheTimedRoundsKeepsTheFinishedScenes) {
  // The first scene is not timed, and the second for as long as this test may take.
  folder.write("first.toml", "ranked = false\n[[body]]\ncircle = 1");
  const Outcome outcome = shell(
      "physbench run first.toml falling_circles --engine minimal --benchmark_repetitions=1000 &\n"
      "until [ -e physbench-out/results.json ]; do sleep 0.02; done; sleep 1; kill -INT $!; wait "
      "$!");
  EXPECT_EQ(outcome.exit_code, 130) << outcome.err;
  EXPECT_THAT(read_file(folder / "physbench-out/report.md"), HasSubstr("first"));
}

TEST_F(Strain, ASecondRunIntoOneFolderIsRefused) {
  const Outcome second =
      shell("mkdir out; flock out physbench run ball.toml --no-timing --out out");
  EXPECT_EQ(second.exit_code, 2);
  EXPECT_THAT(second.err, HasSubstr("another physbench"));
  EXPECT_EQ(shell("physbench run ball.toml --no-timing --out out").exit_code, 0);
}

TEST_F(Strain, AReportThatIsNotOursIsNotReplaced) {
  const std::string notes = folder.write("out/report.md", "# My notes on physbench\n");
  for (const std::string command : {"run ball.toml --no-timing", "recommend ball.toml"}) {
    const Outcome refused = shell("physbench " + command + " --out out");
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("out/report.md"));
  }
  EXPECT_EQ(read_file(notes), "# My notes on physbench\n");
}

TEST_F(Strain, AKilledCheckLeavesNoTemporaryFolder) {
  const Outcome outcome = shell(
      "mkdir tmp; TMPDIR=$PWD/tmp physbench check falling_circles --engine box2d --baseline b.json "
      "--update &\n"
      "until ls -d tmp/physbench-* >/dev/null 2>&1; do sleep 0.02; done; sleep 0.2; kill -KILL $!\n"
      "for try in $(seq 200); do ls -d tmp/physbench-* || exit 0; sleep 0.1; done; exit 1");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.out;
}

TEST_F(Strain, ManyPushesOnOneBodyAddUp) {
  folder.write("pushed.toml", R"(
    world = { steps = 1, gravity = [0, 0] }
    body = [{ name = "ball", circle = 1, mass = 2 }]
    action = [{ kind = "impulse", body = "ball", impulse = [1, 0], step = 0, count = 100 }]
    expect = [{ body = "ball", velocity = [50, 0], tolerance = 1e-4 }])");
  ASSERT_EQ(shell("physbench run pushed.toml --no-timing --engine box2d").exit_code, 0);
  EXPECT_EQ(read_results(folder / "physbench-out/results.json").rows.at(0).verdict, Verdict::Pass);
}

TEST_F(Strain, ASweepIsRefusedForItsLastVariantBeforeTheFirstIsMade) {
  // The first variant's fault is found only as its bodies are made.
  folder.write("sweep.toml", "sweep = { n = [1, 200001] }\n[[body]]\ncount = 'n'\ncircle = -1");
  const Outcome outcome = shell("physbench run sweep.toml");
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("200"));
}

TEST_F(Strain, LimitsThatMultiplyAreRefusedWithTheFlagThatLiftsThem) {
  folder.write("pushes.toml", R"(
    world = { steps = 1 }
    body = [{ name = "ball", count = 2000, position = ["3 * i", 0], circle = 1 }]
    action = [{ kind = "torque", body = "ball", torque = 1, step = 5, count = 5001 }])");
  folder.write("long.toml", R"(
    sweep = { n = [1000, 2000] }
    ensemble = { size = 10 }
    world = { steps = 100000 }
    body = [{ count = "n", circle = 1 }])");
  for (const std::string file : {"pushes.toml", "long.toml"}) {
    const Outcome refused = shell("physbench run " + file);
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("--any-size")) << file;
  }
  EXPECT_EQ(shell("physbench run pushes.toml --any-size --no-timing --engine box2d").exit_code, 0);
}

}  // namespace
}  // namespace physbench
