#include <gmock/gmock.h>

#include <memory>
#include <numbers>

#include "physbench/capture_box2d.hpp"
#include "physbench/capture_chipmunk.hpp"
#include "scenarios/format/loader.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Capture : public ::testing::Test {
 protected:
  World saved() const { return find_scenes({path})[0].instantiate({}).world; }

  b2Body* add_body(b2BodyType type, b2Vec2 position, const b2Shape& shape) {
    b2BodyDef definition;
    definition.type = type;
    definition.position = position;
    b2Body* body = box2d.CreateBody(&definition);
    body->CreateFixture(&shape, 2);
    return body;
  }

  static b2CircleShape circle(float radius, b2Vec2 center) {
    b2CircleShape shape;
    shape.m_radius = radius;
    shape.m_p = center;
    return shape;
  }

  testing::ScratchDir folder;
  std::string path = folder / "level.toml";
  b2World box2d{{0, -10}};
};

TEST_F(Capture, Box2dKeepsTheStateOfARunningWorld) {
  const b2Vec2 points[] = {{5, 0}, {-5, 0}, {-5, 5}};
  b2ChainShape chain;
  chain.CreateLoop(points, 3);
  b2Body* ground = add_body(b2_staticBody, {0, -20}, chain);
  b2Body* ball = add_body(b2_dynamicBody, {1, 2}, circle(0.5F, {0.25F, 0}));
  ball->SetLinearDamping(0.1F);
  ball->GetFixtureList()->SetRestitution(0.3F);
  b2RevoluteJointDef hinge;
  hinge.Initialize(ground, ball, {0, 2});
  hinge.enableLimit = hinge.enableMotor = true;
  hinge.lowerAngle = -2;
  hinge.motorSpeed = 3;
  hinge.maxMotorTorque = 4;
  box2d.CreateJoint(&hinge);
  for (int step = 0; step < 10; ++step) box2d.Step(1.0F / 60, 8, 3);

  const CaptureResult result = save_scene(box2d, path);
  ASSERT_TRUE(result) << result.error;
  EXPECT_THAT(result.notes, ElementsAre());
  const World world = saved();
  ASSERT_EQ(world.bodies.size(), 2U);
  EXPECT_EQ(world.gravity, (Vec2{0, -10}));
  const Shape& loop = world.bodies[0].shapes.at(0);
  EXPECT_TRUE(loop.loop && loop.one_sided);
  EXPECT_THAT(loop.vertices, ElementsAre(Vec2{5, 0}, Vec2{-5, 0}, Vec2{-5, 5}));
  const Body& body = world.bodies[1];
  EXPECT_EQ(static_cast<float>(body.position.y), ball->GetPosition().y);
  EXPECT_EQ(static_cast<float>(body.velocity.y), ball->GetLinearVelocity().y);
  EXPECT_EQ(static_cast<float>(body.angular_velocity), ball->GetAngularVelocity());
  EXPECT_NEAR(body.mass, std::numbers::pi / 2, 1e-6);
  EXPECT_NEAR(body.inertia, body.mass * 0.125, 1e-6);
  EXPECT_EQ(body.center_of_mass, (Vec2{0.25, 0}));
  EXPECT_EQ(body.linear_damping, 0.1);
  EXPECT_EQ(body.shapes.at(0).friction, 0.2);
  EXPECT_EQ(body.shapes.at(0).restitution, 0.3);
  EXPECT_THAT(world.joints, ElementsAre(Joint{.b = 1,
                                              .anchor_a = {0, 22},
                                              .anchor_b = {-1, 0},
                                              .limit = JointLimit{-2, 0},
                                              .motor = JointMotor{3, 4}}));
}

TEST_F(Capture, Box2dTellsRodsRopesAndSpringsApartAndListsTheRest) {
  b2Body* a = add_body(b2_staticBody, {0, 0}, circle(1, {0, 0}));
  b2Body* b = add_body(b2_dynamicBody, {3, 4}, circle(1, {0, 0}));
  b2EdgeShape edge;
  edge.SetTwoSided({0, 0}, {1, 0});
  b->CreateFixture(&edge, 1);
  add_body(b2_dynamicBody, {9, 9}, circle(1, {0, 0}))->SetEnabled(false);
  b2DistanceJointDef distance;
  distance.Initialize(a, b, {0, 0}, {3, 4});
  distance.stiffness = 7;
  box2d.CreateJoint(&distance);
  distance.minLength = 1;
  box2d.CreateJoint(&distance);
  distance.stiffness = 0;
  box2d.CreateJoint(&distance);
  b2FrictionJointDef friction;
  friction.Initialize(a, b, {0, 0});
  box2d.CreateJoint(&friction);

  EXPECT_THAT(save_scene(box2d, path).notes,
              ElementsAre("left out: chain or edge on a dynamic body (1)",
                          "left out: disabled body (1)", "left out: friction joint (1)"));
  const Joint rod{.kind = JointKind::Distance, .b = 1, .length = 5};
  Joint rope = rod;
  rope.limit = {1, 5};
  Joint spring = rope;
  spring.kind = JointKind::Spring;
  spring.stiffness = 7;
  EXPECT_THAT(saved().joints, ElementsAre(rod, spring, rope));
}

TEST_F(Capture, Box2dKeepsWheelsGearsPulleysAndWhatTheGameAdds) {
  b2Body* frame = add_body(b2_staticBody, {0, 0}, circle(1, {0, 0}));
  b2Body* left = add_body(b2_dynamicBody, {-2, 0}, circle(1, {0, 0}));
  b2Body* right = add_body(b2_dynamicBody, {2, 0}, circle(1, {0, 0}));
  b2GearJointDef gear;
  for (b2Body* body : {left, right}) {
    b2RevoluteJointDef hinge;
    hinge.Initialize(frame, body, body->GetPosition());
    (body == left ? gear.joint2 : gear.joint1) = box2d.CreateJoint(&hinge);
  }
  gear.bodyA = right;
  gear.bodyB = left;
  gear.ratio = 2;
  box2d.CreateJoint(&gear);
  b2PulleyJointDef pulley;
  pulley.Initialize(left, right, {-2, 4}, {2, 3}, {-2, 1}, {2, 0}, 2);
  pulley.collideConnected = false;
  box2d.CreateJoint(&pulley);
  b2WheelJointDef wheel;
  wheel.Initialize(frame, left, {-2, 0}, {0, 1});
  wheel.stiffness = 30;
  box2d.CreateJoint(&wheel);
  b2WeldJointDef weld;
  weld.Initialize(left, right, {0, 0});
  weld.stiffness = 7;
  weld.damping = 2;
  box2d.CreateJoint(&weld);

  const b2Fixture* top = frame->GetFixtureList();
  EXPECT_THAT(save_scene(box2d, path, {.one_way = {top}, .surface_speed = {{top, 3}}}).notes,
              ElementsAre());
  const World world = saved();
  ASSERT_EQ(world.joints.size(), 6U);
  EXPECT_EQ(world.joints[2],
            (Joint{.kind = JointKind::Gear, .a = 2, .b = 1, .joint_a = 1, .ratio = 2}));
  EXPECT_EQ(world.joints[3], (Joint{.kind = JointKind::Pulley,
                                    .a = 1,
                                    .b = 2,
                                    .anchor_a = {0, 1},
                                    .length = 9,
                                    .ratio = 2,
                                    .ground_a = {-2, 4},
                                    .ground_b = {2, 3}}));
  EXPECT_EQ(
      world.joints[4],
      (Joint{
          .kind = JointKind::Wheel, .b = 1, .anchor_a = {-2, 0}, .axis = {0, 1}, .stiffness = 30}));
  EXPECT_EQ(world.joints[5].angular_spring, (AngularSpring{7, 2}));
  EXPECT_TRUE(world.bodies[0].shapes[0].one_way);
  EXPECT_EQ(world.bodies[0].shapes[0].surface_speed, 3);
}

TEST_F(Capture, AFileIsReplacedOnlyWhenAsked) {
  add_body(b2_dynamicBody, {0, 0}, circle(1, {0, 0}));
  folder.write("level.toml", "mine");
  EXPECT_THAT(save_scene(box2d, path).error, HasSubstr("exists"));
  EXPECT_EQ(testing::read_file(path), "mine");
  EXPECT_THAT(save_scene(box2d, folder / "no/folder.toml").error, HasSubstr("cannot write"));
  EXPECT_TRUE(save_scene(box2d, path, {.overwrite = true}));
  EXPECT_EQ(saved().bodies.size(), 1U);
}

// Frees what a test adds, after the space.
class ChipmunkCapture : public Capture {
 protected:
  ~ChipmunkCapture() override {
    cpSpaceFree(space);
    std::for_each(joints_.begin(), joints_.end(), cpConstraintFree);
    std::for_each(shapes_.begin(), shapes_.end(), cpShapeFree);
    std::for_each(bodies_.begin(), bodies_.end(), cpBodyFree);
  }
  cpBody* add(cpBody* body) { return bodies_.emplace_back(cpSpaceAddBody(space, body)); }
  cpShape* add(cpShape* shape) { return shapes_.emplace_back(cpSpaceAddShape(space, shape)); }
  cpConstraint* add(cpConstraint* joint) {
    return joints_.emplace_back(cpSpaceAddConstraint(space, joint));
  }

  cpSpace* space = cpSpaceNew();
  cpBody* ground = cpSpaceGetStaticBody(space);

 private:
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
  std::vector<cpConstraint*> joints_;
};

TEST_F(ChipmunkCapture, PixelsBecomeMetersAndConventionsAreTranslated) {
  cpSpaceSetGravity(space, {0, 900});
  cpSpaceSetDamping(space, 0.5);
  cpShapeSetFriction(add(cpSegmentShapeNew(ground, {0, 500}, {400, 500}, 10)), 0.9);
  cpBody* crate = add(cpBodyNew(3, 2000));
  cpBodySetPosition(crate, {100, 200});
  cpBodySetAngularVelocity(crate, 2);
  cpShapeSetFilter(add(cpBoxShapeNew(crate, 40, 20, 0)), {77, 4, CP_ALL_CATEGORIES});
  add(cpBodyNew(1, INFINITY));
  cpSpaceStep(space, 0.01);

  ASSERT_TRUE(save_scene(space, path, {.pixels_per_meter = 100, .y_down = true}));
  const World world = saved();
  ASSERT_EQ(world.bodies.size(), 3U);
  EXPECT_EQ(world.dt, 0.01);
  EXPECT_EQ(world.gravity, (Vec2{0, -9}));
  EXPECT_EQ(world.friction_mixing, Mixing::Multiply);
  const Body& body = world.bodies[0];
  EXPECT_EQ(body.position, (Vec2{1, -2}));
  EXPECT_DOUBLE_EQ(body.angular_velocity, -cpBodyGetAngularVelocity(crate));
  EXPECT_DOUBLE_EQ(body.inertia, 0.2);
  EXPECT_DOUBLE_EQ(body.linear_damping, std::numbers::ln2);
  EXPECT_DOUBLE_EQ(area(body.shapes.at(0)), 0.08);
  EXPECT_EQ(body.shapes[0].filter, (Filter{4, 0xFFFF, -1}));
  EXPECT_TRUE(world.bodies[1].fixed_rotation);
  EXPECT_THAT(world.bodies[2].shapes, ElementsAre(Shape{.kind = ShapeKind::Capsule,
                                                        .radius = 0.1,
                                                        .vertices = {{0, -5}, {4, -5}},
                                                        .friction = 0.9,
                                                        .filter = {.category = 0xFFFF}}));
}

TEST_F(ChipmunkCapture, ConstraintsOnOnePairBecomeOneJoint) {
  cpBody* wheel = add(cpBodyNew(1, 1));
  cpBody* arm = add(cpBodyNew(1, 1));
  add(cpPivotJointNew(ground, wheel, cpvzero));
  cpConstraintSetMaxForce(add(cpSimpleMotorNew(ground, wheel, 2)), 1000);
  add(cpRotaryLimitJointNew(wheel, ground, -1, 3));
  add(cpPivotJointNew(wheel, arm, cpvzero));
  add(cpGearJointNew(wheel, arm, 0, 1));
  add(cpRatchetJointNew(ground, arm, 0, -100));
  for (int step = 0; step < 5; ++step) cpSpaceStep(space, 0.01);

  EXPECT_THAT(save_scene(space, path).notes, ElementsAre("left out: ratchet joint (1)"));
  const World world = saved();
  ASSERT_EQ(world.joints.size(), 2U);
  EXPECT_EQ(world.joints[0].limit, (JointLimit{-3, 1}));
  EXPECT_NEAR(world.joints[0].motor.value().speed, cpBodyGetAngularVelocity(wheel), 0.01);
  EXPECT_EQ(world.joints[1].kind, JointKind::Weld);
}

TEST_F(ChipmunkCapture, GearsSpringsAndBeltsActAsInChipmunk) {
  cpSpaceSetGravity(space, {0, -10});
  cpBody* first = add(cpBodyNew(1, 1));
  cpBody* second = add(cpBodyNew(1, 1));
  cpBody* crate = add(cpBodyNew(1, INFINITY));
  cpBodySetPosition(crate, {0, 0.6});
  cpShapeSetFriction(add(cpBoxShapeNew(crate, 1, 1, 0.05)), 1);
  cpShape* belt = add(cpSegmentShapeNew(ground, {-50, 0}, {50, 0}, 0.05));
  cpShapeSetFriction(belt, 1);
  cpShapeSetSurfaceVelocity(belt, {-2, 0});
  add(cpPivotJointNew(first, ground, cpvzero));
  add(cpPivotJointNew(ground, second, cpvzero));
  add(cpDampedRotarySpringNew(first, ground, 0.5, 50, 20));
  add(cpGearJointNew(first, second, 0, 2));
  add(cpGrooveJointNew(ground, add(cpBodyNew(1, 1)), {-40, 0.6}, {40, 0.6}, cpvzero));
  for (int step = 0; step < 500; ++step) cpSpaceStep(space, 0.01);

  ASSERT_TRUE(save_scene(space, path));
  const World world = saved();
  ASSERT_EQ(world.joints.size(), 4U);
  EXPECT_NEAR(world.joints[0].reference_angle, cpBodyGetAngle(first), 0.01);
  EXPECT_EQ(world.joints[0].angular_spring, (AngularSpring{50, 20}));
  EXPECT_EQ(std::tuple(world.joints[2].kind, world.joints[2].limit),
            std::tuple(JointKind::Wheel, JointLimit{0, 80}));
  EXPECT_NEAR(cpBodyGetAngle(first) + world.joints[3].ratio * cpBodyGetAngle(second), 0, 0.01);
  EXPECT_EQ(world.bodies[2].shapes.at(0).corner_radius, 0.05);
  EXPECT_NEAR(world.bodies[4].shapes.at(0).surface_speed, cpBodyGetVelocity(crate).x, 0.01);
}

TEST_F(ChipmunkCapture, ASleepingBodyKeepsItsShapesAndJoints) {
  cpSpaceSetSleepTimeThreshold(space, 0.5);
  cpBody* body = add(cpBodyNew(1, 1));
  add(cpCircleShapeNew(body, 1, cpvzero));
  add(cpPinJointNew(ground, body, {0, 2}, cpvzero));
  cpBodySleep(body);

  ASSERT_TRUE(save_scene(space, path));
  const World world = saved();
  EXPECT_FALSE(world.bodies.at(0).awake);
  EXPECT_EQ(world.bodies[0].shapes.size(), 1U);
  EXPECT_EQ(world.joints.at(0).length, 2);
}

}  // namespace
}  // namespace physbench
