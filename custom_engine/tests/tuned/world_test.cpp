// Events, filters, sleep, handles and bad input.
#include <limits>
#include <stdexcept>

#include "fixtures.hpp"

namespace physbench::tuned {
namespace {

TEST(Events, HitBeginsOnceWithItsImpulseAndEnds) {
  World world(kSpace);
  world.add_body({.type = BodyType::Static, .position = {2, 1}, .shapes = {{box(1, 4)}}, .tag = 7});
  const BodyId ball = add(world, smooth({Circle{0.5}}, 0.5), {0.03, 0}, {5, 0});
  std::vector<ContactEvent> events;
  for (int step = 0; step < 60; ++step) {
    world.step(kDt);
    events.insert(events.end(), world.contacts().begin(), world.contacts().end());
  }
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0].phase, ContactPhase::Begin);
  EXPECT_EQ(events[0].tag_a, 7);
  EXPECT_EQ(events[0].b, ball);
  EXPECT_NEAR(events[0].impulse, world.mass(ball).mass * 7.5, 1e-4);
  EXPECT_NEAR(events[0].approach_speed, 5, 1e-5);
  EXPECT_NEAR(events[0].normal.x, -1, 1e-6);
  EXPECT_NEAR(events[0].point.x, 1.5, 0.05);
  EXPECT_NEAR(events[0].point.y, 0, 1e-5);
  EXPECT_EQ(events[1].phase, ContactPhase::End);
}

TEST(Events, RemovalEndsAContact) {
  World world(kEarth);
  add_floor(world);
  const BodyId crate = add(world, {box(1, 1)}, {0, 0.5});
  run(world, 10);
  EXPECT_EQ(count_events(world, ContactPhase::Persist), 1);
  world.remove_body(crate);
  world.step(kDt);
  ASSERT_EQ(count_events(world, ContactPhase::End), 1);
  EXPECT_EQ(world.contacts()[0].b, crate);
  world.step(kDt);
  EXPECT_TRUE(world.contacts().empty());
}

TEST(Events, SensorSeesEvenAFastBodyAndDoesNotSlowIt) {
  for (const double pace : {3.0, 60.0, 1000.0}) {
    World world(kSpace);
    add_static(world, {.geometry = box(0.1, 4), .sensor = true}, {2.5, 0});
    const BodyId ball = add(world, {Circle{0.1}}, {}, {pace, 0});
    int begins = 0;
    int ends = 0;
    for (int step = 0; step < 60; ++step) {
      world.step(kDt);
      begins += count_events(world, ContactPhase::Begin);
      ends += count_events(world, ContactPhase::End);
    }
    EXPECT_EQ(begins, 1) << pace;
    EXPECT_EQ(ends, 1) << pace;
    EXPECT_EQ(speed(world, ball), pace);
  }
}

TEST(Filters, GroupsOverruleMasks) {
  const auto collides = [](Filter a, Filter b) {
    World world(kSpace);
    const BodyId target = add(world, {.geometry = Circle{0.5}, .filter = a}, {});
    add(world, {.geometry = Circle{0.5}, .filter = b}, {-2, 0}, {100, 0});
    run(world, 5);
    return speed(world, target) > 0;
  };
  EXPECT_TRUE(collides({1, 2}, {2, 1}));
  EXPECT_FALSE(collides({1, 2}, {2, 2}));
  EXPECT_FALSE(collides({1, 1, -3}, {1, 1, -3}));
  EXPECT_TRUE(collides({1, 1, -3}, {1, 1, -4}));
  EXPECT_TRUE(collides({1, 0, 3}, {1, 0, 3}));
}

/// A sleeping stack of three boxes, and one more box far from it.
struct Sleep : testing::Test {
  void SetUp() override {
    for (int i = 0; i < 3; ++i) stack.push_back(add(world, {box(1, 1)}, {0, 0.5 + i}));
    run(world, 25);
    ASSERT_TRUE(world.state(stack[2]).awake);
    run(world, 35);
    ASSERT_FALSE(world.state(stack[2]).awake);
  }
  World world{kSleepy};
  BodyId floor = add_floor(world);
  BodyId bystander = add(world, {box(1, 1)}, {20, 0.5});
  std::vector<BodyId> stack;
};

TEST_F(Sleep, RemovingTheBottomWakesOnlyItsIsland) {
  world.remove_body(stack[0]);
  run(world, 15);
  EXPECT_NEAR(world.state(stack[2]).velocity.y, -2.5, 0.05);
  EXPECT_FALSE(world.state(bystander).awake);
}

TEST_F(Sleep, AHitWakesTheWholeIslandInTheSameStep) {
  add(world, {Circle{0.2}}, {0, 3.3}, {0, -20});
  world.step(kDt);
  EXPECT_TRUE(world.state(stack[0]).awake);
  EXPECT_EQ(world.contacts().size(), 4);
}

TEST_F(Sleep, MovingTheFloorOrFreeingItWakesWhatRestsOnIt) {
  world.set_pose(floor, {0, -2}, 0);
  run(world, 120);
  EXPECT_NEAR(world.state(bystander).position.y, -0.5, 0.005);
  ASSERT_FALSE(world.state(bystander).awake);
  world.set_type(floor, BodyType::Dynamic);
  run(world, 30);
  EXPECT_NEAR(world.state(bystander).velocity.y, -5, 0.05);
}

TEST_F(Sleep, JointToAMovingBodyWakesASleeper) {
  const BodyId crane = world.add_body({.type = BodyType::Kinematic, .position = {20, 5.5}});
  world.add_joint({.kind = JointKind::Distance, .a = crane, .b = bystander, .length = 5});
  run(world, 60);
  ASSERT_FALSE(world.state(bystander).awake);
  world.set_velocity(crane, {0, 1}, 0);
  run(world, 60);
  EXPECT_NEAR(world.state(bystander).position.y, 1.5, 0.01);
}

TEST(Errors, StaleHandlesAreRefusedEvenAfterTheirSlotIsReused) {
  World world;
  const BodyId anchor = world.add_body({});
  const BodyId gone = world.add_body({});
  const JointId joint = world.add_joint({.a = anchor, .b = gone});
  world.remove_body(gone);
  const BodyId heir = world.add_body({});
  ASSERT_EQ(heir.index, gone.index);
  for (const BodyId id : {gone, BodyId{}, BodyId{99, 1}, BodyId{0, 1}}) {
    EXPECT_FALSE(world.contains(id));
    EXPECT_THROW(world.state(id), std::invalid_argument);
    EXPECT_THROW(world.remove_body(id), std::invalid_argument);
    EXPECT_THROW(world.apply_impulse(id, {}), std::invalid_argument);
    EXPECT_THROW(world.add_joint({.a = anchor, .b = id}), std::invalid_argument);
  }
  EXPECT_TRUE(world.contains(heir));
  EXPECT_THROW(world.remove_joint(joint), std::invalid_argument);
  EXPECT_THROW(world.restore(Snapshot{}), std::invalid_argument);
}

TEST(Errors, InvalidShapesAreRefused) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const ShapeDef shapes[] = {
      {Circle{0}},
      {Circle{nan}},
      {Circle{1, {nan, 0}}},
      {Circle{1}, -1},
      {Polygon{{{0, 0}, {1, 0}}}},
      {Polygon{{{0, 0}, {0, 1}, {1, 0}}}},                      // Clockwise.
      {Polygon{{{0, 0}, {1, 0}, {2, 0}}}},                      // No area.
      {Polygon{{{0, 0}, {1, 0}, {1, 0}, {0, 1}}}},              // A repeated vertex.
      {Polygon{{{0, 0}, {2, 0}, {0.5, 0.5}, {0, 2}}}},          // Concave.
      {Polygon{{{0, 3}, {-2, -2}, {3, 1}, {-3, 1}, {2, -2}}}},  // A star.
      {Polygon{std::vector<Vec2>(9)}},
      {Chain{{{0, 0}}}},
      {Chain{{{0, 0}, {1, 0}}, true}},
  };
  World world;
  for (const ShapeDef& shape : shapes) {
    EXPECT_THROW(add_static(world, shape), std::invalid_argument) << &shape - shapes;
  }
  const ShapeDef chain{Chain{{{0, 0}, {1, 0}}}};
  EXPECT_THROW(add(world, chain, {}), std::invalid_argument);
  EXPECT_THROW(world.set_type(add_static(world, chain), BodyType::Dynamic), std::invalid_argument);
}

TEST(Errors, InvalidNumbersAreRefusedAndChangeNothing) {
  const double infinity = std::numeric_limits<double>::infinity();
  EXPECT_THROW(World({.substeps = 0}), std::invalid_argument);
  EXPECT_THROW(World({.slop = 0}), std::invalid_argument);
  World world;
  const BodyId body = world.add_body({.velocity = {1, 2}});
  const BodyId other = world.add_body({});
  const BodyState before = world.state(body);
  EXPECT_THROW(world.add_body({.mass = Mass{0, 1}}), std::invalid_argument);
  EXPECT_THROW(world.set_velocity(body, {infinity, 0}, 0), std::invalid_argument);
  EXPECT_THROW(world.set_pose(body, {}, infinity), std::invalid_argument);
  EXPECT_THROW(world.add_joint({.a = body, .b = body}), std::invalid_argument);
  EXPECT_THROW(world.add_joint({.a = body, .b = other, .limit = Limit{1, 0}}),
               std::invalid_argument);
  EXPECT_THROW(world.step(-1), std::invalid_argument);
  world.step(0);
  EXPECT_EQ(world.state(body), before);
}

}  // namespace
}  // namespace physbench::tuned
