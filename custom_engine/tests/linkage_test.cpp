#include <gtest/gtest.h>

#include <numbers>

#include "custom_engine/dedicated/double_pendulum.hpp"
#include "custom_engine/dedicated/spring_mesh.hpp"

namespace physbench::dedicated {
namespace {

template <typename System>
void run(System& system, double duration, int steps) {
  for (int i = 0; i < steps; ++i) system.step(duration / steps);
}

double energy_of(const DoublePendulum& p) {
  const auto [inner, outer, inner_rate, outer_rate] = p.state;
  const double u = p.inner_length * inner_rate;
  const double v = p.outer_length * outer_rate;
  const double inner_y = -p.inner_length * std::cos(inner);
  return p.inner_mass * (u * u / 2 + p.gravity * inner_y) +
         p.outer_mass * (u * u / 2 + v * v / 2 + u * v * std::cos(inner - outer) +
                         p.gravity * (inner_y - p.outer_length * std::cos(outer)));
}

TEST(DoublePendulum, SwingsInBothNormalModes) {
  for (const double ratio : {std::numbers::sqrt2, -std::numbers::sqrt2}) {
    DoublePendulum pendulum{.state = {1e-4, ratio * 1e-4, 0, 0}};
    const double half_period = std::numbers::pi / std::sqrt(9.8 * (2 - ratio));
    run(pendulum, half_period, 100);
    EXPECT_NEAR(pendulum.state[0], -1e-4, 1e-9);
    EXPECT_NEAR(pendulum.state[1], -ratio * 1e-4, 1e-9);
  }
}

TEST(DoublePendulum, KeepsItsEnergyInAWildSwingWithUnequalParts) {
  DoublePendulum pendulum{2, 0.5, 1.5, 0.7, 9.8, {2, -1, 1, 3}};
  const double start = energy_of(pendulum);
  run(pendulum, 10, 10000);
  EXPECT_NEAR(energy_of(pendulum), start, 1e-5);
}

TEST(DoublePendulum, ConvergesAtFourthOrder) {
  const auto angle_with = [](int steps) {
    DoublePendulum pendulum{.state = {1, 1, 0, 0}};
    run(pendulum, 1, steps);
    return pendulum.state[1];
  };
  EXPECT_NEAR(std::log2((angle_with(200) - angle_with(400)) / (angle_with(400) - angle_with(800))),
              4, 0.3);
}

TEST(SpringMesh, OneSpringFollowsTheDampedOscillator) {
  SpringMesh mesh{{{.inverse_mass = 0}, {.x = 1.5, .inverse_mass = 0.5}}, {{0, 1, 1, 52, 4}}, 0, 0};
  run(mesh, 1, 10000);
  // x″ + 2x′ + 26x = 0 decays as e^(−t) and turns at 5 rad/s.
  EXPECT_NEAR(mesh.knots[1].x, 1 + 0.5 * std::exp(-1) * (std::cos(5) + std::sin(5) / 5), 5e-4);
  EXPECT_EQ(mesh.knots[0].x, 0);
}

TEST(SpringMesh, AHangingRopeStretchesByItsWeight) {
  SpringMesh rope{{{.inverse_mass = 0}}};
  for (std::size_t i = 1; i <= 10; ++i) {
    rope.knots.push_back({.x = 0.1 * static_cast<double>(i), .drag = 4});
    rope.springs.push_back({i - 1, i, 0.1, 5000, 5});
  }
  run(rope, 10, 5000);
  EXPECT_NEAR(rope.knots.back().x, 0, 1e-6);
  EXPECT_NEAR(rope.knots.back().y, -1 - 55 * 9.8 / 5000, 1e-6);  // The springs carry 1 to 10 kg.
}

TEST(SpringMesh, KeepsMomentumAndSurvivesKnotsOnOneSpot) {
  SpringMesh mesh{{{.vx = 1}, {.vy = 2, .inverse_mass = 0.25}}, {{0, 1, 1, 100, 1}}, 0, 0};
  run(mesh, 1, 200);
  EXPECT_NEAR(mesh.knots[0].vx + 4 * mesh.knots[1].vx, 1, 1e-12);
  EXPECT_NEAR(mesh.knots[0].vy + 4 * mesh.knots[1].vy, 8, 1e-12);
}

}  // namespace
}  // namespace physbench::dedicated
