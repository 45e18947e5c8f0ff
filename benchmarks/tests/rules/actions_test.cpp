#include "stage.hpp"

namespace physbench {
namespace {

/// Bodies 0 to 3, on lines 1 to 5, and then the actions from line 7.
std::string with_actions(const std::string& actions) {
  return R"(body = [
  { name = "ball", circle = 1, mass = 2, velocity = [3, 4], angular_velocity = 5 },
  { name = "brick", count = 2, box = [1, 1], position = ["2 + 4 * i", 0] },
  { name = "floor", type = "static", box = [9, 1], position = [0, -2] },
]
action = [
)" + actions +
         "]\n";
}

std::vector<int> firing_steps(const std::string& trigger) {
  Stage stage(with_actions("{ kind = 'torque', body = 'ball', torque = 1, " + trigger + " }"));
  std::vector<int> steps;
  for (; stage.moment().step < 10; stage.step()) {
    if (!stage.commands().empty()) steps.push_back(stage.moment().step);
  }
  return steps;
}

TEST(Actions, FireAtTheirStepsAndNoOthers) {
  EXPECT_EQ(firing_steps("step = 0"), std::vector{0});
  EXPECT_EQ(firing_steps("step = 7"), std::vector{7});
  EXPECT_EQ(firing_steps("from = 2, until = 5"), (std::vector{2, 3, 4}));
  EXPECT_EQ(firing_steps("from = 1, every = 4"), (std::vector{1, 5, 9}));
  EXPECT_EQ(firing_steps("from = 3, once = true"), std::vector{3});
}

TEST(Actions, LetStepsTravelInBulkBetweenTurns) {
  Stage stage(with_actions("{ kind = 'remove', body = 'ball', step = 50 }"));
  EXPECT_EQ(stage.rules().next_turn(0), 50);
  EXPECT_EQ(stage.rules().next_turn(50), 600);
}

TEST(Actions, ActOnlyOnTheBodyThatTouched) {
  Stage stage(with_actions("{ kind = 'remove', body = 'brick', between = ['brick', 'ball'] }"));
  EXPECT_EQ(summary(stage.step({touch(1, 3), touch(0, 1, ContactPhase::Persist)})), "");
  EXPECT_EQ(summary(stage.step({touch(0, 2)})), "remove 2");
  EXPECT_EQ(stage["contact_actions"], 1);
}

TEST(Actions, IgnoreASlowContactWhenAsked) {
  Stage stage(with_actions(
      "{ kind = 'remove', body = 'ball', between = ['ball', 'floor'], min_speed = 2 }"));
  EXPECT_EQ(summary(stage.step({hit(0, 3, 1, 1.9)})), "");
  EXPECT_EQ(summary(stage.step({hit(0, 3, 1, 2.1)})), "remove 0");
}

TEST(Actions, ChainRemovalsAndRemoveEachBodyOnce) {
  Stage stage(with_actions(R"(
    { kind = 'force', body = 'ball', force = [1, 0], from = 0 },
    { kind = 'remove', body = 'ball', between = ['ball', 'brick'] },
    { kind = 'impulse', body = 'ball', impulse = [1, 0], from = 1 },
    { kind = 'remove', body = ['brick', 'ball'], between = ['ball', 'brick_0'], on = 'end' },)"));
  EXPECT_EQ(summary(stage.step({touch(0, 1), touch(0, 2)})), "remove 0");
  EXPECT_EQ(summary(stage.step({touch(0, 1, ContactPhase::End)})), "remove 1, remove 2");
  EXPECT_EQ(summary(stage.step()), "");
}

TEST(Actions, ComeInBodyOrderAndSeeEarlierOnes) {
  Stage stage(with_actions(R"(
    { kind = 'add', step = 0, body = { circle = 1 } },
    { kind = 'force', body = ['floor', 'brick_1'], force = [0, 1], step = 0 },
    { kind = 'set_type', body = 'floor', type = 'dynamic', step = 0 },
    { kind = 'impulse', body = ['floor', 'ball'], impulse = [2, 0], step = 0 },
    { kind = 'set_velocity', body = 'ball', angular_velocity = 0, step = 0 },)"));
  ASSERT_EQ(summary(stage.commands()), "impulse 0, velocity 0, force 2, type 3, impulse 3, add 4");
  EXPECT_EQ(stage.commands()[1].linear, (Vec2{4, 4}));
}

TEST(Actions, WorkOutFormulasOfTimeAndState) {
  Stage stage(
      with_actions("{ kind = 'force', body = 'ball', step = 30, force = ['t * mass', '-vy'], "
                   "torque = 'step' }"));
  stage.wait(30);
  EXPECT_EQ(stage.commands().at(0), (Command{CommandKind::Force, 0, {1, -4}, 30}));
}

TEST(Actions, HonorPixelsAndAFlippedAxis) {
  const Stage stage(with_actions("{ kind = 'impulse', body = 'ball', step = 0, impulse = [0, '2 * "
                                 "vy'], point = [1, 0] }") +
                    "[units]\npixels_per_meter = 4\ny_down = true\n");
  // 8 kg·px/s downward, 1 px to the right of the center: clockwise.
  EXPECT_EQ(stage.commands().at(0), (Command{CommandKind::Impulse, 0, {0, -2}, -0.5}));
}

TEST(Actions, ExplosionsFadeToNothingAtTheirRadius) {
  const Stage stage(
      with_actions("{ kind = 'explosion', step = 0, center = [1, 0], radius = 4, impulse = 8 }"));
  ASSERT_EQ(summary(stage.commands()), "impulse 0, impulse 1");
  EXPECT_EQ(stage.commands()[0].linear, (Vec2{-6, 0}));
  EXPECT_EQ(stage.commands()[1].linear, (Vec2{6, 0}));
}

TEST(Actions, DragTowardTheTargetWithinTheirLimits) {
  const auto velocity = [](const std::string& keys) {
    return Stage(with_actions("{ kind = 'drag', body = 'brick_0', step = 0, target = [2, 3], " +
                              keys + " }"))
        .commands()
        .at(0)
        .linear;
  };
  EXPECT_EQ(velocity("lag = 0.5"), (Vec2{0, 6}));
  EXPECT_NEAR(velocity("lag = 0").y, 180, 1e-9);
  EXPECT_NEAR(velocity("max_speed = 2").y, 2, 1e-9);
  EXPECT_NEAR(velocity("max_force = 30").y, 0.5, 1e-9);
}

TEST(Actions, AddBodiesThatOtherActionsCanSelect) {
  Stage stage(with_actions(R"(
    { kind = 'set_pose', body = 'spark', angle = 1, step = 2 },
    { kind = 'add', until = 2, body = { name = 'spark', circle = 1, position = ['fired', 9] } },)"));
  stage.wait(2);
  EXPECT_EQ(summary(stage.commands()), "pose 4, pose 5");
  EXPECT_EQ(stage.commands().at(1).linear, (Vec2{1, 9}));
  EXPECT_EQ(stage.moment().bodies[5].label.name, "spark#5");
  World world;
  stage.rules().declare(world);
  EXPECT_EQ(world.commands, (std::vector{CommandKind::Add, CommandKind::SetPose}));
  EXPECT_EQ(world.arrivals.size(), 1);
  EXPECT_FALSE(world.contacts);
}

TEST(Actions, ACopyGoesOnByItself) {
  Stage stage(with_actions("{ kind = 'remove', body = 'ball', from = 1, once = true }"));
  const RuleSet before = stage.rules();
  stage.step();
  EXPECT_EQ(before.next_turn(1), 2);
  EXPECT_EQ(stage.rules().next_turn(1), 600);
}

TEST(Actions, RefuseBadTablesWithTheirLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"kind = 'remove', body = 'bal', step = 1", "unknown body 'bal'; did you mean 'ball'?"},
      {"kind = 'remove', body = 'ball', between = ['ball', 'lava']", "unknown body 'lava'"},
      {"kind = 'remove', body = 'ball', between = ['ball', 'ball']", "cannot touch itself"},
      {"kind = 'remove', body = 'ball', on = 'end'", "two names or tags"},
      {"kind = 'remove', body = 'ball'", "say when"},
      {"kind = 'remove', step = 1", "body: is missing"},
      {"kind = 'remove', body = 'ball', from = 4, until = 4", "greater than from"},
      {"kind = 'remove', body = 'ball', step = 1, force = [1, 0]", "force"},
      {"kind = 'force', body = 'ball', step = 1", "force: is missing"},
      {"kind = 'force', body = 'ball', step = 9, force = [1, 2, 3]", "pair"},
      {"kind = 'force', body = 'ball', step = 9, force = ['tt', 0]", "tt"},
      {"kind = 'torque', body = 'ball', step = 0, torque = '1 / t'", "finite"},
      {"kind = 'explosion', step = 1, radius = 1, impulse = 1", "center: is missing"},
      {"kind = 'shove', body = 'ball', step = 1", "shove"}};
  for (const auto& [keys, message] : cases) {
    expect_refused(with_actions(std::string("{ ") + keys + " }"), message);
    expect_refused(with_actions(std::string("{ ") + keys + " }"), ":7:");
  }
}

}  // namespace
}  // namespace physbench
