// The laws and measures, on gears, pulleys, breaking joints and one-way shapes.
#include <gmock/gmock.h>

#include "made_up.hpp"

namespace physbench::testing {
namespace {

const std::string kGears = R"(
  world = { steps = 60, gravity = [0, 0] }
  body = [
    { name = "frame", type = "static" },
    { name = "gear", count = 2, circle = 0.4, position = ["i", 0], angular_velocity = "i == 0 ? 4 : -2" },
  ]
  joint = [
    { name = "axle", kind = "revolute", count = 2, a = "frame", b = "gear_{i}" },
    { name = "mesh", kind = "gear", joint_a = "axle_0", joint_b = "axle_1", ratio = 2 },
  ]
  measure = [{ kind = "joints" }]
)";

TEST(Gears, SlipIsTheLeastTurnThatWouldUndoIt) {
  const auto turning = [](double second) {
    return judge(kGears, [=](Moment& m) {
      m.frame[1].angle = 4 * m.time;
      m.frame[2].angle = second * m.time;
    });
  };
  EXPECT_NEAR(turning(-2)["joint_bend"], 0, 1e-12);
  const Findings slipping = turning(-1.25);
  EXPECT_NEAR(slipping["joint_bend"], 0.75, 1e-9);
  EXPECT_NEAR(slipping["joint_twist"], 0.75, 1e-9);
  EXPECT_EQ(slipping.measurements.at("joint_bend").joint, 2U);
}

TEST(Pulleys, MayGoSlackAndMayNotStretch) {
  const auto gap = [](double rise) {
    return judge(R"(
      world = { steps = 1 }
      body = [{ name = "w", count = 2, circle = 0.4, position = ["i", 0] }]
      joint = [{ kind = "pulley", a = "w_0", b = "w_1", ground_a = [0, 5], ground_b = [1, 5], ratio = 2 }]
      measure = [{ kind = "joints" }])",
                 [=](Moment& m) { m.frame[1].position.y = rise; })["joint_gap"];
  };
  EXPECT_EQ(gap(1), 0);
  EXPECT_NEAR(gap(-0.25), 0.5, 1e-12);
}

TEST(BrokenJoints, StillPullInTheirLastStepAndNotAfterIt) {
  // A weld stops a shot in the step in which it breaks; or the shot stops a step later, by itself.
  const auto stopping_at = [](int stop) {
    return judge(R"(
      world = { steps = 9, gravity = [0, 0] }
      body = [{ name = "post", type = "static" }, { name = "shot", circle = 1, velocity = [3, 0] }]
      joint = [{ kind = "weld", a = "post", b = "shot", break_force = 1 }]
      measure = [{ kind = "breaks" }])",
                 [=](Moment& m) {
                   m.joints[0].alive = false;
                   m.broken_joints.assign(m.step == 1 ? 1 : 0, 0);
                   m.frame[1].velocity.x = m.step < stop ? 3 : 0;
                   m.frame[1].position += m.dt * m.frame[1].velocity;
                 });
  };
  EXPECT_EQ(stopping_at(1)["free_momentum_error"], 0);
  EXPECT_GT(stopping_at(2)["free_momentum_error"], 0.9);
  EXPECT_EQ(stopping_at(1)["broken_joints"], 1);
  EXPECT_NEAR(stopping_at(1)["break_time"], 1.0 / 60, 1e-12);
}

/// A box 1 m tall is thrown up from below a platform, whose top is at 2 m, and nothing stops it.
double passes_in_a_throw(double speed) {
  return judge(R"(
    world = { steps = 120, gravity = [0, -10] }
    body = [
      { box = [1, 1], position = [0, 0.5], velocity = [0, )" +
                   std::to_string(speed) + R"(] },
      { type = "static", box = [4, 0.2], position = [0, 1.9], one_way = true },
    ])",
               [=](Moment& m) {
                 m.frame[0].position.y = 0.5 + speed * m.time - 5 * m.time * m.time;
                 m.frame[0].velocity.y = speed - 10 * m.time;
               })["passed_through"];
}

TEST(OneWayShapes, AreSolidOnlyToWhatHasClearedThem) {
  EXPECT_EQ(passes_in_a_throw(6.2), 0);  // Its feet reach 1.92 m.
  EXPECT_EQ(passes_in_a_throw(7), 1);
}

}  // namespace
}  // namespace physbench::testing
