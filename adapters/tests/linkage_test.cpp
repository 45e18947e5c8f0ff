#include <gmock/gmock.h>

#include <numbers>

#include "adapters/harness/registry.hpp"
#include "adapters/harness/worker.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

using ::testing::HasSubstr;
using ::testing::Optional;

/// `count` bobs of 1 kg hang in a row, 1 m apart, from a hook 1 m beside its static body's origin.
World hanging(int count) {
  World world;
  world.bodies.push_back({.type = BodyType::Static, .position = {-1, 0}});
  for (BodyId id = 1; static_cast<int>(id) <= count; ++id) {
    world.bodies.push_back({.id = id,
                            .position = {0, -1.0 * id},
                            .shapes = {{.radius = 0.1, .filter = {.group = -1}}}});
    world.joints.push_back({.kind = JointKind::Distance,
                            .a = id,
                            .b = id - 1,
                            .anchor_b = {id == 1 ? 1.0 : 0.0, 0},
                            .length = 1});
  }
  return world;
}

struct Trial {
  Trial(std::string_view engine, const World& world)
      : worker(find_engine(engine).command, {}),
        built(
            worker.build(world, effective_settings(worker.info(), Profile::Matched, {}, engine))) {}

  Frame after(int steps, double dt) {
    const Segment segment{{}, dt, steps};
    worker.step({&segment, 1}, StepMode::Timed);
    return worker.read();
  }

  Worker worker;
  BuildReply built;
};

TEST(Linkage, EachEngineAcceptsOnlyItsOwnStructure) {
  World net = hanging(3);
  net.joints.push_back({.kind = JointKind::Spring, .a = 1, .b = 3, .length = 2, .stiffness = 10});
  EXPECT_EQ(Trial("double-pendulum", hanging(2)).built.unsupported, std::nullopt);
  EXPECT_THAT(Trial("double-pendulum", hanging(3)).built.unsupported,
              Optional(HasSubstr("two bodies")));
  EXPECT_EQ(Trial("rope", hanging(3)).built.unsupported, std::nullopt);
  EXPECT_THAT(Trial("rope", net).built.unsupported, Optional(HasSubstr("no rope")));
  EXPECT_EQ(Trial("cloth", net).built.unsupported, std::nullopt);
  EXPECT_THAT(Trial("cloth", hanging(3)).built.unsupported, Optional(HasSubstr("no cloth")));
}

TEST(Linkage, DeclinesWhatItWouldOtherwiseIgnore) {
  const auto reason = [](auto change) {
    World world = hanging(3);
    change(world);
    return Trial("rope", world).built.unsupported.value_or("accepted");
  };
  EXPECT_THAT(reason([](World& w) { w.bodies[3].shapes[0].filter = {}; }), HasSubstr("collide"));
  EXPECT_THAT(reason([](World& w) { w.joints.pop_back(); }), HasSubstr("without a joint"));
  EXPECT_THAT(reason([](World& w) { w.joints[1].anchor_a = {0.1, 0}; }), HasSubstr("centers"));
  EXPECT_THAT(reason([](World& w) { w.joints[1].limit = {0, 1}; }), HasSubstr("limits"));
  EXPECT_THAT(reason([](World& w) { w.bodies[1].gravity_scale = 2; }), HasSubstr("gravity"));
  EXPECT_THAT(reason([](World& w) { w.central_force = {{}, 1}; }), HasSubstr("central"));
  EXPECT_THAT(reason([](World& w) {
                w.joints[1] = {
                    .kind = JointKind::Spring, .a = 1, .b = 2, .length = 1, .stiffness = 1e9};
              }),
              HasSubstr("substeps"));
}

TEST(Linkage, ThePendulumSwingsInItsSlowModeUnderSidewaysGravity) {
  World world = hanging(2);
  world.gravity = {9.8, 0};
  const double rate = std::sqrt(9.8 * (2 - std::numbers::sqrt2));
  world.bodies[1].position = {1, 0};
  world.bodies[2].position = {2, 0};
  world.bodies[1].velocity = {0, 0.001 * rate};
  world.bodies[2].velocity = {0, 0.001 * (1 + std::numbers::sqrt2) * rate};
  world.bodies[2].angular_velocity = 2;
  const double quarter = std::numbers::pi / 2 / rate;
  const Frame frame = Trial("double-pendulum", world).after(40, quarter / 40);
  EXPECT_NEAR(frame[1].position.y, 0.001, 1e-7);
  EXPECT_NEAR(frame[2].position.y, 0.001 * (1 + std::numbers::sqrt2), 1e-7);
  EXPECT_NEAR(length(frame[2].velocity), 0, 1e-6);
  EXPECT_NEAR(frame[2].angle, 2 * quarter, 1e-9);
}

TEST(Linkage, ARopeDeclaresItsSpringsAndSurvivesLongFrames) {
  World world = hanging(10);
  world.bodies[10].mass = 20;
  world.bodies[10].velocity = {3, 0};
  Trial trial("rope", world);
  EXPECT_THAT(trial.built.differences.approximations,
              ::testing::ElementsAre(HasSubstr("distance joint")));
  const Vec2 end = trial.after(12, 0.1)[10].position;
  EXPECT_NEAR(length(end), 10, 0.05);
  EXPECT_GT(end.x, 2);
}

}  // namespace
}  // namespace physbench
