// The judge of queries, on right and wrong answers.
#include <gmock/gmock.h>

#include <cmath>

#include "made_up.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/support/random.hpp"

namespace physbench::testing {
namespace {

using ::testing::HasSubstr;

constexpr BodyId kCrate = 0, kBall = 1, kRoof = 2, kGhost = 3, kEye = 4;

const std::string kLevel = R"(
  body = [
    { type = "static", box = [2, 2] },
    { type = "static", circle = 1, position = [4, 0] },
    { type = "static", chain = [[-1, 4], [0, 5], [1, 4]] },
    { type = "static", circle = 0.5, position = [-3, 0], category = 2 },
    { type = "static", circle = 0.5, position = [-2, 0], sensor = true },
  ]
  query = [{ name = "sight", point = [0, 0] }]
  measure = [{ kind = "hits", query = "sight" }]
  world = { steps = 1 }
)";

Findings findings_of(Query query, std::vector<Hit> hits, const std::string& scene = kLevel) {
  query.mask = 1;
  return judge(scene, [&](Moment& m) { m.answers = {{query, 0, 0.01, hits}}; });
}

/// What is wrong with the answer; empty if nothing is.
std::string fault(const Query& query, const std::vector<Hit>& hits) {
  return findings_of(query, hits).measurements.at("wrong_answers").detail;
}

const Query kAcross{QueryKind::Ray, {-5, 0}, {5, 0}};
const Hit kOnCrate{kCrate, 0, 0.4, {-1, 0}, {-1, 0}};
const Hit kOnBall{kBall, 0, 0.8, {3, 0}, {-1, 0}};

TEST(Answers, ARayFindsTheNearestShapeThatItMaySee) {
  EXPECT_EQ(fault(kAcross, {kOnCrate}), "");
  EXPECT_EQ(fault(kAcross, {}), "the ray 'sight' from (-5, 0) missed a shape");
  EXPECT_THAT(fault(kAcross, {kOnBall}), HasSubstr("missed"));
  EXPECT_THAT(fault(kAcross, {kOnCrate, kOnBall}), HasSubstr("more than one"));
  EXPECT_THAT(fault(kAcross, {{kGhost, 0, 0.15, {-3.5, 0}, {-1, 0}}}), HasSubstr("must not see"));
  EXPECT_THAT(fault(kAcross, {{kEye, 0, 0.25, {-2.5, 0}, {-1, 0}}}), HasSubstr("must not see"));
  EXPECT_THAT(fault(kAcross, {{kCrate, 7, 0.4, {-1, 0}, {-1, 0}}}), HasSubstr("not on its way"));
  Query blind = kAcross;
  blind.ignore = kCrate;
  EXPECT_EQ(fault(blind, {kOnBall}), "");
}

TEST(Answers, AHitHasTheRightPlaceAndNormal) {
  EXPECT_THAT(fault(kAcross, {{kCrate, 0, 0.398, {-1.02, 0}, {-1, 0}}}), HasSubstr("stopped away"));
  EXPECT_THAT(fault(kAcross, {{kCrate, 0, 0.4, {-1, 0.5}, {-1, 0}}}), HasSubstr("wrong point"));
  EXPECT_THAT(fault(kAcross, {{kCrate, 0, 0.4, {-1, 0}, {-0.96, 0.28}}}),
              HasSubstr("wrong normal"));
  EXPECT_THAT(fault(kAcross, {{kCrate, 0, 0.6, {1, 0}, {1, 0}}}), HasSubstr("wrong normal"));
  EXPECT_NE(fault(kAcross, {{kCrate, 0, NAN, {-1, 0}, {-1, 0}}}), "");
  EXPECT_NE(fault(kAcross, {{kCrate, 0, 0.4, {NAN, 0}, {-1, 0}}}), "");
  EXPECT_NE(fault(kAcross, {{kCrate, 0, 0.4, {-1, 0}, {NAN, 0}}}), "");
  const Findings near = findings_of(kAcross, {{kCrate, 0, 0.3995, {-1.005, 0}, {-1, 0}}});
  EXPECT_EQ(near["wrong_answers"], 0);
  EXPECT_NEAR(near["cast_error"], 0.005, 1e-9);
  EXPECT_NEAR(near["hit_distance"], 3.995, 1e-9);
}

TEST(Answers, OnlyAGrazeMayGoEitherWay) {
  const auto at = [](double y) { return Query{QueryKind::Ray, {-5, y}, {2, y}}; };
  EXPECT_EQ(fault(at(0.995), {}), "");
  EXPECT_EQ(fault(at(1.005), {{kCrate, 0, 4.0 / 7, {-1, 1.005}, {-1, 0}}}), "");
  EXPECT_EQ(fault(at(0.995), {{kCrate, 0, 4.0 / 7, {-1, 0.995}, {-0.6, -0.8}}}), "");
  EXPECT_NE(fault(at(0.985), {}), "");
  EXPECT_NE(fault(at(1.015), {{kCrate, 0, 4.0 / 7, {-1, 1.015}, {-1, 0}}}), "");
}

TEST(Answers, ARayDoesNotLeakThroughTheJointOfAChain) {
  const Query down{QueryKind::Ray, {0, 7}, {0, 3}};
  EXPECT_THAT(fault(down, {}), HasSubstr("missed"));
  EXPECT_EQ(fault(down, {{kRoof, 0, 0.5, {0, 5}, {std::sqrt(0.5), std::sqrt(0.5)}}}), "");
}

TEST(Answers, ACastPassesOverTheShapeThatItStartsIn) {
  const Query out{QueryKind::Ray, {0, 0}, {6, 0}};
  EXPECT_EQ(fault(out, {{kBall, 0, 0.5, {3, 0}, {-1, 0}}}), "");
  EXPECT_THAT(fault(out, {{kCrate, 0, 0, {0, 0}, {0, 0}}}), HasSubstr("starts in"));
}

TEST(Answers, AllHitsLeaveNoneOut) {
  const Query all{QueryKind::RayAll, kAcross.from, kAcross.to};
  EXPECT_EQ(fault(all, {kOnBall, kOnCrate}), "");
  EXPECT_THAT(fault(all, {kOnCrate}), HasSubstr("missed"));
  EXPECT_EQ(findings_of(all, {kOnBall, kOnCrate})["hit_count"], 2);
}

TEST(Answers, OverlapsGoByTheShapeAndNotItsBox) {
  const Query corner{QueryKind::BoxOverlap, {0.5, 0.8}, {3.2, 2}};
  EXPECT_EQ(fault(corner, {{kCrate}}), "");
  EXPECT_THAT(fault(corner, {{kCrate}, {kBall}}), HasSubstr("not there"));
  EXPECT_THAT(fault({QueryKind::PointOverlap, {4, 0}, {4, 0}}, {}), HasSubstr("missed"));
  EXPECT_EQ(fault({QueryKind::PointOverlap, {0, 4.5}, {0, 4.5}}, {}), "");
}

// The test finds each first touch in another way than the judge: by creeping up to it.
TEST(Answers, ACastShapeStopsWhereItFirstTouches) {
  Random random(5);
  const std::vector<std::vector<Vec2>> outlines = {
      {{0, 0}}, {{-0.3, -0.2}, {0.3, 0.2}}, {{-0.4, -0.3}, {0.4, -0.1}, {0, 0.5}}};
  const std::vector<std::string> targets = {
      "circle = 1", "box = [2, 1]", "box = [2, 1], corner_radius = 0.2",
      "capsule = { from = [-1, 0], to = [1, 0.5], radius = 0.5 }"};
  for (std::size_t trial = 0; trial < 120; ++trial) {
    const std::string toml = "body = [{ type = 'static', " + targets[trial % 4] +
                             " }]\nquery = [{ point = [0, 0] }]\nworld = { steps = 1 }";
    const Vec2 from = rotated({4, 0}, random.uniform(0, 7));
    const Query query{QueryKind::ShapeCast, from, Vec2{random.uniform(-0.3, 0.3), 0},
                      outlines[trial % 3], trial % 3 == 2 ? 0 : 0.25};
    double share = 0;
    const Scene scene = parse_scene(toml);
    for_each_part(scene.world.bodies[0].shapes[0], [&](const Convex& target) {
      std::vector<Vec2> points;
      for (int i = 0; i < 200; ++i) {
        const BodyState at{0, from + share * (query.to - from)};
        share -= depth_between(placed({query.points, query.radius}, at, points), target) /
                 length(query.to - from);
      }
    });
    const auto misses_before = [&](double end) {
      Query shorter = query;
      shorter.to = from + end * (query.to - from);
      return findings_of(shorter, {}, toml)["wrong_answers"];
    };
    EXPECT_EQ(misses_before(share), 0) << trial;
    EXPECT_EQ(misses_before(share + 0.03), 1) << trial;
  }
}

}  // namespace
}  // namespace physbench::testing
