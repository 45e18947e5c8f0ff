// No peer may fail a scene through our translation of it.
#include <gmock/gmock.h>

#include <algorithm>
#include <numbers>

#include "adapters/harness/worker.hpp"
#include "native_engines.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/support/state_hash.hpp"

namespace physbench {
namespace {

using std::numbers::pi;
using ::testing::Contains;
using ::testing::HasSubstr;

World world_of(const std::string& toml) { return parse_scene(toml).world; }

class Peer : public ::testing::TestWithParam<std::string> {
 protected:
  Differences build(const World& world, const Settings& overrides = {}) {
    const BuildReply reply =
        worker.build(world, effective_settings(worker.info(), Profile::Matched, overrides, "peer"));
    EXPECT_EQ(reply.unsupported, std::nullopt);
    return reply.differences;
  }

  std::vector<StepFrame> run(int steps) {
    const Segment segment{{}, 1.0 / 60, steps};
    return worker.step({&segment, 1}, StepMode::Frames).frames;
  }

  Worker worker{find_engine(GetParam()).command, {}};
};

/// A force held over Box2D 3's substeps would widen it threefold.
TEST_P(Peer, KeepsAnOrbit) {
  build(world_of(
      R"(world = { gravity = [0, 0], central_force = { center = [0, 0], strength = "8 * pi^2" } }
      body = [{ position = [2, 0], velocity = [0, "2 * pi"], circle = 0.1 }])"));
  double worst = 0;
  for (const StepFrame& frame : run(2400)) {
    worst = std::max(worst, std::abs(length(frame.bodies[0].position) - 2));
  }
  EXPECT_LT(worst, 0.06);
}

/// Every normal of this ground points up or forward, so the sled can only gain speed.
TEST_P(Peer, LetsASledOverTheCrestsOfATwoSidedChain) {
  World world = world_of(R"(world.gravity = [0, -10]
      defaults.friction = 0
      body = [{ position = [-2, 0.15], velocity = [2, 0], box = [1.6, 0.3] },
              { type = "static", chain = [[36, -21], [6, -1.7], [3, -0.5], [0, 0], [-6, 0]] }])");
  for (int order = 0; order < 2; ++order) {
    build(world);
    double slowest = 2;
    for (const StepFrame& frame : run(240)) slowest = std::min(slowest, frame.bodies[0].velocity.x);
    EXPECT_GT(slowest, 1.9);
    std::ranges::reverse(world.bodies[1].shapes[0].vertices);
  }
}

TEST_P(Peer, DampsNoKinematicBody) {
  build(world_of(R"(defaults.linear_damping = 2
      body = [{ type = "kinematic", velocity = [1, 0], circle = 1 }])"));
  EXPECT_NEAR(run(60).back().bodies[0].position.x, 1, 1e-4);
}

TEST_P(Peer, TurnsAHingeToALimitPastHalfATurn) {
  build(world_of(R"(world.gravity = [0, 0]
      body = [{ name = "arm", position = [1, 0], box = [2, 0.2] }, { name = "frame", type = "static" }]
      joint = [{ kind = "revolute", a = "frame", b = "arm", anchor = [0, 0], limit = [0, 4.5], motor = { speed = 1, max_force = 20 } }])"));
  EXPECT_LT(length(run(360).back().bodies[0].position - rotated({1, 0}, 4.5)), 0.02);
}

TEST_P(Peer, ReportsABallOnceAsItCrossesASensorOffCenter) {
  World world = world_of(R"(world.gravity = [0, 0]
      body = [{ position = [-3, 0.01], velocity = [3, 0], circle = 0.25 },
              { type = "static", circle = 0.5, sensor = true }])");
  world.contacts = true;
  build(world);
  int entries = 0;
  bool inside = false;
  for (const StepFrame& frame : run(120)) {
    entries += !inside && !frame.contacts.empty();
    inside = !frame.contacts.empty();
  }
  EXPECT_EQ(entries, 1);
}

TEST_P(Peer, CarriesABoxFromAFloorOntoALevelOneWayPlatform) {
  World world = world_of(R"(defaults.friction = 0
      body = [{ position = [-0.5, 0.4], velocity = [1, 0], box = [0.8, 0.8], fixed_rotation = true },
              { type = "static", position = [-2, -0.1], box = [4, 0.2] },
              { type = "static", position = [4, -0.1], box = [8, 0.2] }])");
  world.bodies[2].shapes[0].one_way = true;
  build(world);
  const Vec2 end = run(180).back().bodies[0].position;
  EXPECT_NEAR(end.x, 2.5, 0.05);
  EXPECT_NEAR(end.y, 0.4, 0.025);
}

/// From the arc at its end, the ray would next meet the inside of a capsule that is made of pieces.
TEST_P(Peer, CastsARayOutOfARoundedShape) {
  World world = world_of("body = [{ type = 'static', circle = 1 }]");
  world.bodies[0].shapes = {capsule_shape({-1, 0}, {1, 0}, 0.5)};
  world.queries = {QueryKind::RayAll};
  build(world);
  run(1);
  const Query queries[] = {{QueryKind::RayAll, {-1.2, 0}, {5, 0}},
                           {QueryKind::RayAll, {-5, 0}, {5, 0}}};
  const auto hits = worker.query(queries).hits;
  EXPECT_EQ(hits[0].size(), 0U);
  ASSERT_EQ(hits[1].size(), 1U);
  EXPECT_NEAR(hits[1][0].point.x, -1.5, 1e-4);
}

/// Each setting that the profile changes is a tolerance.
TEST_P(Peer, IsNeverLoosenedByTheProfileMatched) {
  ASSERT_FALSE(worker.info().settings.empty());
  for (const SettingInfo& setting : worker.info().settings) {
    EXPECT_LE(setting.matched.value_or(setting.shipped), setting.shipped) << setting.key;
  }
}

TEST_P(Peer, GivesTheLinesThatMixAndStepAsItDoes) {
  const bool has_own_substeps = GetParam().starts_with("box2d3");
  const World world = world_of(R"(world.friction_mixing = "min"
      body = [{ circle = 1, friction = 0.2 }, { circle = 1, friction = 0.5 }])");
  const auto setup = build(world, {{has_own_substeps ? "step_calls" : "substeps", 2.0}}).setup;
  EXPECT_THAT(setup, Contains(HasSubstr("fmin(a")));
  EXPECT_THAT(setup, Contains(HasSubstr("dt / stepCalls")));
  EXPECT_THAT(build(world).setup, ::testing::Not(Contains(HasSubstr("stepCalls"))));
}

INSTANTIATE_TEST_SUITE_P(Native, Peer, ::testing::ValuesIn(native_peers()), engine_test_name);

class Chipmunk : public Peer {};

TEST_P(Chipmunk, BevelsABoxWithoutChangingItsSize) {
  World world = world_of("body = [{ type = 'static', box = [2, 2] }]");
  world.queries = {QueryKind::Ray};
  EXPECT_THAT(build(world, {{"bevel", 0.1}}).approximations, Contains(HasSubstr("beveled")));
  run(1);
  const Query rays[] = {{.from = {3, 0}}, {.from = {3, 3}}};
  const auto hits = worker.query(rays).hits;
  EXPECT_NEAR(hits[0].at(0).point.x, 1, 1e-9);
  EXPECT_NEAR(hits[1].at(0).point.x, 0.9 + 0.1 / std::sqrt(2), 1e-9);
}

TEST_P(Chipmunk, UndoesTheShareOfAJointsErrorThatIsSet) {
  build(world_of(R"(world.gravity = [0, 0]
      body = [{ name = "a", position = [2, 0], circle = 0.1 }, { name = "b", type = "static" }]
      joint = [{ kind = "distance", a = "a", b = "b", length = 1 }])"),
        {{"joint_recovery", 0.3}});
  EXPECT_NEAR(run(2).back().bodies[0].position.x, 1.7, 1e-9);
}

TEST_P(Chipmunk, TakesItsFirstCallbackInMidRun) {
  World world =
      world_of("world.bounds = [-2, 0, 2, 4]\nbody = [{ position = [0, 0.5], circle = 0.5 }]");
  world.commands = {CommandKind::SetFilter, CommandKind::Remove};
  build(world);
  run(10);
  const Segment change{
      {{.kind = CommandKind::SetFilter, .filter = {.group = 1}}, {CommandKind::Remove}}, world.dt};
  EXPECT_EQ(worker.step({&change, 1}, StepMode::Frames).frames[0].bodies.size(), 4U);
}

INSTANTIATE_TEST_SUITE_P(Native, Chipmunk, ::testing::Values("chipmunk"), engine_test_name);

class Box2d3 : public Peer {};

/// A soft joint is a spring of its frequency, and sags by g/ω².
TEST_P(Box2d3, StiffensItsJointsAsSet) {
  const World world = world_of(R"(world.gravity = [0, -1000]
      body = [{ name = "a", circle = 0.1 }, { name = "b", type = "static" }]
      joint = [{ kind = "revolute", a = "a", b = "b" }])");
  for (const double hertz : {30.0, 120.0}) {
    build(world, {{"substeps", 8.0}, {"joint_hertz", hertz}});
    const double omega = 2 * pi * hertz;
    EXPECT_NEAR(-run(30).back().bodies[0].position.y * omega * omega / 1000, 1, 0.02);
  }
}

TEST_P(Box2d3, EndsInTheSameStateOnAnyNumberOfThreads) {
  World world = world_of(R"(world.bounds = [0, 0, 21, 30]
      body = [{ type = "static", position = [5, 4], box = [10, 0.2] },
              { count = 400, position = ["1 + i % 20 + 0.0003 * i", "1 + i / 20"], circle = 0.45 }])");
  world.bodies[0].shapes[0].one_way = true;
  const auto hash_on = [&](double threads) {
    build(world, {{"threads", threads}});
    return state_hash(run(30).back().bodies);
  };
  EXPECT_EQ(hash_on(2), hash_on(1));
}

INSTANTIATE_TEST_SUITE_P(Native, Box2d3, ::testing::ValuesIn(box2d3_engines()), engine_test_name);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Box2d3);

}  // namespace
}  // namespace physbench
