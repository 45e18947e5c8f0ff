// An adapter declares a difference when the world uses the feature, and only then.
#include <gmock/gmock.h>

#include "adapters/harness/worker.hpp"
#include "native_engines.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class Built {
 public:
  Built(const std::string& engine, const World& world, const Settings& overrides = {})
      : worker_(find_engine(engine).command, {}) {
    reply_ = worker_.build(world,
                           effective_settings(worker_.info(), Profile::Matched, overrides, engine));
  }
  Built(const std::string& engine, const char* toml, const Settings& overrides = {})
      : Built(engine, parse_scene(toml).world, overrides) {}

  const BuildReply& reply() const { return reply_; }
  const std::vector<std::string>& declared() const { return reply_.differences.approximations; }
  const std::vector<Shape>& stand_in() const { return reply_.differences.stand_ins.at(0).shapes; }

  BodyState first_body_after(int steps, double dt) {
    const Segment segment{{}, dt, steps};
    worker_.step({&segment, 1}, StepMode::Timed);
    return worker_.read().at(0);
  }

 private:
  Worker worker_;
  BuildReply reply_;
};

TEST(Declarations, FrictionlessCirclesInABoxAreExactOnEveryEngine) {
  for (const std::string& engine : native_engines()) {
    const Built built(engine, R"(world.bounds = [0, 0, 9, 9]
      body = [{ count = 3, position = ["1 + i", 1], circle = 0.4, friction = 0, restitution = 1 }])");
    EXPECT_THAT(built.declared(), IsEmpty()) << engine;
    EXPECT_THAT(built.reply().differences.stand_ins, IsEmpty()) << engine;
  }
}

TEST(Declarations, TheMinimalEngineMissesFrictionOnlyWhereTwoBodiesCouldRub) {
  EXPECT_THAT(Built("minimal", "body = [{ circle = 1 }]").declared(), IsEmpty());
  EXPECT_THAT(Built("minimal", "body = [{ circle = 1, count = 2 }]").declared(),
              ElementsAre("friction: none (within 400%)", "rotation: none (within 100%)"));
  EXPECT_THAT(
      Built("minimal", "body = [{ circle = 1, count = 2, fixed_rotation = true }]").declared(),
      ElementsAre("friction: none (within 400%)"));
}

TEST(Declarations, TheMinimalEnginesBoundsIgnoreALivelierWall) {
  EXPECT_THAT(Built("minimal", R"(material.rubber.restitution = 0.9
      world = { bounds = [-5, -5, 5, 5], bounds_material = "rubber" }
      body = [{ circle = 1, friction = 0 }])")
                  .declared(),
              ElementsAre(StartsWith("restitution:")));
}

TEST(StandIns, ADynamicBoxIsOneInscribedCircle) {
  const Built built("minimal", "body = [{ box = [0.5, 3] }]");
  ASSERT_EQ(built.stand_in().size(), 1U);
  EXPECT_DOUBLE_EQ(built.stand_in()[0].radius, 0.25);
  EXPECT_EQ(built.stand_in()[0].center, Vec2{});
}

TEST(StandIns, AStaticBoxIsARowOutwardFromItsCenter) {
  const Built built("minimal", "body = [{ type = 'static', box = [0.5, 3] }]");
  std::vector<double> distances;
  for (const Shape& circle : built.stand_in()) {
    EXPECT_DOUBLE_EQ(circle.radius, 0.25);
    EXPECT_EQ(circle.center.x, 0);
    distances.push_back(std::abs(circle.center.y));
  }
  EXPECT_THAT(distances, ElementsAre(0, 0.5, 0.5, 1, 1));
}

TEST(StandIns, AnEndlessRowIsDeclined) {
  EXPECT_TRUE(
      Built("minimal", "body = [{ type = 'static', box = [1000, 0.01] }]").reply().unsupported);
}

TEST(MinimalSettings, ReachTheEngine) {
  const char* fall = "world.gravity = [0, -10]\nbody = [{ circle = 1 }]";
  const auto fallen = [&](const Settings& settings) {
    return -Built("minimal", fall, settings).first_body_after(1, 0.5).position.y;
  };
  EXPECT_DOUBLE_EQ(fallen({}), 2.5);
  EXPECT_DOUBLE_EQ(fallen({{"integrator", std::string("explicit")}}), 0);
  EXPECT_DOUBLE_EQ(fallen({{"max_dt", 0.25}}), 0.625);
  EXPECT_DOUBLE_EQ(fallen({{"max_speed", 2.0}}), 1);
  EXPECT_DOUBLE_EQ(fallen({{"substeps", 2.0}}), 0.625 + 1.25);
  EXPECT_DOUBLE_EQ(fallen({{"substeps", 2.0}, {"max_dt", 0.25}}), (0.625 + 1.25) / 4);
}

TEST(Declarations, Box2dSaysWhenFloatsLoseAnInertia) {
  World world = parse_scene("body = [{ circle = 1, offset = [3, 0] }]").world;
  EXPECT_THAT(Built("box2d", world).declared(), IsEmpty());
  world.bodies[0].inertia = 1e-9;
  EXPECT_THAT(Built("box2d", world).declared(), ElementsAre(StartsWith("inertia:")));
}

TEST(Declarations, Box2dSaysWhenItLengthensASpring) {
  EXPECT_THAT(Built("box2d", R"(body = [{ name = "a", circle = 1 }, { name = "b", circle = 1 }]
      joint = [{ kind = "spring", a = "a", b = "b", length = 0, stiffness = 1 }])")
                  .declared(),
              ElementsAre("spring joint: at least 5 mm long"));
}

TEST(Declarations, EnginesWithoutContinuousCollisionSaySoForABullet) {
  for (const char* engine : {"minimal", "chipmunk"}) {
    EXPECT_THAT(Built(engine, "body = [{ circle = 1, bullet = true }]").declared(),
                ElementsAre(StartsWith("bullet:")));
  }
}

}  // namespace
}  // namespace physbench
