// `physbench shrink`, on failures whose smallest case is known. `minimal` has no continuous
// collision, so a fast ball passes through its walls.
#include <gmock/gmock.h>

#include "scenarios/format/loader.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;

constexpr const char* kShotInACrowd = R"(
[world]
steps = 90
[[body]]
name = "floor"
type = "static"
position = [0, -0.5]
box = [200, 1]
[[body]]
name = "wall"
type = "static"
position = [-20.3, 5.07]
box = [0.113, 10]
[[body]]
name = "crowd"
count = 30
position = ["1.5 * i", 0.5]
circle = 0.5
[[body]]
name = "shot"
position = [-31.237, 5.123]
velocity = [91.37, 0.4321]
circle = 0.1234
friction = 0.4321
[[action]]
kind = "impulse"
body = "crowd"
step = 5
impulse = [0, 1]
)";

class ShrinkCommand : public ::testing::Test {
 protected:
  Outcome shrink(const std::string& scene, std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"shrink", folder.write("big.toml", scene), "--out", "small.toml"});
    return run_physbench(more, folder.path());
  }
  Scene small() const { return parse_scene(read_file(folder / "small.toml")); }
  std::string run_small(const std::string& engine) const {
    return run_physbench({"run", "small.toml", "--no-timing", "--engine", engine}, folder.path())
        .err;
  }

  ScratchDir folder;
};

TEST_F(ShrinkCommand, LeavesTheShotAndTheWallWithRoundNumbers) {
  const Outcome outcome = shrink(kShotInACrowd, {"--engine", "minimal", "--passes-on", "tuned"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  const Scene scene = small();
  ASSERT_EQ(scene.labels.size(), 2);
  EXPECT_EQ(scene.labels[0].name, "wall");
  EXPECT_EQ(scene.labels[1].name, "shot");
  EXPECT_TRUE(scene.actions.empty());
  EXPECT_LE(scene.steps, 12);
  EXPECT_EQ(scene.world.bodies[1].velocity, (Vec2{91, 0}));
  EXPECT_EQ(scene.world.bodies[1].shapes[0].friction, Shape().friction);
  EXPECT_THAT(run_small("minimal"), HasSubstr("physbench shrink small.toml --engine minimal"));
  EXPECT_THAT(run_small("tuned"), ::testing::Not(HasSubstr("physbench shrink")));
}

// Taking the wall away would leave the shot just as far beyond it.
TEST_F(ShrinkCommand, KeepsTheWallThatTheExpectationIsAbout) {
  const std::string scene = std::string(kShotInACrowd) +
                            "[[expect]]\nbody = 'shot'\nquantity = 'x'\nstep = 12\nmax = -20\n";
  ASSERT_EQ(shrink(scene, {"--engine", "minimal"}).exit_code, 0);
  ASSERT_EQ(small().labels.size(), 2);
  EXPECT_EQ(small().labels[0].name, "wall");
}

TEST_F(ShrinkCommand, KeepsTheFloorWhenNoEnginePasses) {
  const std::string scene =
      std::string(kShotInACrowd) + "[[expect]]\nbody = 'crowd_3'\nquantity = 'y'\nmin = 3\n";
  const Outcome outcome = shrink(scene, {"--engine", "tuned"});
  EXPECT_THAT(outcome.err, HasSubstr("no other engine passes"));
  ASSERT_EQ(small().labels.size(), 2);
  EXPECT_EQ(small().labels[0].name, "floor");
}

TEST_F(ShrinkCommand, ShrinksACrashOfAnyProgram) {
  const Outcome outcome =
      shrink(kShotInACrowd, {"--engine-cmd", "mine=" + tool_path("faulty_worker") + " crash"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("mine fails: crashed"));
  EXPECT_EQ(small().steps, 3);
  EXPECT_TRUE(small().labels.empty());
}

TEST_F(ShrinkCommand, WritesTheBestSoFarWhenTheBudgetEnds) {
  const Outcome outcome = shrink(kShotInACrowd, {"--engine", "minimal", "--budget", "0"});
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("out of --budget"));
  EXPECT_THAT(run_small("minimal"), HasSubstr("physbench shrink"));
}

TEST_F(ShrinkCommand, RefusesWhatItCannotDo) {
  const auto refusal = [&](const std::vector<std::string>& arguments) {
    const Outcome outcome = shrink(kShotInACrowd, arguments);
    EXPECT_EQ(outcome.exit_code, 2);
    return outcome.err;
  };
  EXPECT_THAT(refusal({"--engine", "tuned"}), HasSubstr("does not fail"));
  EXPECT_THAT(refusal({}), HasSubstr("exactly one engine"));
  EXPECT_THAT(refusal({"--engine", "minimal", "--check", "jump"}),
              HasSubstr("takes passed_through"));
  EXPECT_THAT(refusal({"--engine", "minimal", "--engine", "same=minimal", "--passes-on", "same"}),
              HasSubstr("same does not pass"));
  folder.write("small.toml", "mine");
  EXPECT_THAT(refusal({"--engine", "minimal"}), HasSubstr("--force"));
  EXPECT_EQ(read_file(folder / "small.toml"), "mine");
  EXPECT_EQ(shrink(kShotInACrowd, {"--engine", "minimal", "--force"}).exit_code, 0);
}

}  // namespace
}  // namespace physbench
