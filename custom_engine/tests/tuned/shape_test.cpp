// Rounded shapes, surfaces, and shapes that change.
#include <stdexcept>

#include "fixtures.hpp"

namespace physbench::tuned {
namespace {

TEST(Shapes, CapsuleHasTheMassOfABoxAndTwoHalfDisks) {
  World world;
  const Mass mass = world.mass(add(world, {capsule({1, 2}, {4, 2}, 0.5)}, {}));
  const double disk = kPi * 0.25;
  EXPECT_NEAR(mass.mass, 3 + disk, 1e-6);
  EXPECT_NEAR(mass.center.x, 2.5, 1e-6);
  EXPECT_NEAR(mass.inertia, 3 * 10 / 12.0 + disk * (0.125 + 2.25 + 3 * 2 / (3 * kPi)), 1e-5);
}

TEST(Shapes, RoundedShapesStackAtTheirRadii) {
  Polygon rounded = box(2, 0.2);
  rounded.radius = 0.15;
  for (const Polygon& polygon : {capsule({-1, 0}, {1, 0}, 0.25), rounded}) {
    World world(kEarth);
    add_floor(world);
    BodyId top;
    for (int i = 0; i < 4; ++i) top = add(world, {polygon}, {0, 0.3 + 0.55 * i});
    run(world, 180);
    EXPECT_NEAR(world.state(top).position.y, 1.75, 0.01);
    EXPECT_NEAR(world.state(top).angle, 0, 0.01);
  }
}

TEST(Shapes, CapsulesMeetEndToEnd) {
  World world(kSpace);
  const ShapeDef rod = smooth({capsule({-1, 0}, {1, 0}, 0.2)}, 1);
  const BodyId striker = add(world, rod, {-3.4, 0}, {2, 0});
  const BodyId struck = add(world, rod, {});
  run(world, 60);
  EXPECT_NEAR(world.state(striker).position.x, -2.4, 0.005);
  EXPECT_NEAR(world.state(struck).position.x, 1, 0.005);
}

TEST(Surfaces, OneWayPlatformHoldsOnlyAJumpThatClearsIt) {
  for (const ShapeDef& platform :
       {ShapeDef{.geometry = box(4, 0.2, {0, -0.1}), .one_way = true},
        ShapeDef{.geometry = Chain{{{-2, 0}, {2, 0}}}, .one_way = true}}) {
    for (const double peak : {1.3, 1.9, 2.1}) {
      World world(kEarth);
      add_floor(world);
      add_static(world, platform, {0, 2});
      const BodyId hero = world.add_body(
          {.velocity = {0, std::sqrt(20 * peak)},
           .shapes = {{Circle{0.3, {0, 0.3}}}, {box(0.5, 1, {0, 0.8})}, {Circle{0.3, {0, 1.3}}}},
           .fixed_rotation = true});
      run(world, 120);
      EXPECT_NEAR(world.state(hero).position.y, peak > 2 ? 2 : 0, 0.005) << peak;
    }
  }
}

TEST(Surfaces, ConveyorBringsABoxToItsSpeed) {
  World world(kEarth);
  add_static(world, {.geometry = box(40, 2), .friction = 0.6, .surface_speed = 3}, {0, -1});
  const BodyId crate = add(world, {box(1, 0.5)}, {0, 0.25});
  run(world, 15);
  EXPECT_NEAR(world.state(crate).velocity.x, 1.5, 0.05);
  run(world, 45);
  EXPECT_NEAR(world.state(crate).velocity.x, 3, 0.001);
}

TEST(Surfaces, RollingResistanceSlowsADiskByTwoThirdsOfItTimesGravity) {
  World world(kEarth);
  add_floor(world);
  const BodyId disk =
      world.add_body({.position = {0, 0.5},
                      .velocity = {3, 0},
                      .angular_velocity = -6,
                      .shapes = {{.geometry = Circle{0.5}, .rolling_resistance = 0.15}}});
  run(world, 120);
  EXPECT_NEAR(world.state(disk).velocity.x, 1, 0.02);
}

TEST(Shapes, AreReadBackAsGiven) {
  World world;
  const Chain chain{{{0, 0}, {1, 0}, {1, 2}}, true, true};
  const BodyId level = world.add_body(
      {.type = BodyType::Static, .shapes = {{.geometry = chain, .tag = 5}, {Circle{2, {3, 4}}}}});
  const ShapeId open = world.add_shape(level, {Chain{chain.points}});
  const std::vector<ShapeId> shapes = world.shapes(level);
  ASSERT_EQ(shapes.size(), 3);
  EXPECT_EQ(shapes[2], open);
  EXPECT_EQ(world.body(open), level);
  EXPECT_EQ(world.shape(shapes[0]).tag, 5);
  EXPECT_EQ(std::get<Chain>(world.shape(shapes[0]).geometry).points, chain.points);
  EXPECT_EQ(std::get<Chain>(world.shape(open).geometry).points, chain.points);
  EXPECT_EQ(std::get<Circle>(world.shape(shapes[1]).geometry).center, (Vec2{3, 4}));
  world.remove_shape(shapes[0]);
  EXPECT_EQ(world.shapes(level), (std::vector{shapes[1], open}));
  EXPECT_THROW(world.shape(shapes[0]), std::invalid_argument);
  EXPECT_THROW(capsule({}, {1, 0}, 0), std::invalid_argument);
}

TEST(Shapes, AddingAndRemovingOneChangesTheMassAndWakes) {
  World world(kSleepy);
  add_floor(world);
  const BodyId body = add(world, {box(1, 1)}, {0, 0.5});
  const ShapeId upper = world.add_shape(body, {box(1, 1, {0, 1}), 3});
  EXPECT_NEAR(world.mass(body).center.y, 0.75, 1e-6);
  run(world, 60);
  ASSERT_FALSE(world.state(body).awake);
  world.remove_shape(world.shapes(body)[0]);
  EXPECT_NEAR(world.mass(body).mass, 3, 1e-6);
  run(world, 60);
  EXPECT_NEAR(world.state(body).position.y, -0.5, 0.005);
  world.set_filter(upper, {.mask = 0});
  run(world, 30);
  EXPECT_NEAR(world.state(body).velocity.y, -5, 0.01);
}

}  // namespace
}  // namespace physbench::tuned
