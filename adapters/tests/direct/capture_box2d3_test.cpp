#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "physbench/capture_box2d3.h"
#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/testing/support.hpp"

extern "C" bool save_from_c(b2WorldId world, const char* path);

namespace physbench {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Box2d3Capture : public ::testing::Test {
 protected:
  ~Box2d3Capture() override { b2DestroyWorld(world); }

  Scene saved() const { return find_scenes({path})[0].instantiate({}); }

  b2BodyId add(b2BodyType type, float x, float y, float angle = 0, const char* name = nullptr) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = type;
    definition.position = {x, y};
    definition.rotation = {std::cos(angle), std::sin(angle)};
    definition.name = name;
    return bodies.emplace_back(b2CreateBody(world, &definition));
  }

  b2BodyId add_box(float x, float y, float angle = 0) {
    const b2Polygon box = b2MakeBox(0.5F, 0.25F);
    const b2BodyId body = add(b2_dynamicBody, x, y, angle);
    b2CreatePolygonShape(body, &plain, &box);
    return body;
  }

  // At a point of b, with the joint's angle 0 as they stand.
  template <typename Definition>
  static Definition joining(Definition joint, b2BodyId a, b2BodyId b, b2Vec2 on_b,
                            b2Vec2 axis = {1, 0}) {
    const b2Vec2 on_a = b2Body_GetLocalPoint(a, b2Body_GetWorldPoint(b, on_b));
    const b2Rot relative = b2InvMulRot(b2Body_GetRotation(a), b2Body_GetRotation(b));
#if PHYSBENCH_BOX2D_3_2
    joint.base.bodyIdA = a;
    joint.base.bodyIdB = b;
    joint.base.localFrameA = {on_a, { axis.x, axis.y }};
    joint.base.localFrameB = {on_b, b2InvMulRot(relative, {axis.x, axis.y})};
#else
    joint.bodyIdA = a;
    joint.bodyIdB = b;
    joint.localAnchorA = on_a;
    joint.localAnchorB = on_b;
    if constexpr (requires { joint.localAxisA; }) joint.localAxisA = axis;
    if constexpr (requires { joint.referenceAngle; })
      joint.referenceAngle = std::atan2(relative.s, relative.c);
#endif
    return joint;
  }

  template <typename Definition>
  static Definition sprung(Definition joint) {
    joint.enableSpring = true;
    joint.hertz = 1.5F;
    joint.dampingRatio = 0.2F;
    return joint;
  }

  void add_jointed_bodies(b2BodyId frame) {
    auto hinge = sprung(joining(b2DefaultRevoluteJointDef(), frame, add_box(0, 10, 3), {-0.5F, 0}));
    hinge.targetAngle = 0.4F;
    b2CreateRevoluteJoint(world, &hinge);
    auto slider =
        joining(b2DefaultPrismaticJointDef(), frame, add_box(4, 10, 0.5F), {0, 0}, {0.6F, 0.8F});
    slider.enableLimit = slider.enableMotor = true;
    slider.upperTranslation = 0.7F;
    slider.motorSpeed = 1;
    slider.maxMotorForce = 50;
    b2CreatePrismaticJoint(world, &slider);
    auto wheel = sprung(joining(b2DefaultWheelJointDef(), frame, add_box(8, 10), {0, 0}, {0, 1}));
    wheel.enableMotor = true;
    wheel.motorSpeed = 2;
    wheel.maxMotorTorque = 9;
    b2CreateWheelJoint(world, &wheel);
    auto weld = joining(b2DefaultWeldJointDef(), frame, add_box(12, 10, -1), {-0.5F, 0});
    weld.angularHertz = 2;
    b2CreateWeldJoint(world, &weld);
    auto spring = sprung(joining(b2DefaultDistanceJointDef(), frame, add_box(16, 10), {0, 0}));
    spring.length = 2;
    b2CreateDistanceJoint(world, &spring);
    b2Body_SetTransform(bodies.back(), {16, 7}, b2Rot_identity);
  }

  testing::ScratchDir folder;
  std::string path = folder / "level.toml";
  b2WorldDef settings = b2DefaultWorldDef();
  b2WorldId world = b2CreateWorld(&settings);
  b2ShapeDef plain = b2DefaultShapeDef();
  std::vector<b2BodyId> bodies;
};

TEST_F(Box2d3Capture, TheSavedSceneFollowsTheGamesOwnTrajectory) {
  b2ShapeDef belt = plain;
  belt.material.tangentSpeed = 1.5F;
  const b2Polygon floor = b2MakeBox(10, 0.5F);
  b2CreatePolygonShape(add(b2_staticBody, 0, -0.5F), &belt, &floor);
  const b2Capsule capsule{{-0.5F, 0}, {0.5F, 0}, 0.25F};
  b2CreateCapsuleShape(add(b2_dynamicBody, -4, 0.5F), &plain, &capsule);
  const b2Polygon rounded = b2MakeRoundedBox(0.4F, 0.2F, 0.1F);
  b2CreatePolygonShape(add(b2_dynamicBody, 4, 0.5F), &plain, &rounded);
  add_jointed_bodies(add(b2_staticBody, 1, 20, -0.5F));  // It has no shape to be found by.

  ASSERT_TRUE(save_from_c(world, path.c_str()));
  EXPECT_THAT(saved().notes, ::testing::Not(::testing::Contains(HasSubstr("left out"))));
  for (int step = 0; step < 60; ++step) b2World_Step(world, 1.0F / 60, 4);
  testing::Outcome trace =
      testing::run_physbench({"trace", path, "--engine", PHYSBENCH_PEER_NAME, "--every", "60"});
  ASSERT_EQ(trace.exit_code, 0) << trace.err;
  std::ranges::replace(trace.out, ',', ' ');
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const std::size_t at =
        trace.out.find(" body_" + std::to_string(i) + " ", trace.out.find("\n60 "));
    ASSERT_NE(at, std::string::npos);
    std::string name;
    BodyState state;
    ASSERT_TRUE(std::istringstream(trace.out.substr(at)) >> name >> state.position.x >>
                state.position.y >> state.angle);
    EXPECT_NEAR(state.position.x, b2Body_GetPosition(bodies[i]).x, 0.003) << name;
    EXPECT_NEAR(state.position.y, b2Body_GetPosition(bodies[i]).y, 0.003) << name;
    EXPECT_NEAR(std::sin(state.angle), b2Body_GetRotation(bodies[i]).s, 0.01) << name;
  }
}

TEST_F(Box2d3Capture, ChainsBeltsAndPixelsAreMirroredWithYDown) {
  const b2Vec2 points[] = {{0, 0}, {400, 0}, {400, 200}, {0, 200}};
  b2ChainDef chain = b2DefaultChainDef();
  chain.points = points;
  chain.count = 4;
  chain.isLoop = true;
  b2CreateChain(add(b2_staticBody, 0, 0, 0, "a \"{b}\""), &chain);
  b2ShapeDef belt = plain;
  belt.material.tangentSpeed = 50;
  belt.material.rollingResistance = 0.25F;
  const b2Polygon plank = b2MakeBox(100, 5);
  b2CreatePolygonShape(add(b2_staticBody, 600, 300), &belt, &plank);

  const physbench_capture_options options{
      .pixels_per_meter = 100, .y_down = true, .is_one_way = [](b2ShapeId shape) {
        return b2Shape_GetType(shape) == b2_polygonShape;
      }};
  EXPECT_STREQ(physbench_save_scene(world, path.c_str(), &options).notes, "");
  const Scene scene = saved();
  EXPECT_EQ(scene.labels.at(0).name, "a___b___0");
  const Shape& loop = scene.world.bodies[0].shapes.at(0);
  EXPECT_TRUE(loop.loop && loop.one_sided);
  // Still counterclockwise, so still solid outside.
  EXPECT_THAT(loop.vertices, ElementsAre(Vec2{0, -2}, Vec2{4, -2}, Vec2{4, 0}, Vec2{0, 0}));
  const Shape& top = scene.world.bodies.at(1).shapes.at(0);
  EXPECT_EQ(std::tuple(top.surface_speed, top.rolling_resistance, top.one_way),
            std::tuple(-0.5, 0.25, true));
}

TEST_F(Box2d3Capture, ListsWhatItCannotFindAndReplacesAFileOnlyWhenAsked) {
  b2DestroyBody(add_box(0, 0));
  const b2BodyId falling = add_box(2, 0);
  b2Body_Disable(add_box(4, 0));
  plain.filter.maskBits = 0;
  add_box(6, 0);
  for (int step = 0; step < 5; ++step) b2World_Step(world, 1.0F / 60, 4);
  folder.write("level.toml", "mine");
  EXPECT_THAT(physbench_save_scene(world, path.c_str(), nullptr).error, HasSubstr("exists"));
  EXPECT_EQ(testing::read_file(path), "mine");
  EXPECT_THAT(physbench_save_scene(world, (folder / "no/folder").c_str(), nullptr).error,
              HasSubstr("cannot write"));
  const physbench_capture_options options{.overwrite = true};
  EXPECT_STREQ(physbench_save_scene(world, path.c_str(), &options).notes,
               "left out: body that is disabled, or is at rest and collides with nothing (1)\n");
  const World scene = saved().world;
  ASSERT_EQ(scene.bodies.size(), 2U);
  EXPECT_EQ(static_cast<float>(scene.bodies[0].velocity.y), b2Body_GetLinearVelocity(falling).y);
  EXPECT_EQ(scene.bodies[1].shapes.at(0).filter.mask, 0);
}

}  // namespace
}  // namespace physbench
