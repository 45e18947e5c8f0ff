#include <functional>

#include "stage.hpp"

namespace physbench {
namespace {

const std::string kFloor = "box = [200, 2], position = [0, -1]";
/// Falls by 1 in 2 to the right. The hero starts on it.
const std::string kSlope = "chain = [[-50.5, 25], [49.5, -25]]";
const std::string kWall = "box = [1, 200], position = [1, 0]";

/// The hero, body 0, is a 1 m square with its feet at the origin, and walks 0.1 m a step.
std::string course(const std::string& terrain, const std::string& input,
                   const std::string& keys = "") {
  return "body = [{ name = 'hero', box = [1, 1], mass = 2, position = [0, 0.5] }, { type = "
         "'static', " +
         terrain + " }]\n[[rule]]\nkind = 'platformer'\nbody = 'hero'\nspeed = 6\ninput = [" +
         input + "]\n" + keys;
}

/// Moves the hero by what `stride` gives for each step.
void move(Stage& stage, int steps, const std::function<Vec2(int)>& stride) {
  for (int step = 0; step < steps; ++step) {
    stage.state(0).position += stride(step);
    stage.step();
  }
}

TEST(Platformer, KeysSetTheVelocityAndLeaveTheFallAlone) {
  Stage stage(course(kFloor,
                     "{ press = 'left', from = 1, until = 3 }, { press = 'jump', from = 2 }",
                     "jump_speed = 9"));
  EXPECT_EQ(summary(stage.commands()), "");
  stage.state(0).velocity = {0, -2};
  EXPECT_EQ(stage.step().at(0).linear, (Vec2{-6, -2}));
  EXPECT_EQ(stage.step().at(0).linear, (Vec2{-6, 9}));
  EXPECT_EQ(summary(stage.step()), "");
}

TEST(Platformer, KeysPushWhenGivenAnAcceleration) {
  Stage stage(course(kFloor, "{ press = 'right', until = 2 }", "acceleration = 40"));
  EXPECT_NEAR(stage.commands().at(0).linear.x, 80, 1e-9);
  stage.state(0).velocity = {5.9, 0};
  EXPECT_NEAR(stage.step().at(0).linear.x, 12, 1e-9);
  EXPECT_EQ(summary(stage.step()), "");
}

TEST(Platformer, BrakesWhenAskedUntilItStands) {
  Stage stage(course(kFloor, "", "acceleration = 40\nbraking = 10"));
  EXPECT_EQ(summary(stage.step()), "");
  stage.state(0).velocity = {3, 0};
  EXPECT_NEAR(stage.step().at(0).linear.x, -20, 1e-9);
}

TEST(Platformer, CountsStepsToFullSpeedAndToAStop) {
  const std::string toml = course(kFloor, "{ press = 'right', until = 20 }");
  Stage crisp(toml);
  move(crisp, 40, [](int step) { return Vec2{step < 20 ? 0.1 : 0, 0}; });
  EXPECT_EQ(crisp["steps_to_speed"], 1);
  EXPECT_EQ(crisp["steps_to_stop"], 1);
  Stage floaty(toml);
  move(floaty, 40, [](int step) {
    return Vec2{std::clamp(std::min(0.02 * (step + 1), 0.01 * (29 - step)), 0.0, 0.1), 0};
  });
  EXPECT_EQ(floaty["steps_to_speed"], 5);
  EXPECT_EQ(floaty["steps_to_stop"], 10);
  Stage frozen(course(kFloor, "{ press = 'right' }"));
  frozen.wait(40);
  EXPECT_FALSE(frozen.measured("steps_to_speed"));
}

TEST(Platformer, AStopIsASnagOnlyWithNothingAhead) {
  const auto snags = [](const std::string& terrain) {
    Stage stage(course(terrain, "{ press = 'right' }"));
    move(stage, 30, [](int step) { return Vec2{step < 10 ? 0.1 : 0, 0}; });
    return stage["snags"];
  };
  EXPECT_EQ(snags(kFloor), 1);
  EXPECT_EQ(snags("chain = [[-5, 0], [1.5, 0], [1.5, 5]]"), 0);
}

TEST(Platformer, ClingingToAWallIsASnag) {
  Stage falling(course(kWall, "{ press = 'right' }"));
  move(falling, 30, [](int step) { return Vec2{0, -9.8 * (step + 1) / 3600}; });
  EXPECT_EQ(falling["snags"], 0);
  Stage clinging(course(kWall, "{ press = 'right' }"));
  clinging.wait(30);
  EXPECT_EQ(clinging["snags"], 1);
}

TEST(Platformer, MeasuresTheRiseAfterALanding) {
  for (const double sunk : {0.0, 0.08}) {
    Stage stage(course(kFloor, ""));
    const double heights[] = {1.5, 1, 0.5 - sunk, 0.5 - sunk / 2, 0.5, 0.5};
    move(stage, 6, [&](int step) { return Vec2{0, heights[step] - stage.state(0).position.y}; });
    EXPECT_NEAR(stage["landing_jitter"], sunk, 1e-9);
  }
}

TEST(Platformer, MeasuresSpeedAlongASlopeAndHopsOffIt) {
  const Vec2 downhill = Vec2{2, -1} * (0.1 / std::sqrt(5));
  Stage steady(course(kSlope, "{ press = 'right', until = 20 }, { press = 'left', from = 20 }"));
  move(steady, 40, [&](int step) { return step < 20 ? downhill : -0.5 * downhill; });
  EXPECT_NEAR(steady["downhill_speed"], 6, 1e-9);
  EXPECT_NEAR(steady["uphill_speed"], 3, 1e-9);
  EXPECT_EQ(steady["hops"], 0);
  Stage hopping(course(kSlope, "{ press = 'right' }"));
  move(hopping, 30, [](int step) { return Vec2{0.1, step % 10 == 9 ? -0.5 : 0}; });
  EXPECT_EQ(hopping["hops"], 3);
  EXPECT_NEAR(hopping["hop_height"], 0.45, 1e-9);
}

TEST(Platformer, MeasuresDriftFromTheNearestCell) {
  Stage stage(course(kFloor, "", "crates = 'hero'\ncell = 2"));
  move(stage, 1, [](int) { return Vec2{4, -2}; });
  EXPECT_EQ(stage["grid_drift"], 0);
  move(stage, 1, [](int) { return Vec2{-0.3, 0.4}; });
  EXPECT_NEAR(stage["grid_drift"], 0.5, 1e-9);
}

TEST(Platformer, RefusesKeysThatCannotWork) {
  expect_refused(course(kFloor, "{ press = 'up' }"), "without gravity");
  expect_refused(course(kFloor, "{ press = 'jump' }"), "jump_speed");
  expect_refused(course(kFloor, "", "crates = 'boxes'\ncell = 1"), "unknown body 'boxes'");
}

}  // namespace
}  // namespace physbench
