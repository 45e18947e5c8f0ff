#include <gmock/gmock.h>

#include <cstdlib>

#include "scenarios/testing/support.hpp"

namespace physbench::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// Conformance runs on whatever is installed, so this is the test that fails if they are not.
TEST(WebEngines, AllFourDropABall) {
  const ScratchDir scratch;
  const std::string scene = scratch.write("drop.toml", R"(
format = 1
name = "drop"
[world]
steps = 90
bounds = [-2, 0, 2, 4]
[[body]]
position = [0, 2]
circle = 0.25
[[expect]]
metric = "mean_height"
value = 0.25
tolerance = 0.02
)");
  for (const char* engine : {"matter", "planck", "rapier", "box2d3-wasm"}) {
    const Outcome outcome =
        run_physbench({"run", scene, "--engine", engine, "--no-timing", "--out", scratch / "out"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(read_file(scratch / "out/results.json"), HasSubstr(R"("verdict": "pass")"))
        << engine;
    EXPECT_THAT(outcome.out, HasSubstr("Node"));
  }
}

/// An installation, a home folder, and an npm that downloads nothing.
class InstallEngines : public ::testing::Test {
 protected:
  InstallEngines() {
    EXPECT_EQ(
        run_program({"cmake", "--install", build_dir(), "--prefix", scratch_ / "prefix"}).exit_code,
        0);
  }

  void npm_does(const std::string& script) const {
    std::filesystem::permissions(scratch_.write("path/npm", "#!/bin/sh\n" + script + "\n"),
                                 std::filesystem::perms::owner_all);
  }

  Outcome physbench(std::vector<std::string> words, bool with_node = true) const {
    const std::string path =
        scratch_ / "path" + (with_node ? std::string(":") + std::getenv("PATH") : "");
    words.insert(words.begin(), {"env", "-i", "HOME=" + scratch_ / "a home", "PATH=" + path,
                                 scratch_ / "prefix/bin/physbench"});
    return run_program(words);
  }

  ScratchDir scratch_;
};

TEST_F(InstallEngines, WithoutNodeTheListSaysWhatIsMissing) {
  const Outcome list = physbench({"list", "engines"}, false);
  EXPECT_EQ(list.exit_code, 0);
  EXPECT_THAT(list.out, HasSubstr("needs Node"));
  EXPECT_EQ(physbench({"run", "--engine", "planck"}, false).exit_code, 3);
  EXPECT_THAT(physbench({"install-engines"}, false).err, HasSubstr("need Node"));
}

TEST_F(InstallEngines, ServesAnInstalledProgramAndSurvivesAFailedUpdate) {
  const std::vector<std::string> trace{"trace",  "free_fall", "--engine",
                                       "planck", "--every",   "100"};
  EXPECT_THAT(physbench(trace).err, HasSubstr("physbench install-engines"));

  const std::string packages = source_dir() / "adapters/engines/web/node_modules";
  npm_does("test \"$1\" = ci && test -f package-lock.json && ln -s '" + packages + "' .");
  const Outcome installed = physbench({"install-engines"});
  EXPECT_EQ(installed.exit_code, 0) << installed.err;
  EXPECT_THAT(installed.out, HasSubstr("a home/.local/share/physbench/engines-"));
  EXPECT_EQ(physbench(trace).exit_code, 0);

  npm_does("echo no network; exit 1");
  const Outcome failed = physbench({"install-engines"});
  EXPECT_EQ(failed.exit_code, 3);
  EXPECT_THAT(failed.err, HasSubstr("no network"));
  EXPECT_THAT(failed.out, Not(HasSubstr("Installed")));
  EXPECT_EQ(physbench(trace).exit_code, 0);
}

}  // namespace
}  // namespace physbench::testing
