// Worlds that are hard for an iterative solver.
#include "fixtures.hpp"

namespace physbench::tuned {
namespace {

/// Its inside reaches from (0, 0) to (20, 20).
void add_container(World& world) {
  for (const double side : {-0.5, 20.5}) {
    add_static(world, {box(22, 1)}, {10, side});
    add_static(world, {box(1, 22)}, {side, 10});
  }
}

TEST(HardJoints, BladesWeldedToALightHubBarelyMoveWhenNudged) {
  for (const int blades : {3, 4, 12}) {
    for (const int substeps : {1, 4, 16}) {
      World world({.gravity = {}, .substeps = substeps, .sleep = false});
      const BodyId hub = add(world, {Circle{1.5}}, {});
      BodyId blade;
      for (int i = 0; i < blades; ++i) {
        const double angle = 2 * kPi * i / blades;
        const Vec2 out{std::cos(angle), std::sin(angle)};
        blade = world.add_body({.position = {4.5 * out.x, 4.5 * out.y},
                                .angle = angle,
                                .shapes = {{.geometry = box(6, 1.2), .filter = {.group = -1}}}});
        world.add_joint({.kind = JointKind::Weld,
                         .a = hub,
                         .b = blade,
                         .anchor_a = {1.5 * out.x, 1.5 * out.y},
                         .anchor_b = {-3, 0},
                         .reference_angle = angle});
      }
      world.apply_impulse(blade, {0, 0.01});
      run(world, 300);
      EXPECT_LT(speed(world, blade), 0.01) << blades << " blades, " << substeps << " substeps";
    }
  }
}

TEST(HardJoints, RopeHoldsItsWeightInAnyOrderOfJoints) {
  for (const int stride : {1, 8}) {
    World world(kEarth);
    std::vector<BodyId> links{world.add_body({.type = BodyType::Static})};
    for (int i = 0; i < 20; ++i) {
      links.push_back(world.add_body({.position = {0, -0.25 - 0.5 * i}, .mass = Mass{0.1, 0.002}}));
    }
    links.push_back(world.add_body({.position = {0, -10}, .mass = Mass{10, 0.8}}));
    for (int k = 0; k < 21; ++k) {
      const int i = k * stride % 21;
      world.add_joint({.a = links[i],
                       .b = links[i + 1],
                       .anchor_a = {0, i == 0 ? 0 : -0.25},
                       .anchor_b = {0, i == 20 ? 0 : 0.25}});
    }
    run(world, 120);
    EXPECT_NEAR(world.state(links.back()).position.y, -10, 0.01);
  }
}

TEST(HardContacts, BallWithALowCenterOfMassKeepsItsSwing) {
  World world(kEarth);
  add_floor(world);
  const BodyId ball = world.add_body({.position = {0, 0.5},
                                      .angle = 0.2,
                                      .shapes = {{Circle{0.5}}},
                                      .mass = Mass{2, 0.15, {0, -0.2}}});
  run(world, 980);
  double widest = 0;
  for (int step = 0; step < 110; ++step) {
    world.step(kDt);
    widest = std::max(widest, std::abs(world.state(ball).angle));
  }
  EXPECT_NEAR(widest, 0.2, 0.02);
}

TEST(HardContacts, BodiesOnOneSpotPartAndStop) {
  for (const ShapeDef& shape : {ShapeDef{Circle{0.25}}, ShapeDef{box(0.5, 0.5)}}) {
    World world(kSpace);
    std::vector<BodyId> bodies;
    for (int i = 0; i < 40; ++i) bodies.push_back(add(world, shape, {}));
    run(world, 120);
    for (const BodyId body : bodies) {
      const Vec2 at = world.state(body).position;
      ASSERT_LT(speed(world, body), 0.25);
      EXPECT_LT(std::hypot(at.x, at.y), 4);
      for (const BodyId other : bodies) {
        const Vec2 there = world.state(other).position;
        ASSERT_TRUE(other == body || std::hypot(at.x - there.x, at.y - there.y) > 0.48);
      }
    }
  }
}

TEST(HardContacts, BoxCarriesAThousandTimesItsWeightAndMore) {
  for (const double ratio : {1e3, 1e4}) {
    World world(kEarth);
    add_floor(world);
    add(world, {box(1, 1)}, {0, 0.5});
    const BodyId heavy = add(world, {box(1, 1), ratio}, {0.1, 1.7});
    run(world, 90);
    EXPECT_NEAR(world.state(heavy).position.y, 1.5, 0.01);
    EXPECT_LT(speed(world, heavy), 0.005);
  }
}

TEST(HardContacts, APressThatRunsOverTwoBallsDoesNotShootThem) {
  World world(kSpace);
  add_static(world, {box(2, 18)}, {25, 6});
  world.add_body({.type = BodyType::Kinematic,
                  .position = {19.6, 2},
                  .velocity = {2, 0},
                  .shapes = {{box(1, 5)}}});
  const BodyId balls[] = {add(world, {Circle{1}}, {23, 3}), add(world, {Circle{0.9}}, {21, 3})};
  for (int step = 0; step < 160; ++step) {
    world.step(kDt);
    // Not even an elastic blow from the press gives more than twice its speed.
    for (const BodyId ball : balls) ASSERT_LT(speed(world, ball), 4) << step;
  }
}

TEST(HardContacts, SlabLandsOnTwoSmallBoxes) {
  World world(kEarth);
  add_floor(world);
  for (const double x : {-9, 9}) add(world, {box(1, 1)}, {x, 0.5});
  const BodyId slab = add(world, {box(20, 20)}, {0, 26});
  run(world, 240);
  EXPECT_NEAR(world.state(slab).position.y, 11, 0.01);
}

TEST(HardContacts, PressDoesNotPushBoxesThroughTheFloor) {
  World world({.sleep = false});
  add_container(world);
  world.add_body({.type = BodyType::Kinematic,
                  .position = {10, 3},
                  .velocity = {0, -1},
                  .shapes = {{box(19, 1)}}});
  std::vector<BodyId> boxes;
  for (int i = 0; i < 10; ++i) boxes.push_back(add(world, {box(1, 1)}, {3 + 1.2 * i, 0.5}));
  for (int step = 0; step < 300; ++step) {
    world.step(kDt);
    for (const BodyId body : boxes) {
      const Vec2 at = world.state(body).position;
      ASSERT_TRUE(at.y > 0.4 && at.y < 19.6 && at.x > 0.4 && at.x < 19.6) << step;
    }
  }
}

}  // namespace
}  // namespace physbench::tuned
