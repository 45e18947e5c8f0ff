// The examples, used as docs/add-an-engine.md tells an author to.
#include <gmock/gmock.h>

#include "scenarios/support/text.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kBouncingRow = R"(
format = 1
name = "row"
[world]
steps = 120
bounds = [0, 0, 12, 5]
[[body]]
count = 20
position = ["0.5 + 0.55 * i", "1 + 0.1 * i"]
velocity = [1, 0]
circle = 0.25
friction = 0
[[expect]]
metric = "mean_height"
value = 0.25
tolerance = 0.1
)";

std::string output_of_success(const std::vector<std::string>& command) {
  const Outcome outcome = run_program(command);
  EXPECT_EQ(outcome.exit_code, 0) << shell_join(command) << '\n' << outcome.out << outcome.err;
  return outcome.out;
}

TEST(OwnEngine, ThePythonExampleConformsAndIsTimed) {
  const ScratchDir scratch;
  const std::string engine =
      "py=" + shell_join({"python3", source_dir() / "examples/python-engine/engine.py"});
  EXPECT_EQ(run_physbench({"conform", "--engine-cmd", engine}).exit_code, 0);

  const Outcome run = run_physbench({"run", scratch.write("row.toml", kBouncingRow), "--engine-cmd",
                                     engine, "--out", scratch / "out"});
  EXPECT_EQ(run.exit_code, 0) << run.err;
  const std::string results = read_file(scratch / "out/results.json");
  EXPECT_THAT(results, HasSubstr(R"("verdict": "pass")"));
  EXPECT_THAT(results, HasSubstr("step_seconds"));
  EXPECT_THAT(read_file(scratch / "out/report.html"), HasSubstr("Python 3"));
}

TEST(OwnEngine, TheCppExampleBuildsAgainstAnInstallationAndASlowdownInItIsCaught) {
  const ScratchDir scratch;
  const std::string physbench = scratch / "prefix/bin/physbench";
  output_of_success({"cmake", "--install", build_dir(), "--prefix", scratch / "prefix"});
  std::filesystem::copy(source_dir() / "examples/cpp-engine", scratch / "engine");
  output_of_success({"cmake", "-S", scratch / "engine", "-B", scratch / "build",
                     "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_PREFIX_PATH=" + scratch / "prefix"});
  output_of_success({"cmake", "--build", scratch / "build"});

  const std::string engine = "mine=" + shell_join({scratch / "build/my_engine"});
  output_of_success({physbench, "conform", "--engine-cmd", engine});
  const std::vector<std::string> check{physbench,
                                       "check",
                                       scratch.write("row.toml", kBouncingRow),
                                       "--engine-cmd",
                                       engine,
                                       "--baseline",
                                       scratch / "baseline.json"};
  std::vector<std::string> update = check;
  update.emplace_back("--update");
  output_of_success(update);
  output_of_success(check);

  // About 5% more instructions, and no change in behavior.
  std::string source = read_file(scratch / "engine/main.cpp");
  const std::string step = "void step(double dt) override {";
  source.insert(source.find(step) + step.size(), "for (volatile int i = 0; i < 300;) i = i + 1;");
  scratch.write("engine/main.cpp", source);
  output_of_success({"cmake", "--build", scratch / "build"});
  const Outcome slower = run_program(check);
  EXPECT_EQ(slower.exit_code, 1) << slower.out << slower.err;
  EXPECT_THAT(slower.out, HasSubstr("instructions"));
}

}  // namespace
}  // namespace physbench::testing
