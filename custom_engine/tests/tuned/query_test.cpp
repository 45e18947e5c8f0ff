// Asking a world: casts, overlaps, what touches, and drawing.
#include <map>
#include <stdexcept>

#include "fixtures.hpp"
#include "random_world.hpp"

namespace physbench::tuned {
namespace {

TEST(Queries, RayMeetsEachKindOfShapeAndPassesOverOneThatItStartsIn) {
  for (const ShapeDef& shape :
       {ShapeDef{Circle{1}}, ShapeDef{box(2, 2)}, ShapeDef{capsule({-2, 0}, {2, 0}, 1)},
        ShapeDef{Chain{{{-1, 1}, {0, 1}, {1, 1}}}}}) {
    World world;
    const BodyId body = add_static(world, shape, {1e6, 0});
    const World& constant = world;
    const auto hit = constant.cast_ray({1e6, 5}, {1e6, -3});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->shape, world.shapes(body)[0]);
    EXPECT_NEAR(hit->fraction, 0.5, 1e-6);
    EXPECT_NEAR(hit->normal.y, 1, 1e-6);
    EXPECT_FALSE(world.cast_ray({1e6, 0}, {1e6 + 9, 0}));
    EXPECT_FALSE(world.cast_ray({1e6, 5}, {1e6, -3}, {.ignore = body}));
    EXPECT_FALSE(world.cast_ray({1e6, 5}, {1e6, -3}, {.mask = 2}));
    EXPECT_THROW(world.cast_ray({}, {}), std::invalid_argument);
  }
}

TEST(Queries, CastCircleStopsAtItsRadiusFromACorner) {
  World world;
  add_static(world, {box(2, 2)});
  const Vec2 center;
  const auto hit = world.cast_shape({&center, 1}, 0.5, {1.3, 5}, {1.3, -5});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->fraction, 0.36, 1e-4);
  EXPECT_NEAR(hit->point.x, 1, 1e-4);
  EXPECT_NEAR(hit->normal.x, 0.6, 1e-3);
}

TEST(Queries, OverlapsSeeTheShapeAndNotItsBounds) {
  World world;
  add_static(world, {Circle{1}});
  std::vector<QueryHit> hits;
  world.overlap_point({0.8, 0.8}, hits);
  world.overlap_box({0.75, 0.75}, {2, 2}, hits);
  EXPECT_EQ(hits.size(), 0);
  world.overlap_point({0.7, 0.7}, hits);
  world.overlap_box({0.7, 0.7}, {2, 2}, hits);
  EXPECT_EQ(hits.size(), 2);
}

TEST(Queries, RaysAndPointsAgreeInAMovingWorld) {
  World world(reporting());
  Player player(world, 3, 80);
  Dice dice{9};
  int found = 0;
  for (int round = 0; round < 200; ++round) {
    player.play(world, 1);
    const Vec2 from = dice.point(5), to = dice.point(5);
    std::vector<QueryHit> all;
    world.cast_ray_all(from, to, all);
    const auto first = world.cast_ray(from, to);
    ASSERT_EQ(first.has_value(), !all.empty());
    if (!first) continue;
    ASSERT_EQ(first->fraction, all[0].fraction);
    for (const QueryHit& hit : all) {
      if (std::holds_alternative<Chain>(world.shape(hit.shape).geometry)) continue;
      std::vector<QueryHit> outside;
      world.overlap_point({hit.point.x + 1e-3 * hit.normal.x, hit.point.y + 1e-3 * hit.normal.y},
                          outside);
      for (const QueryHit& other : outside) ASSERT_NE(other.shape, hit.shape);
      ++found;
    }
    for (const BodyId body : player.bodies) {
      std::vector<QueryHit> inside;
      world.overlap_point(world.state(body).position, inside);
      ASSERT_TRUE(
          std::ranges::any_of(inside, [&](const QueryHit& hit) { return hit.body == body; }));
    }
  }
  EXPECT_GT(found, 100);
}

struct Asleep : testing::Test {
  void SetUp() override {
    run(world, 60);
    ASSERT_FALSE(world.state(crate).awake);
  }
  World world{kSleepy};
  BodyId floor = add_floor(world);
  BodyId crate = add(world, {.geometry = box(1, 1), .tag = 4}, {2, 0.5});
};

TEST_F(Asleep, BodyTellsWhatItTouches) {
  std::vector<ContactEvent> contacts;
  world.touching(crate, contacts);
  ASSERT_EQ(contacts.size(), 1);
  EXPECT_EQ(contacts[0].b, floor);
  EXPECT_EQ(contacts[0].shape_tag_a, 4);
  EXPECT_NEAR(contacts[0].normal.y, -1, 1e-5);
  EXPECT_NEAR(contacts[0].point.x, 2, 0.01);
}

TEST_F(Asleep, SensorSeesItAndLetsItSleep) {
  const BodyId zone = add_static(world, {.geometry = Circle{0.2}, .sensor = true}, {2, 1});
  world.step(kDt);
  EXPECT_EQ(count_events(world, ContactPhase::Begin), 1);
  run(world, 5);
  EXPECT_EQ(count_events(world, ContactPhase::Persist), 1);
  world.set_pose(zone, {2.7, 1.2}, 0);
  world.step(kDt);
  EXPECT_EQ(count_events(world, ContactPhase::End), 1);
}

TEST_F(Asleep, ItIsDrawnWithItsContactAndJoint) {
  world.add_joint({.kind = JointKind::Target, .b = crate});
  std::map<FigureKind, int> counts;
  world.draw([&](const DebugFigure& figure) {
    ++counts[figure.kind];
    if (figure.kind != FigureKind::Solid || figure.body != crate) return;
    EXPECT_NEAR(figure.points[0].x, 1.5, 0.005);
  });
  EXPECT_EQ(counts, (std::map<FigureKind, int>{
                        {FigureKind::Solid, 2}, {FigureKind::Joint, 1}, {FigureKind::Contact, 1}}));
}

TEST(ContactFilter, RefusedShapesPassAtAnySpeed) {
  for (const double pace : {3.0, 300.0}) {
    World world(kSpace);
    const BodyId ghost = add_static(world, {box(0.5, 4)}, {1, 0});
    add_static(world, {box(0.5, 4)}, {2.5, 0});
    const BodyId ball = add(world, {Circle{0.2}}, {}, {pace, 0});
    world.set_contact_filter([&](ShapeId a, ShapeId, Vec2) { return world.body(a) != ghost; });
    run(world, 60);
    EXPECT_NEAR(world.state(ball).position.x, 2.05, 0.01);
  }
}

TEST(ContactFilter, CannotChangeTheWorld) {
  World world(kEarth);
  add_floor(world);
  const BodyId crate = add(world, {box(1, 1)}, {0, 0.5});
  world.set_contact_filter([&](ShapeId, ShapeId, Vec2) {
    world.remove_body(crate);
    return false;
  });
  EXPECT_THROW(world.step(kDt), std::invalid_argument);
  run(world, 30);
  EXPECT_NEAR(world.state(crate).position.y, 0.5, 0.005);
}

}  // namespace
}  // namespace physbench::tuned
