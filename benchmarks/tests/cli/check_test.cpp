// `check`, `compare` and `diverge`, as a user meets them.
#include <gmock/gmock.h>

#include "samples.hpp"
#include "scenarios/document/node.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

// In one second the ball falls 4.98 m with one substep, and 4.92 m with four.
std::string physbench_program() { return build_dir() / "bin/physbench"; }

// Exits with this code and says this, however its lines are broken.
MATCHER_P2(Ends, code, text, "") {
  std::string said;
  for (const char letter : arg.out + arg.err) {
    const bool blank = letter == ' ' || letter == '\n';
    if (!blank || !said.ends_with(' ')) said += blank ? ' ' : letter;
  }
  *result_listener << "exit code " << arg.exit_code << "\n" << arg.out << arg.err;
  return arg.exit_code == code && said.find(text) != std::string::npos;
}

class GateCommands : public ::testing::Test {
 protected:
  GateCommands() { folder.write("scenes/drop.toml", drop("drop")); }

  Outcome physbench(Words words, const Words& more = {}) const {
    words.insert(words.end(), more.begin(), more.end());
    return run_physbench(words, folder.path());
  }
  Outcome check(const Words& more) const {
    return physbench({"check", "scenes", "--baseline", "b.json"}, more);
  }
  Outcome check_behavior(const std::string& mode, const Words& more = {}) const {
    return physbench({"check", "scenes", "--baseline", "b.json", "--behavior-only", "--engine-cmd",
                      faulty("mine", mode)},
                     more);
  }
  std::string baseline() const { return read_file(folder / "b.json"); }

  ScratchDir folder;
};

TEST_F(GateCommands, CatchAWrongEngineLeaveTheBaselineAndSayHowToReproduce) {
  ASSERT_THAT(check_behavior("none", {"--update"}), Ends(0, "Wrote b.json: 1 row added"));
  const std::string written = baseline();
  EXPECT_THAT(check_behavior("none"), Ends(0, "No regression"));
  EXPECT_THAT(check_behavior("none", {"--update"}), Ends(0, "0 changed, 0 removed, 1 as before"));
  EXPECT_THAT(check_behavior("crash"), Ends(1, "passed, now crashed"));
  EXPECT_THAT(check_behavior("exit-at-start"), Ends(3, "cannot start"));

  const Outcome frozen = check_behavior("frozen", {"--out", "out"});
  ASSERT_THAT(frozen, Ends(1, "passed, now fails"));
  for (const char* file : {"report.md", "report.html", "junit.xml"}) {
    EXPECT_THAT(read_file(folder.path() / "out" / file), HasSubstr("now fails")) << file;
  }
  const std::size_t start = frozen.out.find("$ physbench") + 11;
  const std::string command = shell_join({physbench_program()}) +
                              frozen.out.substr(start, frozen.out.find('\n', start) - start);
  EXPECT_THAT(run_program({"/bin/sh", "-c", command}, folder.path()), Ends(1, "passed, now fails"));
  EXPECT_EQ(baseline(), written);
}

TEST_F(GateCommands, StoreACrashOnlyByForce) {
  EXPECT_THAT(check_behavior("crash", {"--update"}), Ends(3, "--force"));
  EXPECT_FALSE(std::filesystem::exists(folder / "b.json"));
  EXPECT_THAT(check_behavior("crash", {"--update", "--force"}), Ends(0, "1 row added"));
  EXPECT_THAT(check_behavior("none"), Ends(0, "1 improvement"));
}

TEST_F(GateCommands, NoticeEditedDeletedAndNewScenesInExactlyOneShard) {
  for (const std::string name : {"edited", "gone"})
    folder.write("scenes/" + name + ".toml", drop(name));
  ASSERT_EQ(check_behavior("none", {"--update"}).exit_code, 0);
  std::filesystem::remove(folder / "scenes/gone.toml");
  EXPECT_THAT(check_behavior("none", {"--shard", "1/3"}), Ends(1, "missing"));
  EXPECT_THAT(check_behavior("none", {"--shard", "2/3"}), Ends(0, "1 row compared"));
  EXPECT_THAT(check_behavior("none", {"--shard", "3/3"}), Ends(0, "0 rows compared"));

  folder.write("scenes/edited.toml", drop("edited", "[[body]]\nposition = [5, 0]\ncircle = 1\n"));
  folder.write("scenes/new.toml", drop("new"));
  const Outcome outcome = check_behavior("none");
  EXPECT_THAT(outcome, Ends(1, "scene changed"));
  EXPECT_THAT(outcome, Ends(1, "2 regressions, 1 notice"));
  EXPECT_THAT(check_behavior("none", {"--update"}),
              Ends(0, "1 row added, 1 changed, 1 removed, 1 as before"));
}

TEST_F(GateCommands, CheckAndUpdateOnlyTheirSelection) {
  const Words other = {"--behavior-only", "--engine", "minimal"};
  ASSERT_EQ(check_behavior("none", {"--update"}).exit_code, 0);
  EXPECT_THAT(check(other), Ends(2, "the selection matches none of its rows"));
  EXPECT_THAT(check({"--behavior-only", "--engine", "minimal", "--update"}),
              Ends(0, "1 row added, 0 changed, 0 removed, 1 as before"));
  EXPECT_THAT(check(other), Ends(0, "not checked: 1 row"));
  EXPECT_EQ(check_behavior("frozen").exit_code, 1);
}

TEST_F(GateCommands, NeverPassOnABadBaseline) {
  EXPECT_THAT(check_behavior("none"), Ends(2, "b.json"));
  folder.write("b.json", "{\"format\": 1,");
  EXPECT_THAT(check_behavior("none"), Ends(2, "truncated"));
  EXPECT_THAT(check_behavior("none", {"--update"}), Ends(2, "--force"));
  EXPECT_EQ(baseline(), "{\"format\": 1,");
  EXPECT_THAT(physbench({"check", "scenes"}), Ends(2, "exactly one of"));
}

// With nothing to solve, more iterations cost instructions and change no state.
TEST_F(GateCommands, CountInstructionsAndNeverLapseSilently) {
  ASSERT_THAT(check({"--engine", "box2d", "--update"}), Ends(0, "1 row added"));
  EXPECT_THAT(check({"--engine", "box2d"}), Ends(0, "instructions in 1 row"));
  const Outcome slower = check({"--engine", "box2d", "--set", "box2d.velocity_iterations=50"});
  EXPECT_THAT(slower, Ends(1, "instructions +"));
  EXPECT_THAT(slower, Ends(1, "state hashes agree"));

  EXPECT_THAT(run_program({"/usr/bin/env", "PATH=/nowhere", physbench_program(), "check", "scenes",
                           "--baseline", "b.json", "--engine", "box2d"},
                          folder.path()),
              Ends(3, "apt-get install valgrind"));
  std::string foreign = baseline();
  folder.write("b.json", foreign.insert(foreign.find("\"architecture\": \"") + 17, "other-"));
  EXPECT_THAT(check({"--engine", "box2d"}), Ends(3, "cost is not comparable"));
  EXPECT_THAT(check({"--engine", "box2d", "--behavior-only"}), Ends(0, "the toolchain differs"));
}

TEST_F(GateCommands, CatchALeakAndASlowBuildUnlessTheyAreAccepted) {
  const auto with = [&](const std::string& mode, Words more = {}) {
    // Its steps compare the mode's name, which alone costs a few percent.
    more.insert(more.end(), {"--threshold", "50", "--engine-cmd", faulty("mine", mode)});
    return check(more);
  };
  ASSERT_EQ(with("none", {"--update"}).exit_code, 0);
  EXPECT_THAT(with("leak"), Ends(1, "peak memory rose"));
  EXPECT_THAT(with("slow-build"), Ends(1, "instructions to build the world +"));
  EXPECT_THAT(with("slow-build", {"--fail-on", "broken"}), Ends(0, "--fail-on lets pass"));
  folder.write("accept.toml", "[[accept]]\nwhat = 'building'\nreason = 'It builds a tree.'");
  EXPECT_THAT(with("slow-build", {"--accept", "accept.toml"}),
              Ends(0, "accepted: It builds a tree."));
  EXPECT_THAT(with("none", {"--accept", "accept.toml"}), Ends(0, "matches no regression"));
  folder.write("accept.toml", "[[accept]]\nwhat = building");
  EXPECT_THAT(with("none", {"--accept", "accept.toml"}), Ends(2, "accept.toml:2"));
}

// The window ends before the ball lands, and more iterations cost most once it has.
TEST_F(GateCommands, CountTheLateStepsThoughTheScenesWindowIsEarly) {
  folder.write("scenes/drop.toml", R"(
    world = { steps = 120, bounds = [0, 0, 4, 4] }
    instructions = { from = 0, to = 15 }
    body = [{ circle = 0.25, position = [2, 3] }])");
  ASSERT_EQ(check({"--engine", "box2d", "--update"}).exit_code, 0);
  EXPECT_THAT(
      check({"--engine", "box2d", "--set", "box2d.velocity_iterations=10", "--threshold", "5"}),
      Ends(1, " steps +"));
}

// One ball bounces on another, so the smallest difference decides which way it leaves.
TEST_F(GateCommands, TakeAChaoticRowsToleranceFromItsNudgedRuns) {
  folder.write("scenes/drop.toml", R"(
    world = { steps = 400, bounds = [-3, 0, 3, 8] }
    defaults = { restitution = 1, friction = 0 }
    body = [{ type = "static", circle = 0.5, position = [0, 1] },
            { name = "ball", circle = 0.25, position = [0, 4] }]
    expect = [{ body = "ball", quantity = "x", min = -3, max = 3 }])");
  ASSERT_EQ(check({"--engine", "chipmunk", "--behavior-only", "--update"}).exit_code, 0);
  const std::size_t key = baseline().find("\"sensitivity\"");
  ASSERT_NE(key, std::string::npos);
  EXPECT_THAT(baseline().substr(key), HasSubstr("\"runs\": 4"));
  EXPECT_THAT(baseline().substr(key), HasSubstr("\"ball.x"));
}

TEST_F(GateCommands, CatchATowerThatNowFallsInSomeOfItsStarts) {
  const auto tower = [&](const std::string& last) {
    return physbench({"check", "stacking_tower", "--engine=chipmunk", "--behavior-only",
                      "--baseline=tower.json", last});
  };
  ASSERT_EQ(tower("--update").exit_code, 0);
  const auto weaker = tower("--set=chipmunk.iterations=5");
  EXPECT_EQ(weaker.exit_code, 1);
  EXPECT_THAT(weaker.out, HasSubstr("passed, now borderline"));
}

TEST_F(GateCommands, WriteHistoryForBencherAndForTheBenchmarkAction) {
  ASSERT_EQ(
      physbench({"run", "scenes", "--engine", "box2d", "--no-timing", "--instructions"}).exit_code,
      0);
  const auto as = [&](const std::string& format) {
    return parse_json(physbench({"report", "physbench-out/results.json", "--format", format}).out,
                      format);
  };
  const Node bencher = as("bencher");
  const double count = bencher.find("drop on box2d")->find("instructions")->find("value")->number;
  EXPECT_GT(count, 100);
  EXPECT_EQ(bencher.find("box2d")->find("failing-rows")->find("value")->number, 0);
  const Node first = as("action_benchmark").items.at(0);
  EXPECT_EQ(first.find("name")->text, "drop on box2d: instructions");
  EXPECT_EQ(first.find("unit")->text, "instructions");
  EXPECT_EQ(first.find("value")->number, count);
}

TEST_F(GateCommands, RunAnotherBuildAsTheOldSide) {
  EXPECT_THAT(physbench({"check", "scenes", "--engine", "minimal", "--against", physbench_program(),
                         "--time-threshold", "10000"}),
              Ends(0, "instructions in 1 row and wall time in 1 row"));
  EXPECT_THAT(physbench({"check", "scenes", "--against", "./absent"}), Ends(2, "is not a program"));
  EXPECT_THAT(physbench({"check", "scenes", "--engine", "minimal", "--against", "/bin/true"}),
              Ends(3, "cannot start"));
}

TEST_F(GateCommands, GateOneLabelAgainstAnother) {
  const Words both = {"check",
                      "scenes",
                      "--behavior-only",
                      "--engine-cmd",
                      faulty("good", "none"),
                      "--engine-cmd",
                      faulty("bad", "frozen")};
  EXPECT_THAT(physbench(both, {"--against-engine", "good"}), Ends(1, "drop on bad against good"));
  EXPECT_THAT(physbench(both, {"--against-engine", "bad"}), Ends(0, "failed, now passes"));
  EXPECT_THAT(physbench(both, {"--against-engine", "god"}), Ends(2, "did you mean 'good'"));
}

TEST_F(GateCommands, GateAnEngineThatCannotBeCountedOnWallTimeAndSaySo) {
  const std::string python =
      shell_join({"python3", source_dir() / "examples/python-engine/engine.py"});
  const Outcome outcome =
      physbench({"check", "scenes", "--engine-cmd", "old=" + python, "--engine-cmd",
                 "new=" + python, "--against-engine", "old", "--time-threshold", "10000"});
  EXPECT_THAT(outcome,
              Ends(0, "cannot be counted, so it is gated on behavior and interleaved wall time"));
  EXPECT_THAT(outcome, Ends(0, "Compared behavior, and wall time in 1 row"));
}

TEST_F(GateCommands, HoldAByteBudget) {
  ASSERT_EQ(check({"--engine", "minimal", "--behavior-only", "--update"}).exit_code, 0);
  EXPECT_THAT(check({"--engine", "minimal", "--behavior-only", "--max-bytes", "1M"}),
              Ends(0, "within the budget"));
  EXPECT_THAT(check({"--engine", "minimal", "--behavior-only", "--max-bytes", "minimal=100"}),
              Ends(1, "over the budget of 100"));
}

TEST_F(GateCommands, RunUnderCTestAsTheExampleShows) {
  std::filesystem::copy(source_dir() / "examples/ctest", folder / "game",
                        std::filesystem::copy_options::recursive);
  const auto in_game = [&](Words words) {
    words.insert(words.begin(), "/usr/bin/env");
    return run_program(words, folder / "game");
  };
  const Words test = {"ctest", "--test-dir", "build", "--output-on-failure"};
  ASSERT_EQ(in_game({"cmake", "-B", "build", "-G", "Ninja", "-DPHYSBENCH=" + physbench_program()})
                .exit_code,
            0);
  EXPECT_THAT(in_game(test), Ends(8, "baseline.json"));
  EXPECT_THAT(in_game({"cmake", "--build", "build", "--target", "update_baseline"}),
              Ends(0, "1 row added"));
  EXPECT_THAT(in_game(test), Ends(0, "100% tests passed"));
}

TEST_F(GateCommands, CompareTwoResultFiles) {
  for (const std::string mode : {"none", "frozen"}) {
    ASSERT_EQ(physbench({"run", "scenes", "--no-timing", "--engine-cmd", faulty("mine", mode),
                         "--out", mode})
                  .exit_code,
              0);
  }
  EXPECT_THAT(physbench({"compare", "none/results.json", "none/results.json"}),
              Ends(0, "state hashes agree"));
  EXPECT_THAT(
      physbench({"compare", "none/results.json", "frozen/results.json", "--format", "junit"}),
      Ends(1, "<failure"));
  EXPECT_THAT(physbench({"compare", "none/results.json", "absent.json"}), Ends(2, "absent.json"));
}

// After one step of dt, one substep has fallen g·dt² and two have fallen ¾ of that: 681 µm apart.
TEST_F(GateCommands, FindWhereTwoSettingsPart) {
  const Words diverge = {"diverge", "scenes/drop.toml", "--engine", "box2d"};
  EXPECT_THAT(
      physbench(diverge, {"--engine", "fine=box2d", "--set", "fine.substeps=2"}),
      Ends(0, "They part at step 1 (16.7 ms), at body ball: it differs in position by 681 µm"));
  EXPECT_THAT(physbench(diverge, {"--engine", "fine=box2d", "--set", "fine.substeps=2",
                                  "--tolerance", "0.01"}),
              Ends(0, "They part at step 15"));
  EXPECT_THAT(physbench(diverge, {"--against", physbench_program()}),
              Ends(0, "identical for 60 steps"));
  EXPECT_THAT(physbench(diverge, {"--engine-cmd", faulty("mine", "crash")}), Ends(3, "mine: "));
  EXPECT_THAT(physbench(diverge), Ends(2, "two engines"));
}

}  // namespace
}  // namespace physbench
