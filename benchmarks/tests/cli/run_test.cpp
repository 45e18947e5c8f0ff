// `run`, `report` and `trace`, as a user meets them.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "reports/record/results_json.hpp"
#include "samples.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class RunCommand : public ::testing::Test {
 protected:
  Outcome run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"run", scene});
    return run_physbench(arguments, folder.path());
  }
  Results results() const { return read_results(folder / "physbench-out/results.json"); }

  ScratchDir folder;
  std::string scene = folder.write("drop.toml", drop("drop"));
};

TEST_F(RunCommand, TimesAndJudgesAUsersSceneAndWritesThreeFiles) {
  const Outcome outcome =
      run({"--engine", "box2d", "--engine", "chipmunk", "--benchmark_repetitions=7"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, Not(HasSubstr("\x1b")));
  EXPECT_THAT(outcome.out, Not(HasSubstr("Initializing cpSpace")));
  EXPECT_THAT(read_file(folder / "physbench-out/report.md"), HasSubstr("chipmunk"));
  EXPECT_THAT(read_file(folder / "physbench-out/report.html"), HasSubstr("chipmunk"));
  EXPECT_EQ(run_physbench({"report", folder / "physbench-out/results.json"}).out, outcome.out);

  const Results stored = results();
  EXPECT_TRUE(stored.complete);
  ASSERT_EQ(stored.rows.size(), 2U);
  for (const Row& row : stored.rows) {
    EXPECT_EQ(row.verdict, Verdict::Pass);
    EXPECT_EQ(row.repeatable, true);
    EXPECT_THAT(row.warnings, ::testing::IsEmpty());
    ASSERT_TRUE(row.timing);
    EXPECT_EQ(row.timing->samples.size(), 7U);
    EXPECT_GT(row.timing->step_seconds.low, 0);
    EXPECT_GE(row.timing->worst_seconds, row.timing->p99_seconds);
    EXPECT_GT(row.timing->peak_memory_bytes, 0U);
  }
  EXPECT_NEAR(stored.rows[0].timing->ratios.at(0).ratio.value *
                  stored.rows[1].timing->ratios.at(0).ratio.value,
              1, 1e-9);
}

TEST_F(RunCommand, ARowsCommandReproducesIt) {
  ASSERT_EQ(run({"--no-timing", "--engine", "a b=chipmunk", "--set", "a b.iterations=3",
                 "--profile", "default", "--seed", "5"})
                .exit_code,
            0);
  const Row first = results().rows.at(0);
  EXPECT_EQ(first.settings.at("iterations"), Value(3.0));
  const std::string path = "PATH=" + (build_dir() / "bin").string() + ":/usr/bin:/bin";
  ASSERT_EQ(run_program({"env", path, "sh", "-c", first.command + " --no-timing --out again"},
                        folder.path())
                .exit_code,
            0);
  const Results again = read_results(folder / "again/results.json");
  EXPECT_EQ(again.context.seed, 5U);
  EXPECT_EQ(again.rows.at(0).engine, "a b");
  EXPECT_EQ(again.rows.at(0).settings, first.settings);
  EXPECT_EQ(again.rows.at(0).state_hash, first.state_hash);
}

TEST_F(RunCommand, ABrokenEngineIsARowAndTheOthersFinish) {
  const std::pair<const char*, Status> faults[] = {{"crash", Status::Crashed},
                                                   {"hang", Status::Timeout},
                                                   {"nan", Status::Diverged},
                                                   {"memory", Status::OutOfMemory},
                                                   {"wrong-bodies", Status::ProtocolError}};
  for (const auto& [mode, status] : faults) {
    const Outcome outcome =
        run({"--engine", "minimal", "--engine-cmd", faulty("bad", mode), "--memory", "64M",
             "--timeout", status == Status::Timeout ? "2" : "60", "--benchmark_repetitions=2"});
    ASSERT_EQ(outcome.exit_code, 0) << mode << outcome.err;
    const Results stored = results();
    EXPECT_EQ(stored.rows.at(0).verdict, Verdict::Pass) << mode;
    EXPECT_EQ(stored.rows.at(1).status, status) << mode;
    EXPECT_EQ(stored.rows.at(1).verdict, Verdict::Fail) << mode;
    EXPECT_FALSE(stored.rows.at(1).reason.empty()) << mode;
    EXPECT_FALSE(stored.rows.at(1).timing) << mode;
  }
}

TEST_F(RunCommand, AnEngineThatCannotStartIsARowAndExit3) {
  const Outcome outcome =
      run({"--no-timing", "--engine", "minimal", "--engine-cmd", "bad=./absent"});
  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("absent"));
  EXPECT_EQ(results().rows.at(0).verdict, Verdict::Pass);
  EXPECT_EQ(results().rows.at(1).status, Status::Crashed);
}

TEST_F(RunCommand, AnUnrepeatableEngineIsMarkedEvenWithoutTiming) {
  ASSERT_EQ(run({"--no-timing", "--engine-cmd", faulty("bad", "unrepeatable")}).exit_code, 0);
  EXPECT_EQ(results().rows.at(0).repeatable, false);
}

TEST_F(RunCommand, AnImpossibleSelfReportedTimeIsFlagged) {
  ASSERT_EQ(
      run({"--engine-cmd", faulty("bad", "lying-clock"), "--benchmark_repetitions=2"}).exit_code,
      0);
  EXPECT_THAT(results().rows.at(0).warnings, ::testing::ElementsAre(HasSubstr("harness's clock")));
}

TEST_F(RunCommand, AWorkerThatMovesNothingFailsEveryCoreScene) {
  scene = "core";
  ASSERT_EQ(run({"--no-timing", "--engine-cmd", faulty("bad", "frozen")}).exit_code, 0);
  std::set<std::string> failed;
  for (const Row& row : results().rows) {
    EXPECT_NE(row.verdict, Verdict::Pass) << row.scenario;
    if (row.status == Status::Ok && row.verdict == Verdict::Fail) failed.insert(row.scenario);
  }
  EXPECT_EQ(failed.size(), 4U);
}

TEST_F(RunCommand, InstructionsAreThoseOfTheStepsAlone) {
  const auto count = [&](const std::string& window) {
    folder.write("drop.toml", drop("drop", window));
    const Outcome outcome = run({"--no-timing", "--instructions", "--engine", "minimal"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return static_cast<double>(results().rows.at(0).cost.value().instructions);
  };
  EXPECT_NEAR(count("[instructions]\nfrom = 10\nto = 40\n") / count(""), 0.5, 0.03);
}

TEST_F(RunCommand, GoogleBenchmarksOwnToolReadsTheNativeOutput) {
  ASSERT_EQ(run({"--engine", "minimal", "--engine", "box2d", "--benchmark_filter=box2d",
                 "--benchmark_out=native.json", "--benchmark_repetitions=3"})
                .exit_code,
            0);
  EXPECT_FALSE(results().rows.at(0).timing);
  EXPECT_TRUE(results().rows.at(1).timing);
  const Outcome compared = run_program({"/usr/bin/python3", "/usr/share/benchmark/compare.py",
                                        "--no-color", "benchmarks", "native.json", "native.json"},
                                       folder.path());
  EXPECT_EQ(compared.exit_code, 0) << compared.err;
  EXPECT_THAT(compared.out, ::testing::ContainsRegex("drop/box2d/manual_time_median +\\+0.0000"));
}

TEST_F(RunCommand, SeveralThreadsAreTimedByTheWallClockWithTheirCpuTimeBesideIt) {
  const Outcome outcome = run({"--engine-cmd", faulty("bad", "threaded"), "--engine", "minimal",
                               "--threads", "2", "--benchmark_repetitions=1"});
  EXPECT_THAT(outcome.err, HasSubstr("minimal cannot use 2 threads"));
  EXPECT_THAT(outcome.out, HasSubstr("1 thread, cannot use 2"));
  const Results ran = results();
  EXPECT_FALSE(ran.rows.at(0).timing.value().cpu_step_seconds);
  EXPECT_EQ(ran.context.engines.at(1).threads, 2);
  const Timing timing = ran.rows.at(1).timing.value();
  EXPECT_GE(timing.step_seconds.value, 2e-3);
  EXPECT_GE(timing.cpu_step_seconds.value(), 1e-3);
  EXPECT_THAT(ran.rows[1].command, HasSubstr("--set bad.threads=2"));
}

TEST_F(RunCommand, InterruptionKeepsTheFinishedScenes) {
  // The second scene takes hours; the signal comes once the first has been stored.
  const std::string endless =
      folder.write("endless.toml",
                   "format = 1\nname = 'endless'\n[world]\nsteps = 1000000\n"
                   "[[body]]\ncount = 3000\nposition = ['3 * i', 0]\ncircle = 1\n");
  const std::string script =
      R"("$@" & while kill -0 $! && [ ! -e physbench-out/results.json ]; do sleep 0.02; done
         kill -INT $!; wait $!)";
  const Outcome outcome =
      run_program({"sh", "-c", script, "sh", build_dir() / "bin/physbench", "run", scene, endless,
                   "--any-size", "--no-timing", "--engine", "minimal"},
                  folder.path());
  EXPECT_EQ(outcome.exit_code, 130) << outcome.err;
  EXPECT_FALSE(results().complete);
  ASSERT_EQ(results().rows.size(), 1U);
  EXPECT_EQ(results().rows[0].verdict, Verdict::Pass);
}

TEST_F(RunCommand, AFailedWriteLeavesEarlierFilesWhole) {
  ASSERT_EQ(run({"--no-timing", "--engine", "minimal"}).exit_code, 0);
  const std::string before = read_file(folder / "physbench-out/results.json");
  const Outcome full = run_program({"prlimit", "--fsize=1000", build_dir() / "bin/physbench", "run",
                                    scene, "--no-timing", "--engine", "box2d"},
                                   folder.path());
  EXPECT_EQ(full.exit_code, 3);
  EXPECT_THAT(full.err, HasSubstr("cannot write physbench-out/"));
  EXPECT_EQ(read_file(folder / "physbench-out/results.json"), before);

  const Outcome blocked = run({"--out", scene + "/below"});
  EXPECT_EQ(blocked.exit_code, 3);
  EXPECT_THAT(blocked.err, HasSubstr("drop.toml/below"));
}

TEST_F(RunCommand, BadUsageIsExit2WithTheCauseAndWritesNothing) {
  const std::string typo = folder.write("typo.toml",
                                        "format = 1\nname = 't'\n[[body]]\ncircle = 1\n"
                                        "[[expect]]\nmetric = 'escapd'\nmax = 0\n");
  const std::string chosen =
      folder.write("chosen.json", R"({"format": 1, "engine": "tuna", "settings": {}})");
  const std::pair<std::vector<std::string>, const char*> mistakes[] = {
      {{"--engine", "chipmonk"}, "did you mean 'chipmunk'"},
      {{"--engine", "box2d", "--engine", "box2d"}, "two engines have the label"},
      {{"--set", "chipmunk.iteration=3"}, "did you mean 'iterations'"},
      {{"--set", "chipmonk.iterations=3"}, "did you mean 'chipmunk'"},
      {{"--set", "iterations=3"}, "LABEL.KEY=VALUE"},
      {{"--param", "count=3"}, "unknown parameter 'count'"},
      {{"--profile", "fast"}, "matched, default"},
      {{"--seed", "-1"}, "--seed"},
      {{"--timeout", "0"}, "--timeout"},
      {{"--memory", "lots"}, "not a size"},
      {{"--shard", "3/2"}, "K/N"},
      {{"--no-timeing"}, "did you mean '--no-timing'"},
      {{"--benchmark_colour=true"}, "no such flag"},
      {{"--benchmark_time_unit=days"}, "bad value"},
      {{"--benchmark_filter=("}, "regular expression"},
      {{"--settings", "absent.json"}, "absent.json"},
      {{"--settings", chosen}, "chosen.json: engine: unknown engine 'tuna'"},
      {{"faling_circles"}, "did you mean 'falling_circles'"},
      {{typo}, "did you mean 'escaped'"}};
  for (const auto& [arguments, cause] : mistakes) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.exit_code, 2) << arguments[0];
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "physbench-out"));
}

TEST_F(RunCommand, TraceStartsAtStepZeroAndKeepsNamesAsText) {
  scene = folder.write(
      "named.toml",
      "format = 1\nname = 'n'\n[world]\ngravity = [0, 0]\ndt = 0.25\nsteps = 4\n"
      "bounds = [-9, -9, 9, 9]\n[[body]]\nname = '=a,b'\ncircle = 1\nvelocity = [2, 0]\n");
  const Outcome outcome = run_physbench({"trace", scene, "--engine", "chipmunk", "--every", "2"});
  EXPECT_EQ(
      outcome.out,
      "step,time,body,x,y,angle,vx,vy,angular_velocity,awake\n"
      "0,0,\"'=a,b\",0,0,0,2,0,0,1\n2,0.5,\"'=a,b\",1,0,0,2,0,0,1\n4,1,\"'=a,b\",2,0,0,2,0,0,1\n");
  EXPECT_EQ(run_physbench({"trace", scene}).exit_code, 2);
}

TEST(Help, EveryCommandHasExamplesAndFits80Columns) {
  const Outcome top = run_physbench({"--help"});
  std::istringstream lines(top.out.substr(top.out.find("Subcommands:")));
  std::vector<std::string> texts{top.out};
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    if (!line.starts_with("  ") || line[2] == ' ') continue;
    texts.push_back(run_physbench({line.substr(2, line.find(' ', 2) - 2), "--help"}).out);
  }
  EXPECT_GE(texts.size(), 6U);
  for (const char* subject : {"engines", "scenarios", "metrics", "settings"}) {
    texts.push_back("Examples:\n  physbench\n" + run_physbench({"list", subject}).out);
  }
  for (const std::string& text : texts) {
    EXPECT_THAT(text, HasSubstr("Examples:\n  physbench"));
    std::istringstream rows(text);
    for (std::string row; std::getline(rows, row);) {
      EXPECT_LE(std::count_if(row.begin(), row.end(), [](char c) { return (c & 0xC0) != 0x80; }),
                80)
          << row;
    }
  }
  EXPECT_THAT(run_physbench({"--version"}).out, StartsWith("physbench 1."));
  EXPECT_THAT(run_physbench({"rum"}).err, HasSubstr("did you mean 'run'"));
  EXPECT_EQ(run_physbench({}).exit_code, 2);
}

}  // namespace
}  // namespace physbench
