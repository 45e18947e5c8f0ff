// Free motion against its formulas.
#include "custom_engine/tuned/vectors.hpp"
#include "fixtures.hpp"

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

}  // namespace
}  // namespace physbench::tuned
