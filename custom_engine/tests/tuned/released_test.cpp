// Code as it was written against the header of release 1.0.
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
