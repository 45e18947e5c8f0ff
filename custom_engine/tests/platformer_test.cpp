#include <gtest/gtest.h>

#include <vector>

#include "custom_engine/dedicated/aabb.hpp"
#include "custom_engine/dedicated/grid_mover.hpp"
#include "custom_engine/dedicated/raycast_character.hpp"

namespace physbench::dedicated {
namespace {

constexpr double kDt = 1.0 / 60;
constexpr double kGravity = 30;
constexpr double kDegree = std::numbers::pi / 180;

TEST(Aabb, TouchingIsNotOverlapping) {
  const Aabb box{{0, 0}, {1, 0.5}};
  EXPECT_TRUE(overlaps(box, {{1.9, 0.9}, {1, 0.5}}));
  EXPECT_FALSE(overlaps(box, {{2, 0}, {1, 0.5}}));
  EXPECT_FALSE(overlaps(box, {{0, -1.1}, {1, 0.5}}));
}

TEST(Aabb, SlidesOverSeamsAndStopsAtAWall) {
  std::vector<Aabb> walls = {{{10.5, 1}, {0.5, 1}}};
  for (int i = 0; i < 11; ++i) walls.push_back({{i + 0.5, -0.5}, {0.5, 0.5}});
  Aabb box{{1, 0.4}, {0.4, 0.4}};
  std::array<double, 2> velocity{6, 0};
  for (int step = 1; step <= 120; ++step) {
    velocity[1] -= kGravity * kDt;
    move_and_collide(box, velocity, walls, kDt);
    ASSERT_NEAR(box.center[0], std::min(1 + 0.1 * step, 9.6), 1e-9);
    ASSERT_NEAR(box.center[1], 0.4, 1e-9);
  }
  EXPECT_EQ(velocity[0], 0);
}

using Edges = std::vector<RaycastCharacter::Edge>;

/// Flat up to x = 0, a slope of `degrees` up to y = 5, and flat again.
Edges hill(double degrees) {
  const double run = 5 / std::tan(degrees * kDegree);
  return {{{0, 0}, {-50, 0}}, {{run, 5}, {0, 0}}, {{90, 5}, {run, 5}}};
}

RaycastCharacter character_at(double x, double y) {
  RaycastCharacter character;
  character.position = {x, y};
  character.half_size = {0.4, 0.5};
  return character;
}

/// Returns the distance that it covered.
double walk(RaycastCharacter& character, const Edges& edges, double speed) {
  const RaycastCharacter::Vector before = character.position;
  character.velocity.x = speed;
  character.step(edges, kGravity, kDt);
  return std::hypot(character.position.x - before.x, character.position.y - before.y);
}

TEST(RaycastCharacter, WalksGentleSlopesAtOneSpeedWithoutLeavingThem) {
  for (const double degrees : {10.0, 30.0, 44.0}) {
    const Edges edges = hill(degrees);
    RaycastCharacter character = character_at(-1, 0.5);
    for (const double speed : {6.0, -6.0}) {
      for (int step = 0; step < 330; ++step) {
        const double covered = walk(character, edges, speed);
        ASSERT_TRUE(character.grounded()) << degrees << " at " << step;
        const double feet = character.position.y - 0.5;
        if (feet < 0.2 || feet > 4.8) continue;
        ASSERT_NEAR(covered, 0.1, 1e-9);
        ASSERT_NEAR(feet, (character.position.x + 0.4) * std::tan(degrees * kDegree),
                    character.skin);
      }
      EXPECT_NEAR(character.position.y, speed > 0 ? 5.5 : 0.5, 1e-9);
    }
  }
}

TEST(RaycastCharacter, TreatsSteepSlopesAsWalls) {
  for (const double degrees : {45.0, 60.0, 90.0}) {
    RaycastCharacter character = character_at(-1, 0.5);
    for (int step = 0; step < 60; ++step) walk(character, hill(degrees), 6);
    EXPECT_NEAR(character.position.x, -0.4, 1e-9) << degrees;
    EXPECT_NEAR(character.position.y, 0.5, 1e-9) << degrees;
  }
}

TEST(RaycastCharacter, SlidesDownASteepSlopeThatItPushesAgainst) {
  RaycastCharacter character = character_at(1, 4);
  for (int step = 0; step < 90; ++step) walk(character, hill(60), 6);
  EXPECT_TRUE(character.grounded());
  EXPECT_NEAR(character.position.y, 0.5, 1e-9);
}

TEST(RaycastCharacter, StopsAtAWallAtAnySpeed) {
  RaycastCharacter character = character_at(-40, 0.5);
  walk(character, hill(90), 1e6);
  EXPECT_NEAR(character.position.x, -0.4, 1e-9);
}

TEST(RaycastCharacter, JumpsAndFallsOffALedge) {
  const Edges ledge = {{{0, 0}, {-5, 0}}};
  RaycastCharacter character = character_at(-3, 0.5);
  walk(character, ledge, 0);
  character.velocity.y = 12;
  double peak = 0;
  for (int step = 0; step < 60; ++step) {
    walk(character, ledge, 0);
    peak = std::max(peak, character.position.y - 0.5);
  }
  EXPECT_NEAR(peak, 12 * 12 / (2 * kGravity), 12 * kDt);
  EXPECT_TRUE(character.grounded());
  for (int step = 0; step < 60; ++step) walk(character, ledge, 6);
  EXPECT_LT(character.position.y, -1);
}

TEST(RaycastCharacter, BouncesOnlyWhenAskedAndThenComesToRest) {
  for (const double bounce : {0.0, 0.5}) {
    RaycastCharacter character = character_at(-10, 4.5);
    character.bounce = bounce;
    bool landed = false;
    double peak = 0;
    for (int step = 0; step < 240; ++step) {
      walk(character, hill(30), 0);
      landed = landed || character.position.y < 0.5 + 1e-9;
      if (landed) peak = std::max(peak, character.position.y - 0.5);
    }
    EXPECT_NEAR(peak, 4 * bounce * bounce, 0.1);
    EXPECT_TRUE(character.grounded());
  }
}

TEST(RaycastCharacter, MoreRaysCatchANarrowerPost) {
  const Edges post = {{{0.05, 0}, {-0.05, 0}}};
  for (const int rays : {2, 3}) {
    RaycastCharacter character = character_at(0, 1);
    character.rays = rays;
    for (int step = 0; step < 30; ++step) walk(character, post, 0);
    EXPECT_EQ(character.grounded(), rays == 3);
  }
}

TEST(GridMover, PushesOneCrateByWholeCells) {
  GridMover grid;
  const std::size_t hero = grid.add({0, 0});
  const std::size_t crate = grid.add({1, 0});
  ASSERT_TRUE(grid.push(hero, {1, 0}, 4));
  grid.step(0.125);
  EXPECT_EQ(grid.position(crate)[0], 1.5);
  EXPECT_FALSE(grid.push(hero, {0, 1}, 4));
  grid.step(1);
  EXPECT_EQ(grid.position(hero), (std::array<double, 2>{1, 0}));
  EXPECT_EQ(grid.position(crate), (std::array<double, 2>{2, 0}));
  EXPECT_EQ(grid.velocity(crate)[0], 0);
}

TEST(GridMover, IsBlockedByWallsAndBySecondCrates) {
  GridMover grid;
  const std::size_t hero = grid.add({0, 0});
  grid.add({1, 0});
  grid.add({2, 0});
  grid.add({0, 1});
  grid.walls = {{0, 2}, {-1, 0}};
  EXPECT_FALSE(grid.push(hero, {1, 0}, 4));
  EXPECT_FALSE(grid.push(hero, {0, 1}, 4));
  EXPECT_FALSE(grid.push(hero, {-1, 0}, 4));
  EXPECT_TRUE(grid.push(hero, {0, -1}, 4));
}

}  // namespace
}  // namespace physbench::dedicated
