// Resting, sliding and rolling against their formulas.
#include "fixtures.hpp"

namespace physbench::tuned {
namespace {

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

TEST(Contacts, APlankThatLandsLevelOnANarrowPostFavorsNeitherEnd) {
  World world(kSpace);
  add_static(world, {box(0.2, 2)}, {0, -1});
  const BodyId plank = add(world, {box(2, 0.2)}, {0, 0.3}, {0, -5});
  for (int step = 0; step < 30; ++step) {
    world.step(kDt);
    ASSERT_NEAR(world.state(plank).angular_velocity, 0, 1e-3) << step;
  }
  EXPECT_LT(speed(world, plank), 0.01);
}

TEST(Contacts, TwoCardsThatMeetTipToTipDoNotCross) {
  const double lean = 25 * kPi / 180;
  for (const double higher : {0.0, 0.002, 0.004}) {
    World world(kSpace);
    const auto card = [&](double side, double y) {
      return world.add_body({.position = {side * 0.262, y},
                             .angle = side * lean,
                             .velocity = {-side * 0.5, 0},
                             .shapes = {{box(0.012, 1.2)}}});
    };
    const auto tip = [&](BodyId body) {
      return world.state(body).position.x - 0.6 * std::sin(world.state(body).angle);
    };
    const BodyId left = card(-1, 0), right = card(1, higher);
    world.step(kDt);
    EXPECT_GT(tip(right) - tip(left), 0.008) << higher;  // They touch at 11 mm or a little less.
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

TEST(Contacts, NoCornerSlipsThroughThePeakOfAChain) {
  int slipped = 0;
  for (const double drop : {0.05, 0.2, 0.5, 1.0, 4.0}) {
    for (double angle = 0.04; angle < kPi / 2; angle += 0.05) {
      for (int millimeters = -8; millimeters <= 8; ++millimeters) {
        World world(kSpace);
        add_static(world, {Chain{{{2, -drop}, {0, 0}, {-2, -2 * drop}}}});
        const double corner_x = 0.05 * std::sin(angle) - 0.175 * std::cos(angle);
        const BodyId stick = world.add_body({.position = {0.001 * millimeters - corner_x, 0.4},
                                             .angle = angle,
                                             .velocity = {0, -2},
                                             .shapes = {{box(0.35, 0.1)}}});
        run(world, 20);
        const Vec2 end = world.state(stick).position;
        const double ground = end.x > 0 ? -0.5 * drop * end.x : drop * end.x;
        slipped += end.y - ground < 0.04 ? 1 : 0;  // Lying flat, its center is 0.05 m up.
      }
    }
  }
  EXPECT_EQ(slipped, 0);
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

TEST(Contacts, LightBoxCarriesAHundredTimesItsWeight) {
  World world(kEarth);
  add_floor(world);
  add(world, {box(1, 1)}, {0, 0.5});
  const BodyId heavy = add(world, {box(1, 1), 100}, {0, 1.5});
  run(world, 300);
  EXPECT_NEAR(world.state(heavy).position.y, 1.5, 0.02);
  EXPECT_LT(speed(world, heavy), 0.005);
}

TEST(Contacts, BlowDoesNotDriveALightBodyIntoTheFloor) {
  World world(kEarth);
  add_floor(world);
  const BodyId light = add(world, {Circle{0.1}}, {0, 0.1});
  world.add_body({.position = {0, 1}, .velocity = {0, -20}, .shapes = {{box(2, 1), 20}}});
  double lowest = 0.1;
  for (int step = 0; step < 60; ++step) {
    world.step(kDt);
    lowest = std::min(lowest, world.state(light).position.y);
  }
  EXPECT_GT(lowest, 0.1 - 8 * kEarth.slop);
}

TEST(Contacts, TallColumnStopsVibrating) {
  for (const ShapeDef& shape : {ShapeDef{Circle{0.25}}, ShapeDef{box(8, 0.5)}}) {
    World world(kEarth);
    add_floor(world);
    BodyId top;
    for (int i = 0; i < 50; ++i) top = add(world, shape, {0, 0.25 + 0.5 * i});
    run(world, 1500);
    for (int step = 0; step < 60; ++step) {
      world.step(kDt);
      ASSERT_LT(std::abs(world.state(top).velocity.y), 0.01);
    }
    EXPECT_NEAR(world.state(top).position.y, 24.75, 50 * 0.01);
  }
}

}  // namespace
}  // namespace physbench::tuned
