#include "physbench/minimal.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "physbench/fixed.hpp"

namespace physbench::minimal {
namespace {

template <class Real>
class Minimal : public ::testing::Test {
 protected:
  static Vector<Real> vec(double x, double y) { return {Real(x), Real(y)}; }

  static Body<Real> circle(double x, double vx, double mass = 1, double restitution = 1) {
    return {.position = vec(x, 0),
            .velocity = vec(vx, 0),
            .mass = Real(mass),
            .radius = Real(1),
            .restitution = Real(restitution)};
  }

  static void expect_near(Vector<Real> got, double x, double y) {
    EXPECT_NEAR(static_cast<double>(got.x), x, 1e-4);
    EXPECT_NEAR(static_cast<double>(got.y), y, 1e-4);
  }

  void run(int steps, double dt = 1.0 / 60) {
    for (int i = 0; i < steps; ++i) step(world, Real(dt));
  }

  World<Real> world;
};

using NumberTypes = ::testing::Types<float, double, Fixed>;
TYPED_TEST_SUITE(Minimal, NumberTypes, );

TYPED_TEST(Minimal, NewBodiesHaveTheDefaultsAndFreshIds) {
  create_body(this->world, this->vec(0, 0));
  const auto& body = create_body(this->world, this->vec(3, 4));
  EXPECT_EQ(body.id, 1U);
  this->expect_near(body.position, 3, 4);
  this->expect_near({body.mass, body.radius}, 1, 20);
  EXPECT_NEAR(static_cast<double>(body.restitution), 0.7, 1e-6);
  EXPECT_FALSE(body.is_static);
}

// After n steps the fall is g·dt²·n(n ± 1)/2.
TYPED_TEST(Minimal, EachIntegratorFallsByItsOwnSum) {
  this->world.gravity = this->vec(0, -9.8);
  this->world.bodies = {this->circle(0, 0)};
  this->run(60);
  this->expect_near(this->world.bodies[0].position, 0, -9.8 * 61 / 120);
  this->world.options.integrator = Integrator::ExplicitEuler;
  this->world.bodies = {this->circle(0, 0)};
  this->run(60);
  this->expect_near(this->world.bodies[0].position, 0, -9.8 * 59 / 120);
}

TYPED_TEST(Minimal, AForceLastsOneStepAndSparesStaticBodies) {
  this->world.gravity = this->vec(0, -1);
  this->world.bodies = {this->circle(0, 0, 4), this->circle(9, 0)};
  this->world.bodies[1].is_static = true;
  for (auto& body : this->world.bodies) apply_force(body, this->vec(16, 0));
  this->run(2, 0.5);
  this->expect_near(this->world.bodies[0].velocity, 2, -1);
  this->expect_near(this->world.bodies[1].position, 9, 0);
}

TYPED_TEST(Minimal, AirDragTakesItsShareAfterTheAcceleration) {
  this->world.gravity = this->vec(4, 0);
  this->world.bodies = {this->circle(0, 2)};
  this->world.bodies[0].air_drag = TypeParam(0.25);
  this->run(1, 0.5);
  this->expect_near(this->world.bodies[0].velocity, (2 + 4 * 0.5) * 0.75, 0);
}

TYPED_TEST(Minimal, TheClampAndTheCapActOnlyWhenSet) {
  this->world.bodies = {{.velocity = this->vec(30, 40)}};
  this->run(1, 0.1);
  this->expect_near(this->world.bodies[0].position, 3, 4);
  this->world.options.max_dt = TypeParam(0.02);
  this->world.options.max_speed = TypeParam(5);
  this->run(1, 0.1);
  this->expect_near(this->world.bodies[0].velocity, 3, 4);
  this->expect_near(this->world.bodies[0].position, 3.06, 4.08);
}

TYPED_TEST(Minimal, CirclesCollideOnlyIfTheyOverlapWithDistinctCenters) {
  EXPECT_FALSE(detect_collision(this->circle(0, 0), this->circle(2, 0)));
  EXPECT_FALSE(detect_collision(this->circle(1, 0), this->circle(1, 0)));
  auto other = this->circle(0, 0);
  other.position = this->vec(-0.9, 1.2);
  const auto collision = detect_collision(this->circle(0, 0), other);
  ASSERT_TRUE(collision);
  this->expect_near(collision->normal, -0.6, 0.8);
  EXPECT_NEAR(static_cast<double>(collision->depth), 0.5, 1e-6);
}

TYPED_TEST(Minimal, ACollisionSharesByMassAndUsesTheSmallerRestitution) {
  auto light = this->circle(0, 4, 1, 0.5);
  auto heavy = this->circle(1.6, 0, 3, 0.9);
  const auto impulse = resolve_collision(light, heavy, *detect_collision(light, heavy));
  this->expect_near({light.position.x, heavy.position.x}, -0.3, 1.7);
  // Momentum stays 4, and the two part at half the speed at which they met.
  this->expect_near({light.velocity.x, heavy.velocity.x}, -0.5, 1.5);
  EXPECT_NEAR(static_cast<double>(impulse), 4.5, 1e-5);
}

TYPED_TEST(Minimal, SeparatingBodiesArePushedApartButNotBounced) {
  auto a = this->circle(0, -1);
  auto b = this->circle(1, 2);
  EXPECT_EQ(resolve_collision(a, b, *detect_collision(a, b)), TypeParam(0));
  this->expect_near({a.position.x, b.position.x}, -0.5, 1.5);
  this->expect_near({a.velocity.x, b.velocity.x}, -1, 2);
}

TYPED_TEST(Minimal, AStaticBodyYieldsNothingOnEitherSideOfAPair) {
  for (const bool wall_first : {true, false}) {
    auto wall = this->circle(0, 0);
    wall.is_static = true;
    auto ball = this->circle(1.5, -3, 2);
    auto& a = wall_first ? wall : ball;
    auto& b = wall_first ? ball : wall;
    EXPECT_NEAR(static_cast<double>(resolve_collision(a, b, *detect_collision(a, b))), 12, 1e-5);
    this->expect_near({wall.position.x, wall.velocity.x}, 0, 0);
    this->expect_near({ball.position.x, ball.velocity.x}, 2, 3);
  }
}

TYPED_TEST(Minimal, BoundsBounceOnlyWhatMovesOutward) {
  const Bounds<TypeParam> bounds{this->vec(0, 0), this->vec(10, 10)};
  auto body = this->circle(0, 0, 1, 0.5);
  body.position = this->vec(-3, 9.5);
  body.velocity = this->vec(-4, -2);
  keep_in_bounds(body, bounds);
  this->expect_near(body.position, 1, 9);
  this->expect_near(body.velocity, 2, -2);
  body.position = this->vec(12, 0.5);
  keep_in_bounds(body, bounds);
  this->expect_near(body.position, 9, 1);
  this->expect_near(body.velocity, -1, 1);
}

// On a unit spring, explicit Euler multiplies the energy by 1 + dt² in every step.
TEST(MinimalEnergy, ExplicitEulerGainsItAndSymplecticEulerDoesNot) {
  const auto energy_after = [](Integrator integrator) {
    Body<double> body{.position = {1, 0}};
    for (int i = 0; i < 1000; ++i) {
      apply_force(body, body.position * -1.0);
      integrate(body, 0.05, {.integrator = integrator});
    }
    return dot(body.position, body.position) + dot(body.velocity, body.velocity);
  };
  EXPECT_NEAR(energy_after(Integrator::ExplicitEuler), std::pow(1.0025, 1000), 1e-9);
  EXPECT_NEAR(energy_after(Integrator::SymplecticEuler), 1, 0.03);
}

TEST(Released, TheManualsExampleBouncesToTheFloor) {
  World<float> world;
  world.gravity = {0, 980};
  world.bounds = {{0, 0}, {800, 600}};
  create_body(world, {400, 100}).velocity = {120, 0};
  for (int frame = 0; frame < 600; ++frame) step(world, 1.0F / 60);
  EXPECT_NEAR(world.bodies.at(0).position.y, 600 - 20, 1);  // A new body's radius is 20.
}

}  // namespace
}  // namespace physbench::minimal
