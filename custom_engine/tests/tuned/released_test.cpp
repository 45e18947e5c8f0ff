// Code as it was written against the header of release 1.0.
#include <algorithm>
#include <string>

#include "fixtures.hpp"

namespace physbench::tuned {
namespace {

struct Namer {
  std::string operator()(const Circle&) const { return "circle"; }
  std::string operator()(const Polygon&) const { return "polygon"; }
  std::string operator()(const Chain&) const { return "chain"; }
};

TEST(Released, VisitorOfThreeGeometriesStillCompiles) {
  static_assert(std::is_same_v<decltype(ShapeDef::geometry), std::variant<Circle, Polygon, Chain>>);
  EXPECT_EQ(std::visit(Namer{}, ShapeDef{capsule({}, {1, 0}, 0.5)}.geometry), "polygon");
}

TEST(Released, TheManualsExampleFallsAndIsRestored) {
  World world({.report_contacts = true});
  world.add_body({.type = BodyType::Static, .shapes = {{box(20, 1)}}});
  const BodyId ball = world.add_body(
      {.position = {0, 5}, .shapes = {{.geometry = Circle{0.25}, .restitution = 0.8}}});

  Snapshot start;
  world.save(start);
  double loudest = 0;
  for (int i = 0; i < 60; ++i) {
    world.step(1.0 / 60);
    for (const ContactEvent& event : world.contacts()) loudest = std::max(loudest, event.impulse);
  }
  // It falls 4.25 m, and its impulse is m (1 + e) sqrt(2 g h).
  const double mass = kPi * 0.25 * 0.25;
  EXPECT_NEAR(loudest, mass * 1.8 * std::sqrt(2 * 9.8 * 4.25), 0.1);
  world.restore(start);
  EXPECT_EQ(world.state(ball).position.y, 5);
}

TEST(Released, FieldsKeepTheirOrder) {
  const ShapeDef shape{Circle{1, {2, 3}}, 4, 5, 6, true, {7, 8, 9}};
  EXPECT_EQ(shape.filter.group, 9);
  const JointDef joint{JointKind::Weld, {},          {},  {}, {}, {}, 1, 2, 3, 4,
                       Limit{5, 6},     Motor{7, 8}, true};
  EXPECT_TRUE(joint.collide);
  EXPECT_EQ(static_cast<int>(joint.kind), 4);
  const ContactEvent event{ContactPhase::End, true, {}, {}, 1, 2, {}, {}, 3, 4};
  EXPECT_EQ(event.approach_speed, 4);
}

}  // namespace
}  // namespace physbench::tuned
