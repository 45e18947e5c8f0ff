// Bounces and fast bodies.
#include "fixtures.hpp"

namespace physbench::tuned {
namespace {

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

}  // namespace
}  // namespace physbench::tuned
