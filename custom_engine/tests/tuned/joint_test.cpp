// Joints against their formulas.
#include <stdexcept>

#include "fixtures.hpp"

namespace physbench::tuned {
namespace {

/// A body of 2 kg and 1 kg·m² at (1, 0), and the joint's other end at the origin.
struct Joints : testing::Test {
  JointId join(JointDef def) {
    def.a = world.add_body({.type = BodyType::Static});
    def.b = body;
    return world.add_joint(def);
  }
  World world{kEarth};
  BodyId body = world.add_body({.position = {1, 0}, .mass = Mass{2, 1}});
};

TEST_F(Joints, PendulumKeepsItsLengthAndEnergy) {
  join({.kind = JointKind::Distance, .length = 1});
  for (int step = 0; step < 1200; ++step) {
    world.step(kDt);
    const Vec2 at = world.state(body).position;
    ASSERT_NEAR(std::hypot(at.x, at.y), 1, 0.002);
    ASSERT_NEAR(0.5 * std::pow(speed(world, body), 2) + 10 * at.y, 0, 0.3);
  }
}

// A heavy box on a light foot, all without restitution.
BodyId add_stilt(World& world, double ratio, double speed) {
  const BodyId foot = world.add_body(
      {.position = {0, 1}, .velocity = {0, -speed}, .shapes = {{Circle{0.2}}}, .mass = Mass{1, 1}});
  const BodyId load =
      world.add_body({.position = {0, 2}, .velocity = {0, -speed}, .mass = Mass{ratio, ratio}});
  world.add_joint({.kind = JointKind::Weld, .a = foot, .b = load, .anchor_a = {0, 1}});
  return load;
}

TEST(Trees, ReboundLittleFromAHardLandingOnALightLimb) {
  for (const double ratio : {3, 10, 30}) {
    World world(kSpace);
    add_floor(world);
    const BodyId load = add_stilt(world, ratio, 25);
    run(world, 60);
    EXPECT_LT(world.state(load).velocity.y, 0.3 * 25) << ratio;
    EXPECT_GT(world.state(load).position.y, 1.19) << ratio;
  }
}

TEST(Trees, StandUnderAForceThatWouldCountAsABlow) {
  World world({.gravity = {0, -500}, .sleep = false});
  add_floor(world);
  const BodyId load = add_stilt(world, 10, 0);
  run(world, 120);
  EXPECT_NEAR(world.state(load).position.y, 1.2, 0.03);
  EXPECT_LT(speed(world, load), 0.05);
}

TEST_F(Joints, RopeIsSlackUntilItsLimit) {
  join({.kind = JointKind::Distance, .limit = Limit{0, 3}});
  run(world, 30);
  EXPECT_NEAR(world.state(body).velocity.y, -5, 1e-3);
  run(world, 30);
  EXPECT_NEAR(std::hypot(world.state(body).position.x, world.state(body).position.y), 3, 0.005);
}

TEST_F(Joints, SpringSwingsAtItsFrequencyWithoutLoss) {
  world.set_pose(body, {0, -1}, 0);
  join({.kind = JointKind::Spring, .length = 1, .stiffness = 8 * kPi * kPi});
  run(world, 630);
  EXPECT_NEAR(world.state(body).position.y, -1 - 2 * 20 / (8 * kPi * kPi), 0.002);
}

TEST_F(Joints, SpringTooStiffForTheStepStillSettles) {
  world.set_pose(body, {0, -1.1}, 0);
  join({.kind = JointKind::Spring, .length = 1, .stiffness = 1e8});
  run(world, 10);
  EXPECT_NEAR(world.state(body).position.y, -1, 1e-3);
}

TEST_F(Joints, RevoluteLimitHoldsAndMotorLiftsOnlyWhatItCan) {
  const JointId hinge = join({.anchor_b = {-1, 0}, .limit = Limit{-0.5, 1}, .motor = Motor{1, 15}});
  run(world, 120);
  EXPECT_NEAR(world.state(body).angle, -0.5, 0.005);
  world.set_motor(hinge, Motor{1, 200});
  run(world, 60);
  EXPECT_NEAR(world.state(body).angle, 0.5, 0.02);
  run(world, 60);
  EXPECT_NEAR(world.state(body).angle, 1, 0.02);
}

TEST_F(Joints, PrismaticSlidesAlongItsAxisToItsLimit) {
  join({.kind = JointKind::Prismatic, .anchor_a = {1, 0}, .axis = {4, 3}, .limit = Limit{-5, 0}});
  run(world, 30);
  EXPECT_NEAR(speed(world, body), 3, 0.01);
  run(world, 90);
  EXPECT_NEAR(world.state(body).position.x, -3, 0.005);
  EXPECT_NEAR(world.state(body).position.y, -3, 0.005);
  EXPECT_NEAR(world.state(body).angle, 0, 0.002);
}

TEST_F(Joints, WeldHoldsUntilItIsRemoved) {
  const JointId weld = join({.kind = JointKind::Weld, .anchor_b = {-1, 0}});
  run(world, 60);
  EXPECT_NEAR(world.state(body).position.y, 0, 0.002);
  world.remove_joint(weld);
  run(world, 60);
  EXPECT_NEAR(world.state(body).velocity.y, -10, 0.01);
}

TEST_F(Joints, JointedBodiesCollideOnlyIfAsked) {
  for (const bool collide : {false, true}) {
    World space(kSpace);
    const BodyId wall = add_static(space, {box(1, 1)});
    const BodyId ball = add(space, {Circle{0.5}}, {1.01, 0}, {-2, 0});
    space.step(1e-6);
    space.add_joint({.kind = JointKind::Spring, .a = wall, .b = ball, .collide = collide});
    run(space, 60);
    EXPECT_NEAR(space.state(ball).position.x, collide ? 1 : -0.99, 0.005);
  }
}

TEST_F(Joints, WheelSagsByItsWeightOverItsStiffnessAndIsDriven) {
  join({.kind = JointKind::Wheel,
        .anchor_a = {1, 0},
        .axis = {0, 1},
        .stiffness = 200,
        .damping = 40,
        .motor = Motor{9, 2}});
  run(world, 120);
  EXPECT_NEAR(world.state(body).position.y, -0.1, 1e-3);
  EXPECT_NEAR(world.state(body).angular_velocity, 4, 1e-3);
}

TEST_F(Joints, SprungWeldBendsByTorqueOverStiffness) {
  join({.kind = JointKind::Weld, .anchor_b = {-1, 0}, .angular_spring = AngularSpring{400, 60}});
  run(world, 180);
  EXPECT_NEAR(world.state(body).angle, -0.05, 1e-3);
}

TEST_F(Joints, GearKeepsItsRatioAndEndsWithEitherJoint) {
  const JointId driver = join({.anchor_a = {1, 0}, .motor = Motor{6, 1000}});
  body = world.add_body({.position = {3, 0}, .mass = Mass{2, 5}});
  const JointId driven = join({.anchor_a = {3, 0}});
  const JointId gear =
      world.add_joint({.kind = JointKind::Gear, .joint_a = driver, .joint_b = driven, .ratio = 3});
  run(world, 60);
  EXPECT_NEAR(world.state(body).angular_velocity, -2, 1e-3);
  EXPECT_THROW(world.add_joint({.kind = JointKind::Gear, .joint_a = driver, .joint_b = gear}),
               std::invalid_argument);
  world.remove_joint(driver);
  EXPECT_FALSE(world.contains(gear));
}

TEST_F(Joints, PulleyMakesAnAtwoodMachineAndNeverPushes) {
  const BodyId heavy = world.add_body({.position = {3, 0}, .mass = Mass{3, 1}});
  const JointId rope = world.add_joint({.kind = JointKind::Pulley,
                                        .a = body,
                                        .b = heavy,
                                        .length = 20,
                                        .ground_a = {1, 10},
                                        .ground_b = {3, 10}});
  run(world, 60);
  EXPECT_NEAR(world.state(body).velocity.y, 2, 0.01);
  EXPECT_NEAR(world.force(rope).y, 24, 0.1);
  world.set_velocity(heavy, {0, 5}, 0);
  run(world, 6);
  EXPECT_NEAR(world.state(body).velocity.y, 1, 0.02);
}

TEST_F(Joints, TargetDragsWithNoMoreThanItsForce) {
  const JointId hand = join({.kind = JointKind::Target,
                             .stiffness = 2000,
                             .damping = 200,
                             .target = {1, 0},
                             .max_force = 30});
  run(world, 60);
  EXPECT_NEAR(world.state(body).position.y, -0.01, 1e-4);
  world.set_target(hand, {1, 100});
  run(world, 60);
  EXPECT_NEAR(world.state(body).velocity.y, 5, 0.01);
}

TEST_F(Joints, BreaksOnlyAboveItsForce) {
  const JointId hook = join({.anchor_a = {1, 0}, .break_force = 25});
  run(world, 30);
  EXPECT_NEAR(world.force(hook).y, 20, 0.01);
  world.apply_force(body, {0, -6});
  world.step(kDt);
  ASSERT_EQ(world.broken_joints().size(), 1);
  EXPECT_EQ(world.broken_joints()[0], hook);
  EXPECT_FALSE(world.contains(hook));
}

/// Twenty links of 0.1 kg and 0.5 m, which start level at the origin.
struct Chains : testing::Test {
  void hinge(BodyId a, BodyId b, double x) {
    world.add_joint({.a = a,
                     .b = b,
                     .anchor_a = {x - world.state(a).position.x, 0},
                     .anchor_b = {x - world.state(b).position.x, 0}});
  }
  void SetUp() override {
    for (int i = 0; i < 20; ++i) {
      links.push_back(world.add_body({.position = {0.25 + 0.5 * i, 0}, .mass = Mass{0.1, 0.002}}));
      hinge(i == 0 ? ground : links[i - 1], links[i], 0.5 * i);
    }
  }
  /// The farthest that a weight on the end gets from the origin in 10 s.
  double swing(double mass) {
    const BodyId weight = world.add_body({.position = {10, 0}, .mass = Mass{mass, mass}});
    hinge(links.back(), weight, 10);
    double farthest = 0;
    for (int step = 0; step < 600; ++step) {
      world.step(kDt);
      const Vec2 at = world.state(weight).position;
      farthest = std::max(std::hypot(at.x, at.y), farthest);
      EXPECT_LT(0.5 * std::pow(speed(world, weight), 2) + 10 * at.y, 10) << step;
      if (HasFailure()) break;
    }
    return farthest;
  }
  World world{kEarth};
  BodyId ground = world.add_body({.type = BodyType::Static});
  std::vector<BodyId> links;
};

TEST_F(Chains, HoldAHundredTimesALinksMass) { EXPECT_NEAR(swing(10), 10, 0.05); }

TEST_F(Chains, HoldAThousandTimesALinksMass) { EXPECT_NEAR(swing(100), 10, 0.3); }

TEST_F(Chains, WithABranchHoldAsWell) {
  hinge(links[10], world.add_body({.position = {5.25, 0}, .mass = Mass{0.1, 0.002}}), 5.25);
  EXPECT_NEAR(swing(10), 10, 0.1);
}

TEST_F(Chains, PulledTautSagALittleAndStayCalm) {
  hinge(links.back(), ground, 10);
  run(world, 300);
  for (int step = 0; step < 60; ++step) {
    world.step(kDt);
    ASSERT_NEAR(world.state(links[10]).position.y, -0.15, 0.15);
    ASSERT_LT(speed(world, links[10]), 0.5);
  }
}

}  // namespace
}  // namespace physbench::tuned
