// Exported programs are compiled and run, and must end where `physbench trace` does.
#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>
#include <map>
#include <numbers>
#include <sstream>

#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

const std::map<std::string, Words> kNativeFlags = {
#include "engine_flags.inc"
};

// The numbers of each line that starts with `prefix`, by the name that follows it.
std::map<std::string, std::vector<double>> states_in(const std::string& csv,
                                                     const std::string& prefix, int numbers) {
  std::map<std::string, std::vector<double>> states;
  std::istringstream lines(csv.substr(csv.find("angular_velocity")));
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line);) {
    if (!line.starts_with(prefix)) continue;
    std::vector<double> state;
    for (int i = 0; i < numbers; ++i) {
      state.insert(state.begin(), std::stod(line.substr(line.rfind(',') + 1)));
      line.resize(line.rfind(','));
    }
    states[prefix.empty() ? line : line.substr(line.find(',', prefix.size()) + 1)] = state;
  }
  return states;
}

class Exported {
 public:
  Exported(std::string engine, Words arguments)
      : engine_(std::move(engine)), arguments_(std::move(arguments)) {
    arguments_.insert(arguments_.end(), {"--engine", engine_});
  }

  std::string output() const {
    const auto flags = kNativeFlags.find(engine_);
    const std::string file =
        folder_ / (flags == kNativeFlags.end() ? "program.mjs" : "program.cpp");
    call("export", {"--out", file});
    const std::string source = read_file(file);
    EXPECT_TRUE(source.starts_with("// Build and run: "));
    EXPECT_TRUE(engine_ == "tuned" || source.find("physbench") == std::string::npos);
    Words command = {"node", file};
    if (flags == kNativeFlags.end()) {
      std::filesystem::create_symlink(source_dir() / "adapters/engines/web/node_modules",
                                      folder_ / "node_modules");
    } else {
      Words compile = {COMPILER, "-std=c++20", "-ffp-contract=off", "-pthread", file};
      compile.insert(compile.end(), flags->second.begin(), flags->second.end());
      const Outcome compiled = run_program(compile, folder_.path());
      EXPECT_EQ(compiled.exit_code, 0) << compiled.err;
      command = {folder_ / "a.out"};
    }
    const Outcome outcome = run_program(command, folder_.path());
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return outcome.out;
  }

  void expect_as_traced(const std::string& printed, int steps, Words more = {}) const {
    more.insert(more.end(), {"--every", std::to_string(steps)});
    const auto traced = states_in(call("trace", more), std::to_string(steps) + ",", 7);
    const auto states = states_in(printed, "", 6);
    ASSERT_EQ(states.size(), traced.size());
    for (const auto& [name, state] : states) {
      const std::vector<double>& right = traced.at(name);
      // Matter.js has no kinematic bodies, so only the adapter knows their velocity.
      for (std::size_t i = 0; i < (engine_ == "matter" && name == "lift" ? 3 : 6); ++i) {
        if (i == 2) {
          EXPECT_NEAR(std::remainder(state[i] - right[i], 2 * std::numbers::pi), 0, 1e-12) << name;
        } else {
          EXPECT_EQ(state[i], right[i]) << name << ", number " << i;
        }
      }
    }
  }

 private:
  std::string call(const std::string& command, Words more) const {
    more.insert(more.begin(), arguments_.begin(), arguments_.end());
    more.insert(more.begin(), command);
    const Outcome outcome = run_physbench(more);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return outcome.out;
  }

  std::string engine_;
  Words arguments_;
  ScratchDir folder_;
};

Words exportable_engines() {
  Words engines = {"matter", "planck", "rapier", "box2d3-wasm"};
  for (const auto& entry : kNativeFlags) engines.push_back(entry.first);
  return engines;
}

class EveryEngine : public ::testing::TestWithParam<std::string> {};

TEST_P(EveryEngine, EndsAsItsTraceDoes) {
  const std::string& engine = GetParam();
  Words arguments = {source_dir() / "benchmarks/tests/fixtures/everything.toml"};
  if (engine == "matter") arguments.insert(arguments.end(), {"--param", "joints=false"});
  if (engine == "matter" || engine == "rapier")
    arguments.insert(arguments.end(), {"--param", "conveyor=false"});
  if (engine != "box2d" && engine != "planck" && engine != "tuned")
    arguments.insert(arguments.end(), {"--param", "pulley=false"});
  const Exported program(engine, arguments);
  program.expect_as_traced(program.output(), 90);
}

INSTANTIATE_TEST_SUITE_P(Export, EveryEngine, ::testing::ValuesIn(exportable_engines()),
                         [](const auto& test) {
                           std::string name = test.param;
                           std::erase(name, '-');
                           return name;
                         });

// Only the start that is mirrored and shuffled misses, and the program must be of that one.
TEST(Export, ShowsTheWrongFigureOfTheStartThatFails) {
  const ScratchDir folder;
  const Exported program("chipmunk", {folder.write("drift.toml", R"(
world = { steps = 60, gravity = [0, 0] }
ensemble = { size = 2, jitter = 0, mirror = true, shuffle = true }
body = [{ name = "ball", count = 5, position = [0, "3 * i"], velocity = ["i + member", 0], circle = 1 }]
expect = [{ body = "ball_2", quantity = "x", min = 1.5, max = 2.5, ensemble = "worst" }])")});
  const std::string printed = program.output();
  EXPECT_THAT(printed, HasSubstr("x of ball_2 after step 60: 3 m; should be from 1.5 to 2.5 m\n"));
  program.expect_as_traced(printed, 60, {"--member", "1"});
}

// Box2D 2.4 lets nothing turn by more than a quarter turn in a step: 30π rad/s.
TEST(Export, ShowsABrokenLawBesideAnEngineThatKeepsIt) {
  const ScratchDir folder;
  const std::string scene = folder.write(
      "spin.toml",
      "world.steps = 5\nbody = [{ name = 'top', circle = 1, angular_velocity = 300 }]");
  EXPECT_THAT(
      Exported("box2d", {scene, "--passes-on", "chipmunk"}).output(),
      HasSubstr("spin of top after step 1: 94.2478 rad/s; chipmunk, which passes, has 300 rad/s"));
}

TEST(Export, RefusesAnUnknownApiAndAFileThatExists) {
  const ScratchDir folder;
  const Outcome unknown = run_physbench({"export", "free_fall", "--engine-cmd", "mine=./engine"});
  EXPECT_EQ(unknown.exit_code, 2);
  EXPECT_THAT(unknown.err, HasSubstr("knows no API for 'mine'"));
  const std::string file = folder.write("bug.cpp", "mine");
  EXPECT_EQ(run_physbench({"export", "free_fall", "--engine", "tuned", "--out", file}).exit_code,
            2);
  EXPECT_EQ(read_file(file), "mine");
}

}  // namespace
}  // namespace physbench
