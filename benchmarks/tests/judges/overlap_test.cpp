#include "benchmarks/judges/overlap/overlap_finder.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "made_up.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/support/random.hpp"

namespace physbench::testing {
namespace {

BodyState at(double x, double y, double angle = 0) { return {0, {x, y}, angle}; }

Shape floor_chain(bool one_sided) {
  return {.kind = ShapeKind::Chain, .vertices = {{5, 0}, {0, 0}, {-5, 0}}, .one_sided = one_sided};
}

TEST(Penetration, IsTheShortestWayOut) {
  const Shape ball = circle_shape(0.5);
  const Shape box = box_shape(2, 2);
  EXPECT_NEAR(penetration(ball, at(0, 0), ball, at(0.3, 0.4)), 0.5, 1e-12);
  EXPECT_NEAR(penetration(ball, at(0, 0), ball, at(0, 0)), 1, 1e-12);
  EXPECT_NEAR(penetration(ball, at(1.4, 0), box, at(0, 0)), 0.1, 1e-12);
  EXPECT_NEAR(penetration(box, at(0, 0), ball, at(0.8, 0.1)), 0.7, 1e-12);
  EXPECT_NEAR(penetration(ball, at(1.6, 1.8), box, at(0, 0)), -0.5, 1e-12);
  EXPECT_NEAR(penetration(box, at(0, 0), box, at(0.5, 1.9)), 0.1, 1e-12);
  EXPECT_NEAR(penetration(box, at(0, 0), box, at(0, 2, std::numbers::pi / 4)),
              std::numbers::sqrt2 - 1, 1e-12);
  // Two planks that cross have no corner inside each other.
  EXPECT_NEAR(penetration(box_shape(4, 0.2), at(0, 0), box_shape(0.2, 4), at(0, 0)), 2.1, 1e-12);
}

TEST(Penetration, HonorsTheSidesOfAChain) {
  for (const Shape& shape : {circle_shape(0.5), box_shape(1, 1)}) {
    EXPECT_NEAR(penetration(floor_chain(false), at(0, 0), shape, at(0, -0.4)), 0.1, 1e-12);
    EXPECT_NEAR(penetration(floor_chain(true), at(0, 0), shape, at(2, 0.4)), 0.1, 1e-12);
    EXPECT_LT(penetration(shape, at(2, -0.4), floor_chain(true), at(0, 0)), 0);
  }
  EXPECT_LT(penetration(floor_chain(false), at(0, 0), floor_chain(false), at(0, 0, 1)), 0);
  Shape triangle{.kind = ShapeKind::Chain, .vertices = {{0, 0}, {4, 4}, {8, 0}}};
  EXPECT_LT(penetration(triangle, at(0, 0), circle_shape(0.5), at(4, 0.4)), 0);
  triangle.loop = true;
  EXPECT_NEAR(penetration(triangle, at(0, 0), circle_shape(0.5), at(4, 0.4)), 0.1, 1e-12);
}

void add(Moment& moment, const Shape& shape, Vec2 position, BodyType type = BodyType::Dynamic) {
  const auto id = static_cast<BodyId>(moment.bodies.size());
  moment.bodies.push_back({{.id = id, .type = type, .shapes = {shape}}, {}});
  moment.frame.push_back({id, position});
}

using Depths = std::map<std::pair<BodyId, BodyId>, double>;

Depths by_all_pairs(const Moment& moment) {
  Depths depths;
  for (const BodyState& a : moment.frame) {
    for (const BodyState& b : moment.frame) {
      const Body& first = moment.bodies[a.id].body;
      const Body& second = moment.bodies[b.id].body;
      if (a.id >= b.id || (first.type != BodyType::Dynamic && second.type != BodyType::Dynamic))
        continue;
      if (!filters_collide(first.shapes[0].filter, second.shapes[0].filter)) continue;
      if (const double depth = penetration(first, a, second, b); depth > 0)
        depths[{a.id, b.id}] = depth;
    }
  }
  return depths;
}

TEST(OverlapFinder, AgreesWithAllPairsAsBodiesOfMixedSizesAndFiltersMoveAndGo) {
  Random random(1);
  Moment moment;
  for (int i = 0; i < 120; ++i) {
    const double size = std::exp(random.uniform(-3, 2));
    Shape shape = i % 2 == 0 ? circle_shape(size / 2) : box_shape(size, random.uniform(0.1, 1));
    shape.filter = {static_cast<std::uint16_t>(1 + random.below(3)),
                    static_cast<std::uint16_t>(random.below(4)),
                    static_cast<std::int16_t>(random.below(4) - 2)};
    add(moment, shape, {random.uniform(0, 10), random.uniform(0, 10)},
        i % 5 == 0 ? BodyType::Static : BodyType::Dynamic);
  }
  OverlapFinder finder;
  for (int step = 0; step < 30; ++step) {
    for (BodyState& state : moment.frame) {
      state.position += {random.uniform(-0.3, 0.3), random.uniform(-0.3, 0.3)};
      state.angle += random.uniform(0, 0.5);
    }
    if (step % 10 == 9) moment.frame.erase(moment.frame.begin() + step);
    const Depths expected = by_all_pairs(moment);
    ASSERT_GT(expected.size(), 20U);
    std::size_t found = 0;
    for (const Overlap& overlap : finder.find(moment, 0)) {
      ++found;
      EXPECT_NEAR(overlap.depth, expected.at({overlap.a, overlap.b}), 1e-9);
    }
    EXPECT_EQ(found, expected.size());
  }
}

double comparisons_per_body(const Moment& moment) {
  OverlapFinder finder;
  finder.find(moment, 0);
  return static_cast<double>(finder.comparisons()) / static_cast<double>(moment.frame.size());
}

TEST(OverlapFinder, DoesNearLinearWorkOnWideTallAndSquarePiles) {
  for (const int columns : {1, 150, 20000}) {
    Moment moment;
    add(moment, box_shape(1e5, 2), {0, -1.4}, BodyType::Static);
    for (int i = 0; i < 20000; ++i) {
      const int row = i / columns;
      add(moment, circle_shape(0.5), {0.99 * (i % columns), 0.99 * row});
    }
    EXPECT_LT(comparisons_per_body(moment), 80) << columns;
  }
}

TEST(OverlapFinder, DismissesAFilteredHeapAtOnce) {
  for (const Filter filter : {Filter{.mask = 0}, Filter{.group = -1}, Filter{2, 1}}) {
    Moment moment;
    add(moment, box_shape(10, 1), {}, BodyType::Static);
    Shape ghost = circle_shape(0.5);
    ghost.filter = filter;
    for (int i = 0; i < 1000; ++i) add(moment, ghost, {});
    EXPECT_LT(comparisons_per_body(moment), 15);
  }
}

TEST(OverlapFinder, GivesUpOnBodiesOnOneSpot) {
  Moment moment;
  for (int i = 0; i < 5000; ++i) add(moment, circle_shape(0.5), {});
  OverlapFinder finder;
  EXPECT_GT(finder.find(moment, 0).front().depth, 0.99);
  EXPECT_TRUE(finder.crowded());
  EXPECT_LT(finder.comparisons(), 5000U * 2000);
}

const std::string kPair = R"(
world = { steps = 3, gravity = [0, 0] }
[[body]]
name = "large"
box = [4, 2]
[[body]]
name = "small"
position = [0, 1.15]
circle = 0.25
)";

TEST(OverlapJudge, TellsTheEndFromTheWorstAndBlamesTheSmallerBody) {
  const Findings found =
      judge(kPair, [](Moment& m) { m.frame[1].position.y = m.step == 2 ? 1 : 1.19; });
  EXPECT_NEAR(found["end_overlap"], 0.06, 1e-12);
  EXPECT_NEAR(found["relative_overlap"], 0.12, 1e-12);
  EXPECT_NEAR(found["worst_overlap"], 0.25, 1e-12);
  EXPECT_EQ(found.measurements.at("worst_overlap").step, 2);
  EXPECT_EQ(found.measurements.at("worst_overlap").body, 1U);
  EXPECT_THAT(found.marks.overlapping, ::testing::ElementsAre(0, 1));
}

TEST(OverlapJudge, ForgivesTheStartAndPairsThatShouldNotCollide) {
  EXPECT_EQ(judge(kPair, [](Moment& m) { m.frame[1].position.y = 1.3; })["worst_overlap"], 0);
  const std::string joint = "[[joint]]\nkind = 'revolute'\na = 'small'\nb = 'large'\n";
  for (const std::string& exempt : {std::string("sensor = true"), std::string("mask = 0"), joint}) {
    EXPECT_EQ(judge(kPair + exempt)["end_overlap"], 0) << exempt;
  }
  EXPECT_NEAR(judge(kPair + joint + "collide = true")["end_overlap"], 0.1, 1e-12);
}

}  // namespace
}  // namespace physbench::testing
