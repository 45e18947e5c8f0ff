// Free motion, contacts and joints against their formulas.
#include "fixtures.hpp"
#include "vectors.hpp"

namespace physbench::tuned {
namespace {

TEST(Motion, SineAndCosineMatchTheStandardLibrary) {
  for (double angle = -1000; angle < 1000; angle += 0.0371) {
    ASSERT_NEAR(detail::rotation(angle).sin, std::sin(angle), 6e-8) << angle;
    ASSERT_NEAR(detail::rotation(angle).cos, std::cos(angle), 6e-8) << angle;
  }
}

TEST(Motion, FreeFallIsSymplecticEulerOverSubsteps) {
  World world(kEarth);
  const BodyId ball = add(world, {Circle{0.5}}, {});
  const BodyId balloon = world.add_body({.gravity_scale = -0.5});
  run(world, 60);
  EXPECT_NEAR(world.state(ball).position.y, -5 * (1 + 1.0 / 240), 1e-4);
  EXPECT_NEAR(world.state(balloon).velocity.y, 5, 1e-4);
}

TEST(Motion, DampingIsARatePerSecond) {
  World world(kEarth);
  const BodyId body = world.add_body(
      {.velocity = {3, 0}, .angular_velocity = 4, .linear_damping = 2, .angular_damping = 1});
  run(world, 60);
  EXPECT_NEAR(world.state(body).velocity.x, 3 * std::exp(-2), 1e-4);
  EXPECT_NEAR(world.state(body).velocity.y, -5 * (1 - std::exp(-2)), 1e-3);
  EXPECT_NEAR(world.state(body).angular_velocity, 4 * std::exp(-1), 1e-4);
}

TEST(Motion, ForceLastsOneStepAndImpulseActsAtOnce) {
  World world(kSpace);
  const BodyId body = world.add_body({.mass = Mass{2, 4}});
  world.apply_force(body, {120, 0}, 480);
  run(world, 3);
  world.apply_impulse(body, {0, 6}, 4);
  EXPECT_NEAR(world.state(body).velocity.x, 1, 1e-6);
  EXPECT_NEAR(world.state(body).velocity.y, 3, 1e-6);
  EXPECT_NEAR(world.state(body).angular_velocity, 3, 1e-6);
}

TEST(Motion, MassFollowsFromTheShapesAndTheBodyTurnsAboutItsCenter) {
  World world(kSpace);
  const BodyId body =
      world.add_body({.angular_velocity = kPi, .shapes = {{box(2, 1), 1}, {box(1, 1, {3, 0}), 4}}});
  EXPECT_NEAR(world.mass(body).mass, 6, 1e-6);
  EXPECT_NEAR(world.mass(body).center.x, 2, 1e-6);
  EXPECT_NEAR(world.mass(body).inertia, 2 * 5 / 12.0 + 2 * 4 + 4 * 2 / 12.0 + 4 * 1, 1e-5);
  run(world, 60);
  EXPECT_NEAR(world.state(body).position.x, 4, 1e-5);
  world.set_type(body, BodyType::Kinematic);
  world.set_velocity(body, {}, 1);
  run(world, 60);
  EXPECT_NEAR(world.state(body).position.x, 4, 1e-5);
}

TEST(Motion, OrbitKeepsItsRadius) {
  World world({.gravity = {}, .attractor = Attractor{{1, 1}, 8 * kPi * kPi}});
  const BodyId moon = add(world, {Circle{0.1}}, {3, 1}, {0, 2 * kPi});
  run(world, 120 * 20);
  EXPECT_NEAR(world.state(moon).position.x, 3, 0.01);
  EXPECT_NEAR(world.state(moon).position.y, 1, 0.1);
}

TEST(Contacts, StackStandsAsWellFarFromTheOrigin) {
  for (const Vec2 at : {Vec2{}, Vec2{-3e6, -4e6}}) {
    World world(kEarth);
    add_static(world, {box(20, 2)}, {at.x, at.y - 1});
    BodyId top;
    for (int i = 0; i < 8; ++i) top = add(world, {box(1, 1)}, {at.x, at.y + 0.51 + 1.01 * i});
    run(world, 300);
    EXPECT_NEAR(world.state(top).position.y - at.y, 7.5, 0.03);
    EXPECT_NEAR(world.state(top).position.x - at.x, 0, 0.02);
    double heaviest = 0;
    for (const ContactEvent& event : world.contacts()) heaviest = std::max(heaviest, event.impulse);
    EXPECT_NEAR(heaviest / kDt, 80, 0.1);
  }
}

TEST(Contacts, SlidingDistanceFollowsEachMixingRule) {
  const std::pair<Mixing, double> rules[] = {{Mixing::GeometricMean, 0.4},
                                             {Mixing::Min, 0.2},
                                             {Mixing::Max, 0.8},
                                             {Mixing::Multiply, 0.16},
                                             {Mixing::Average, 0.5}};
  for (const auto& [rule, friction] : rules) {
    World world({.gravity = {0, -10}, .friction_mixing = rule});
    add_static(world, {box(200, 2), 1, 0.8}, {0, -1});
    const BodyId block = add(world, {box(2, 0.5), 1, 0.2}, {0, 0.25}, {5, 0});
    run(world, 240);
    EXPECT_NEAR(world.state(block).position.x, 25 / (20 * friction), 0.03);
  }
}

TEST(Contacts, SlidingDiskEndsUpRollingAtTwoThirdsOfItsSpeed) {
  World world(kEarth);
  add_floor(world);
  const BodyId disk = add(world, {Circle{0.5}}, {0, 0.5}, {6, 0});
  run(world, 120);
  EXPECT_NEAR(world.state(disk).velocity.x, 4, 0.01);
  EXPECT_NEAR(world.state(disk).angular_velocity, -8, 0.02);
}

TEST(Contacts, NothingSnagsOnSeamsOfTilesOrChains) {
  for (const ShapeDef& shape : {smooth({box(0.8, 0.8)}), smooth({Circle{0.4}})}) {
    for (const double pace : {0.2, 1.0, 5.0, 30.0}) {
      for (const bool tiles : {true, false}) {
        World world(kEarth);
        Chain chain;
        for (double x = -2; x < 100; ++x) {
          chain.points.push_back({x, 0});
          if (tiles) add_static(world, {box(1, 1)}, {x, -0.5});
        }
        if (!tiles) add_static(world, {chain});
        const BodyId body = add(world, shape, {-0.13, 0.4}, {pace, 0});
        for (int step = 0; step < 180; ++step) {
          world.step(kDt);
          ASSERT_NEAR(world.state(body).velocity.x, pace, 0.01 * pace) << tiles;
          ASSERT_NEAR(world.state(body).position.y, 0.4, 0.003) << tiles << ' ' << pace;
        }
      }
    }
  }
}

TEST(Contacts, OneSidedChainStopsOnlyWhatComesFromItsRight) {
  for (const ShapeDef& shape : {ShapeDef{box(0.4, 0.4)}, ShapeDef{Circle{0.2}}}) {
    for (const bool one_sided : {true, false}) {
      World world(kEarth);
      add_static(world, {Chain{{{5, 0}, {-5, 0}}, false, one_sided}});
      const BodyId jumper = add(world, shape, {0, -1}, {0, 7});
      run(world, 120);
      if (one_sided) {
        EXPECT_NEAR(world.state(jumper).position.y, 0.2, 0.005);
      } else {
        EXPECT_LT(world.state(jumper).position.y, -5);
      }
    }
  }
}

TEST(Contacts, OneBodyCarriesHundreds) {
  World world(kEarth);
  add_floor(world);
  const BodyId tray = add(world, {box(100, 1)}, {0, 0.5});
  std::vector<BodyId> balls;
  for (int i = 0; i < 400; ++i) balls.push_back(add(world, {Circle{0.1}}, {0.24 * i - 48, 1.2}));
  run(world, 90);
  EXPECT_NEAR(world.state(tray).position.y, 0.5, 0.005);
  for (const BodyId ball : balls) ASSERT_NEAR(world.state(ball).position.y, 1.1, 0.005);
}

TEST(Contacts, KinematicPlatformCarriesItsRider) {
  World world(kSleepy);
  const BodyId platform = world.add_body({.type = BodyType::Kinematic, .shapes = {{box(4, 1)}}});
  const BodyId rider = add(world, {box(1, 1)}, {0, 1});
  run(world, 60);
  ASSERT_FALSE(world.state(rider).awake);
  world.set_velocity(platform, {0.02, 0}, 0);
  run(world, 300);
  EXPECT_NEAR(world.state(rider).position.x, 0.1, 0.002);
}

TEST(Bounces, PeaksFallByTheSquareOfTheRestitution) {
  for (const ShapeDef& shape : {ShapeDef{Circle{0.5}}, ShapeDef{box(1, 1)}}) {
    for (const double restitution : {1.0, 0.7}) {
      World world(kEarth);
      add_floor(world);
      const BodyId body = add(world, smooth(shape, restitution), {0, 5.5});
      double expected = 5;
      for (int peak = 0; peak < 5; ++peak) {
        for (int i = 0; i < 99 && world.state(body).velocity.y <= 0; ++i) world.step(kDt);
        for (int i = 0; i < 99 && world.state(body).velocity.y > 0; ++i) world.step(kDt);
        expected *= restitution * restitution;
        ASSERT_NEAR(world.state(body).position.y - 0.5, expected, 0.01);
      }
      EXPECT_NEAR(world.state(body).angle, 0, 1e-3);
    }
  }
}

TEST(Bounces, SlowBallLeavesAWall) {
  World world(kSpace);
  add_static(world, {box(1, 4)}, {1.1, 0});
  const BodyId ball = add(world, smooth({Circle{0.5}}, 1), {}, {0.1, 0});
  run(world, 120);
  EXPECT_NEAR(world.state(ball).velocity.x, -0.1, 1e-5);
  EXPECT_NEAR(world.state(ball).position.x, 0, 1e-3);
}

TEST(Bounces, BlowTravelsDownARowOfTouchingBalls) {
  World world(kSpace);
  std::vector<BodyId> balls;
  for (int i = 4; i > 0; --i) balls.push_back(add(world, smooth({Circle{0.5}}, 1), {1.0 * i, 0}));
  balls.push_back(add(world, smooth({Circle{0.5}}, 1), {-1, 0}, {3.1, 0}));
  run(world, 60);
  EXPECT_NEAR(speed(world, balls[0]), 3.1, 1e-4);
  for (int i = 1; i < 5; ++i) EXPECT_NEAR(speed(world, balls[i]), 0, 1e-4);
}

TEST(Bounces, GlancingBlowLeavesAlongTheLineOfCenters) {
  World world(kSpace);
  add(world, smooth({Circle{0.5}}, 1), {-5, 0.5}, {50, 0});
  const BodyId target = add(world, smooth({Circle{0.5}}, 1), {});
  run(world, 10);
  EXPECT_NEAR(world.state(target).velocity.x, 50 * 0.75, 0.01);
  EXPECT_NEAR(world.state(target).velocity.y, -50 * std::sqrt(3) / 4, 0.01);
}

TEST(Continuous, NothingPassesAPlankAtAnySpeed) {
  for (const ShapeDef& shape : {smooth({Circle{0.3}}), smooth({box(0.2, 0.2)})}) {
    for (const double pace : {70.0, 1000.0, 30000.0}) {
      for (int phase = 0; phase < 20; ++phase) {
        World world(kSpace);
        const bool free = phase % 2 == 0;
        const BodyId plank = world.add_body(
            {.type = free ? BodyType::Dynamic : BodyType::Static, .shapes = {{box(0.1, 4)}}});
        const BodyId shot = world.add_body({.position = {-5 - pace * kDt * (1 + phase / 20.0), 0},
                                            .velocity = {pace, 0},
                                            .shapes = {shape},
                                            .bullet = free});
        world.step(kDt);
        ASSERT_FLOAT_EQ(static_cast<float>(speed(world, shot)), static_cast<float>(pace));
        run(world, 8);
        ASSERT_LT(world.state(shot).position.x, world.state(plank).position.x) << pace;
        ASSERT_LT(speed(world, shot), 0.5 * pace);
      }
    }
  }
}

TEST(Continuous, FastElasticBallStaysInItsRoomAndKeepsItsSpeed) {
  World world(kSpace);
  for (const double side : {-5.05, 5.05}) {
    add_static(world, {box(0.1, 10.2)}, {side, 0});
    add_static(world, {box(10.2, 0.1)}, {0, side});
  }
  const BodyId ball = add(world, smooth({Circle{0.1}}, 1), {}, {48, 60});
  for (int step = 0; step < 1200; ++step) {
    world.step(kDt);
    const Vec2 at = world.state(ball).position;
    ASSERT_LT(std::max(std::abs(at.x), std::abs(at.y)), 5);
  }
  EXPECT_NEAR(speed(world, ball), std::hypot(48, 60), 0.01);
}

TEST(Continuous, BodyThatIsStruckDoesNotGoThroughAWall) {
  World world(kSpace);
  add_static(world, {Chain{{{0.5, -2}, {0.5, 2}}}});
  const BodyId target = add(world, smooth({Circle{0.1}}, 1), {});
  add(world, smooth({Circle{0.1}}, 1), {-0.3, 0}, {150, 0});
  for (int step = 0; step < 10; ++step) {
    world.step(kDt);
    ASSERT_LT(world.state(target).position.x, 0.41);
  }
}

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

}  // namespace
}  // namespace physbench::tuned
