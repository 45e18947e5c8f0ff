#include "scenarios/geometry/geometry.hpp"

#include <numbers>

#include "helpers.hpp"
#include "scenarios/formula/portable_math.hpp"
#include "scenarios/fuzz/checks.hpp"
#include "scenarios/geometry/convex_parts.hpp"
#include "scenarios/geometry/mass.hpp"
#include "scenarios/support/random.hpp"

namespace physbench {
namespace {

TEST(Mass, FollowsTheTextbook) {
  Body body{.shapes = {box_shape(3, 2)}};
  set_mass_from_shapes(body, 2);
  EXPECT_DOUBLE_EQ(body.mass, 12);
  EXPECT_DOUBLE_EQ(body.inertia, 12 * (9 + 4) / 12.0);
  EXPECT_EQ(body.center_of_mass, Vec2{});

  body.shapes = {circle_shape(1), circle_shape(1)};
  body.shapes[1].center = {4, 0};
  set_mass_from_densities(body, std::vector<double>{3, 1});
  EXPECT_THAT(body.center_of_mass, is_at(1, 0));
  EXPECT_DOUBLE_EQ(body.inertia, std::numbers::pi * (3 * (0.5 + 1) + (0.5 + 9)));
}

TEST(Filters, GroupsOutrankBits) {
  EXPECT_FALSE(filters_collide({1, 2, 0}, {2, 2, 0}));
  EXPECT_TRUE(filters_collide({1, 0, 3}, {1, 0, 3}));
  EXPECT_FALSE(filters_collide({1, 1, -3}, {1, 1, -3}));
  EXPECT_TRUE(filters_collide({1, 1, -3}, {1, 1, -4}));
}

// The parts must weigh, balance and turn as the whole outline does.
void expect_same_body(Outline outline) {
  Body split;
  for (const Outline& part : convex_parts(outline)) {
    split.shapes.push_back({.kind = ShapeKind::Polygon, .vertices = part});
    fuzz::check_shape(split.shapes.back());
  }
  if (signed_area(outline) < 0) std::reverse(outline.begin(), outline.end());
  Body whole{.shapes = {{.kind = ShapeKind::Polygon, .vertices = outline}}};
  set_mass_from_shapes(split, 1);
  set_mass_from_shapes(whole, 1);
  EXPECT_NEAR(split.mass / whole.mass, 1, 1e-4);
  EXPECT_NEAR(split.inertia / whole.inertia, 1, 1e-4);
  EXPECT_THAT(split.center_of_mass, is_at(whole.center_of_mass.x, whole.center_of_mass.y, 1e-3));
}

TEST(ConvexParts, CoverRandomStarsAndRoundOutlines) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    const int count = 5 + random.below(trial % 10 == 0 ? 200 : 25);
    const double roughness = trial % 3 == 0 ? 0 : random.uniform();
    Outline outline;
    for (int i = 0; i < count; ++i) {
      const double angle = 2 * std::numbers::pi * (i + random.uniform(0, 0.5)) / count;
      outline.push_back(
          rotated({5 - 4 * roughness * random.uniform(), 0}, trial % 2 ? angle : -angle));
    }
    expect_same_body(outline);
  }
}

TEST(ConvexParts, CoverTurnedCombsWhoseCornersLineUp) {
  Outline comb = {{20, -1}, {0, -1}};
  for (double x = 0; x < 20; x += 2)
    comb.insert(comb.end(), {{x, 3}, {x + 1, 3}, {x + 1, 0}, {x + 2, 0}});
  for (int turns = 0; turns < 50; ++turns) {
    SCOPED_TRACE(turns);
    expect_same_body(comb);
    for (Vec2& point : comb) point = rotated(point, 0.1);
  }
}

TEST(ConvexParts, KeepAConvexOutlineAndDropPointsThatChangeNothing) {
  const Outline square = {{0, 0}, {2, 0}, {2, 2}, {0, 2}};
  EXPECT_THAT(convex_parts(square), ElementsAre(square));
  EXPECT_THAT(convex_parts({{0, 0}, {1, 0}, {2, 0}, {2, 2}, {2, 2}, {0, 2}, {0, 0}}),
              ElementsAre(::testing::UnorderedElementsAreArray(square)));
}

TEST(PortableMath, AgreesWithTheCLibrary) {
  Random random(2);
  for (int trial = 0; trial < 20000; ++trial) {
    const double x = random.uniform(-100, 100);
    const double y = random.uniform(-5, 5);
    ASSERT_NEAR(portable::sin(x), std::sin(x), 4e-16);
    ASSERT_NEAR(portable::cos(x), std::cos(x), 4e-16);
    ASSERT_NEAR(portable::atan2(y, x / 20), std::atan2(y, x / 20), 1e-15);
    ASSERT_NEAR(portable::exp(x) / std::exp(x), 1, 1e-15);
    ASSERT_NEAR(portable::log(std::abs(x)), std::log(std::abs(x)), 2e-15);
    ASSERT_NEAR(portable::pow(std::abs(x), y) / std::pow(std::abs(x), y), 1, 2e-14);
  }
}

}  // namespace
}  // namespace physbench
