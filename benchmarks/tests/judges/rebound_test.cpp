#include <gmock/gmock.h>

#include "made_up.hpp"

namespace physbench::testing {
namespace {

TEST(FirstRebound, IsOfTheFirstHardHitAlone) {
  const std::string scene = "[world]\nsteps = 60\n[[body]]\ncircle = 0.25\nvelocity = [0, -5]\n";
  // It arrives at 5 m/s, has these speeds at steps 10 and 11, and is hit again at step 30.
  const auto hit = [](double first, double then) {
    return [=](Moment& m) {
      m.frame[0].velocity.y = m.step < 10 ? -5 : m.step == 10 ? first : m.step < 30 ? then : -9;
    };
  };
  EXPECT_NEAR(judge(scene, hit(3.5, 3.3))["first_rebound"], 0.7, 1e-12);
  EXPECT_NEAR(judge(scene, hit(-1, 3.5))["first_rebound"], 0.7, 1e-12);
  EXPECT_EQ(judge(scene, hit(0, 0))["first_rebound"], 0);
  EXPECT_FALSE(judge(scene, hit(-5, -5)).has("first_rebound"));
}

TEST(FirstRebound, PassesOverAPushButNotOverRoundingInAController) {
  const std::string scene =
      "[world]\nsteps = 20\n[[body]]\ncircle = 0.25\nmass = 1\nvelocity = [6, 0]\n";
  const auto stopped_under = [](double force) {
    return [=](Moment& m) {
      m.frame[0].velocity.x = m.step < 10 ? 6 : 0;
      m.commands = {{.kind = CommandKind::Force, .linear = {force, 0}}};
    };
  };
  EXPECT_TRUE(judge(scene, stopped_under(-6e-5)).has("first_rebound"));
  EXPECT_FALSE(judge(scene, stopped_under(-360)).has("first_rebound"));
}

}  // namespace
}  // namespace physbench::testing
