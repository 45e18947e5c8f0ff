// Actions on joints, shapes and filters, and the queries that a scene asks.
#include <numbers>

#include "scenarios/support/selectors.hpp"
#include "stage.hpp"

namespace physbench {
namespace {

/// Bodies 0 to 3 and joints 0 to 2, and then `tables` from line 12.
std::string with_car(const std::string& tables) {
  return R"(body = [
  { name = "car", position = [0, 1], friction = 0.1, shape = [{ box = [4, 1] }, { name = "nose", circle = 1, sensor = true }] },
  { name = "tire", count = 2, circle = 1, position = ["2 * i - 1", 0] },
  { name = "road", type = "static", box = [9, 1], position = [0, -2] },
]
joint = [
  { kind = "revolute", name = "axle", count = 2, a = "car", b = "tire_{i}", break_force = 9, motor = { max_force = 7 } },
  { kind = "gear", name = "shaft", joint_a = "axle_0", joint_b = "axle_1" },
]


)" + tables;
}

std::string acting(const std::string& actions) { return with_car("action = [" + actions + "]"); }

std::vector<bool> living_joints(const Stage& stage) {
  std::vector<bool> alive;
  for (const LabeledJoint& joint : stage.moment().joints) alive.push_back(joint.alive);
  return alive;
}

TEST(JointActions, SetMotorKeepsWhatItLeavesOut) {
  Stage stage(
      acting("{ kind = 'set_motor', joint = 'axle', speed = '3 + index', step = 0 },"
             "{ kind = 'set_motor', joint = 'axle_1', max_force = 0, step = 0 }"));
  EXPECT_EQ(summary(stage.commands()), "motor 1, motor 2, motor 2");
  stage.step();
  EXPECT_EQ(stage.moment().joints[0].joint.motor, (JointMotor{3, 7}));
  EXPECT_EQ(stage.moment().joints[1].joint.motor, (JointMotor{4, 0}));
}

TEST(JointActions, AGearEndsWithItsJointAndAnEndedJointTakesNoCommand) {
  Stage stage(
      acting("{ kind = 'remove_joint', joint = 'axle_0', from = 0 },"
             "{ kind = 'set_motor', joint = 'axle', speed = 1, from = 0 }"));
  EXPECT_EQ(summary(stage.commands()), "remove_joint 1, motor 2");
  EXPECT_EQ(summary(stage.step()), "motor 2");
  EXPECT_EQ(living_joints(stage), (std::vector{false, true, false}));
  EXPECT_EQ(summary(stage.step({}, {1})), "");
  EXPECT_EQ(stage.moment().broken_joints, std::vector<JointId>{1});
  stage.step({}, {1});
  EXPECT_TRUE(stage.moment().broken_joints.empty());
}

TEST(JointActions, AJointThatCannotBreakIsNotExcused) {
  Stage stage(acting(""));
  stage.step({}, {2});
  EXPECT_EQ(living_joints(stage), (std::vector{true, true, true}));
}

TEST(JointActions, AddJointTiesBodiesWhereTheyAreNow) {
  Stage stage(
      acting("{ kind = 'add_joint', between = ['tire', 'road'], "
             "joint = { kind = 'weld', name = 'glue', a = 'road', b = 'tire' } }"));
  stage.state(1).position = {5, -1};
  const std::vector<Command> commands = stage.step({touch(1, 3), touch(2, 3)});
  ASSERT_EQ(summary(commands), "add_joint 1, add_joint 2");
  EXPECT_EQ(commands[1].joint, 4U);
  EXPECT_EQ(commands[0].added_joints.at(0).anchor_a, (Vec2{5, 1}));
  stage.step();
  EXPECT_EQ(stage.moment().joints.at(4).name, "glue#4");
}

TEST(JointActions, AddJointSeesTheBodiesOfTheSameStepAndComesBeforeRemovals) {
  Stage stage(acting(R"(
    { kind = 'remove', body = 'tire_0', step = 0 },
    { kind = 'add', count = 2, step = 0, body = { name = 'link', circle = 1, position = ['i', 5] } },
    { kind = 'add_joint', step = 0, joint = { kind = 'distance', a = 'link', b = 'link' } },
    { kind = 'add_joint', step = 0, joint = { kind = 'weld', a = 'link', b = 'tire_0' } },)"));
  ASSERT_EQ(summary(stage.commands()), "add 4, add 5, add_joint 4, remove 1");
  EXPECT_EQ(stage.commands()[2].added_joints.at(0).length, 1);
  World world = parse_scene(acting("")).world;
  stage.rules().declare(world);
  EXPECT_EQ(world.joint_arrivals.size(), 2U);
}

TEST(JointActions, BadOnesAreRefusedWithTheirLine) {
  expect_refused(acting("{ kind = 'set_motor', joint = 'axel', speed = 1, step = 0 }"),
                 ":12: joint: unknown joint 'axel'; did you mean 'axle'");
  expect_refused(acting("{ kind = 'remove_joint', step = 0 }"), ":12: joint: is missing");
  expect_refused(acting("{ kind = 'set_motor', joint = 'shaft', speed = 1, step = 0 }"),
                 ":12: joint: 'shaft' has no motor");
  expect_refused(acting("{ kind = 'set_target', joint = 'axle', target = [0, 0], step = 0 }"),
                 ":12: joint: 'axle' is no target joint");
  expect_refused(
      acting("{ kind = 'add_joint', step = 9, joint = { kind = 'weld', a = 'car', b = 'x' } }"),
      ":12: b: unknown body 'x'");
  expect_refused(acting("{ kind = 'set_shapes', body = 'car', step = 9, shape = { circle = 0 } }"),
                 ":12: circle: the radius must be positive");
  expect_refused(acting("{ kind = 'remove', body = 'car', between = ['car.noze', 'road'] }"),
                 "did you mean 'car.nose'");
}

TEST(ShapeActions, NewShapesKeepTheSurfaceAndTheMass) {
  Stage stage(acting(R"(
    { kind = 'set_filter', body = 'car', mask = 6, step = 0 },
    { kind = 'set_shapes', body = 'car', step = 0, shape = { name = 'low', box = [4, 0.5] } },)"));
  const double mass = stage.moment().bodies[0].body.mass;
  stage.step();
  const auto& [body, label] = stage.moment().bodies[0];
  ASSERT_EQ(body.shapes.size(), 1U);
  EXPECT_EQ(body.shapes[0].friction, 0.1);
  EXPECT_EQ(body.shapes[0].filter, (Filter{1, 6, 0}));
  EXPECT_EQ(body.mass, mass);
  EXPECT_EQ(label.shape_names, std::vector<std::string>{"low"});
}

TEST(ShapeContacts, ANamedShapeBeginsToTouchThoughItsBodyAlreadyDoes) {
  Stage stage(acting("{ kind = 'remove', body = 'car', between = ['road', 'car.nose'] }"));
  World world;
  stage.rules().declare(world);
  EXPECT_TRUE(world.contact_shapes);
  Moment moment = stage.moment();
  moment.step = 1;
  moment.contacts = {touch(0, 3, ContactPhase::Persist)};
  moment.shape_contacts = moment.contacts;
  EXPECT_EQ(summary(stage.rules().act(moment).commands), "");
  moment.shape_contacts.push_back({.a = 0, .b = 3, .sensor = true, .shape_a = "nose"});
  EXPECT_EQ(summary(stage.rules().act(moment).commands), "remove 0");
  const std::vector<ContactEvent> whole = contacts_between(moment, {"road"}, {"car"});
  ASSERT_EQ(whole.size(), 1U);
  EXPECT_EQ(whole[0].phase, ContactPhase::Persist);
  EXPECT_EQ(whole[0].a, 3U);
}

TEST(Queries, FollowTheirBodyAndTheClock) {
  Stage stage(with_car(R"(query = [
    { body = "tire", ray = { from = [0, 0], to = [0, -2] }, every = 2 },
    { body = "tire_0", ray = { from = [0, 0], to = [0, -2] }, upright = true, circle = 1, step = 2 },
    { point = ["step", 0] }])"));
  stage.step();
  EXPECT_EQ(stage.rules().questions(stage.moment()).size(), 1U);
  stage.state(1).angle = std::numbers::pi / 2;
  stage.step();
  const std::vector<Answer> asked = stage.rules().questions(stage.moment());
  ASSERT_EQ(asked.size(), 4U);
  EXPECT_NEAR(length(asked[0].query.to - Vec2{1, 0}), 0, 1e-12);
  EXPECT_EQ(asked[1].query.ignore, 2U);
  EXPECT_EQ(asked[2].query.kind, QueryKind::ShapeCast);
  EXPECT_EQ(asked[2].query.to, (Vec2{-1, -2}));
  EXPECT_EQ(asked[3].query.from, (Vec2{2, 0}));
}

TEST(Queries, BadOnesAreRefusedWithTheirLine) {
  const auto asking = [](const std::string& keys) {
    return with_car("query = [{ " + keys + " }]");
  };
  expect_refused(asking("ray = { from = [1, 1], to = [1, 1] }"), ":12: ray: has no length");
  expect_refused(asking("point = [0, 0], step = 0"), ":12: step: a query comes after a step");
  expect_refused(asking("point = [0, 0], circle = 1"), ":12: circle: needs a ray");
  expect_refused(asking("point = [0, 0], body = 'cart'"), ":12: body: unknown body 'cart'");
  expect_refused(asking("region = [1, 0, 0, 1]"), ":12: region: must be");
  expect_refused(asking("point = [0, 0], count = 100001"), "the limit of 100000");
  expect_refused(asking("point = [0, 0], body = 'tire', count = 50001"),
                 "over the limit of 100000 queries in one step");
  expect_refused(asking("point = [0, 0], count = 11") + "\n[world]\nsteps = 10000000",
                 "over the limit of 100000000 queries in one run");
}

}  // namespace
}  // namespace physbench
