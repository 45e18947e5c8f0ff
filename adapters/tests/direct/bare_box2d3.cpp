#include <box2d/box2d.h>
#include <gtest/gtest.h>

#include <cmath>

#include "bare_engine.hpp"

namespace physbench::testing {
namespace {

using Position = decltype(b2BodyDef::position);
constexpr bool kIs32 = PHYSBENCH_BOX2D_3_2;

b2Vec2 narrow(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
Position place(Vec2 v) {
  using Real = decltype(Position::x);
  return {static_cast<Real>(v.x), static_cast<Real>(v.y)};
}

class BareBox2d3 final : public BareEngine {
 public:
  BareBox2d3() {
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = b2Vec2_zero;
    definition.enableSleep = false;
    world = b2CreateWorld(&definition);
  }
  ~BareBox2d3() override { b2DestroyWorld(world); }

  void set_air(Vec2 gravity, double damping) override {
    b2World_SetGravity(world, narrow(gravity));
    damping_ = static_cast<float>(damping);
  }

  int add_circle(const BareBody& body, double radius) override {
    const b2Circle circle{b2Vec2_zero, static_cast<float>(radius)};
    const b2ShapeDef shape = shape_of(body, b2ComputeCircleMass(&circle, 1).mass);
    b2CreateCircleShape(create(body), &shape, &circle);
    return static_cast<int>(bodies_.size()) - 1;
  }

  int add_polygon(const BareBody& body, const std::vector<Vec2>& corners) override {
    std::vector<b2Vec2> points;
    for (const Vec2 corner : corners) points.push_back(narrow(corner));
    const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
    const b2Polygon polygon = b2MakePolygon(&hull, 0);
    const b2ShapeDef shape = shape_of(body, b2ComputePolygonMass(&polygon, 1).mass);
    b2CreatePolygonShape(create(body), &shape, &polygon);
    return static_cast<int>(bodies_.size()) - 1;
  }

  void add_rod(int a, int b) override {
    b2DistanceJointDef rod = joining(b2DefaultDistanceJointDef(), a, b, {}, {});
    rod.length = static_cast<float>(
        std::hypot(position(b).x - position(a).x, position(b).y - position(a).y));
    b2CreateDistanceJoint(world, &rod);
  }

  /// From a static body.
  void add_spring(int a, int b, double length, double stiffness) override {
    b2DistanceJointDef spring = joining(b2DefaultDistanceJointDef(), a, b, {}, {});
    spring.length = static_cast<float>(length);
    spring.enableSpring = true;
    spring.hertz = std::sqrt(static_cast<float>(stiffness) / b2Body_GetMass(at(b))) / (2 * B2_PI);
    b2CreateDistanceJoint(world, &spring);
  }

  void add_hinge(int a, int b, Vec2 point) override { add_motor(a, b, point, {}, std::nullopt); }

  void add_motor(int a, int b, Vec2 point, JointMotor motor,
                 std::optional<JointLimit> limit) override {
    b2RevoluteJointDef hinge =
        joining(b2DefaultRevoluteJointDef(), a, b, b2Body_GetLocalPoint(at(a), place(point)),
                b2Body_GetLocalPoint(at(b), place(point)));
    hinge.enableMotor = motor.max_force > 0;
    hinge.motorSpeed = static_cast<float>(motor.speed);
    hinge.maxMotorTorque = static_cast<float>(motor.max_force);
    hinge.enableLimit = limit.has_value();
    hinge.lowerAngle = static_cast<float>(limit.value_or(JointLimit{}).lower);
    hinge.upperAngle = static_cast<float>(limit.value_or(JointLimit{}).upper);
    b2CreateRevoluteJoint(world, &hinge);
  }

  void set_bullet(int body) override { b2Body_SetBullet(at(body), true); }

  void set_balance(int body, Vec2 center_of_mass, double inertia) override {
    b2Body_SetMassData(
        at(body), {b2Body_GetMass(at(body)), narrow(center_of_mass), static_cast<float>(inertia)});
  }

  void step(double dt) override { b2World_Step(world, static_cast<float>(dt), 4); }

  Vec2 position(int body) const override {
    return {b2Body_GetPosition(at(body)).x, b2Body_GetPosition(at(body)).y};
  }

  b2BodyId at(int body) const { return bodies_[static_cast<std::size_t>(body)]; }

  b2WorldId world;
  bool making_sensors = false;

 private:
  template <class Definition>
  Definition joining(Definition joint, int a, int b, b2Vec2 on_a, b2Vec2 on_b) const {
#if PHYSBENCH_BOX2D_3_2
    joint.base.bodyIdA = at(a);
    joint.base.bodyIdB = at(b);
    joint.base.localFrameA.p = on_a;
    joint.base.localFrameB.p = on_b;
#else
    joint.bodyIdA = at(a);
    joint.bodyIdB = at(b);
    joint.localAnchorA = on_a;
    joint.localAnchorB = on_b;
#endif
    return joint;
  }

  b2ShapeDef shape_of(const BareBody& body, float area) const {
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.density = static_cast<float>(body.mass) / area;
    shape.material.friction = static_cast<float>(body.friction);
    shape.material.restitution = static_cast<float>(body.restitution);
    shape.isSensor = making_sensors;
    shape.enableSensorEvents = true;
    if (body.ghost) shape.filter.maskBits = 0;
    return shape;
  }

  b2BodyId create(const BareBody& body) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = body.mass > 0 ? b2_dynamicBody : b2_staticBody;
    definition.position = place(body.position);
    definition.rotation = {static_cast<float>(std::cos(body.angle)),
                           static_cast<float>(std::sin(body.angle))};
    definition.linearVelocity = narrow(body.velocity);
    definition.linearDamping = damping_;
#if PHYSBENCH_BOX2D_3_2
    definition.motionLocks.angularZ = body.fixed_rotation;
#else
    definition.fixedRotation = body.fixed_rotation;
#endif
    return bodies_.emplace_back(b2CreateBody(world, &definition));
  }

  float damping_ = 0;
  std::vector<b2BodyId> bodies_;
};

// These findings are in what Box2D reports, and not in where a body goes.

int count_entries(BareBox2d3& engine, int steps) {
  int entries = 0;
  for (int i = 0; i < steps; ++i) {
    engine.step(1.0 / 60);
    entries += b2World_GetSensorEvents(engine.world).beginCount;
  }
  return entries;
}

TEST(Box2d3Reports, OnlyVersion32SweepsAShotThroughSensors) {
  BareBox2d3 engine;
  engine.set_bullet(engine.add_circle({.mass = 1, .velocity = {90, 0}}, 0.05));
  engine.making_sensors = true;
  for (int i = 0; i < 10; ++i) engine.add_box({.position = {5 + 3.7 * i, 0}}, 0.2, 2);
  EXPECT_EQ(count_entries(engine, 40), kIs32 ? 10 : 1);
}

TEST(Box2d3Reports, OnlyVersion31LosesAVisitorAtTheCenterOfASensor) {
  BareBox2d3 engine;
  engine.add_circle({.position = {-3, 0}, .mass = 1, .velocity = {3, 0}}, 0.25);
  engine.making_sensors = true;
  engine.add_circle({}, 0.5);
  EXPECT_EQ(count_entries(engine, 120), kIs32 ? 1 : 2);
}

TEST(Box2d3Reports, OnlyVersion31CountsARestingImpulseTwice) {
  BareBox2d3 engine;
  engine.set_air({0, -10}, 0);
  engine.add_box({.position = {0, -1}}, 4, 2);
  const int ball = engine.add_circle({.position = {0, 0.5}, .mass = 6}, 0.5);
  for (int i = 0; i < 60; ++i) engine.step(1.0 / 60);
  b2ContactData touch;
  ASSERT_EQ(b2Body_GetContactData(engine.at(ball), &touch, 1), 1);
  EXPECT_NEAR(touch.manifold.points[0].totalNormalImpulse, kIs32 ? 1 : 2, 0.01);
}

TEST(Box2d3Reports, ARayCanSlipThroughTheVeryCornerOfAChain) {
  BareBox2d3 engine;
  const b2Vec2 diamond[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
  b2ChainDef chain = b2DefaultChainDef();
  chain.points = diamond;
  chain.count = 4;
  chain.isLoop = true;
  const b2BodyDef ground = b2DefaultBodyDef();
  b2CreateChain(b2CreateBody(engine.world, &ground), &chain);
  const auto misses = [&](double aside) {
    int count = 0;
    for (int degrees = 50; degrees <= 130; ++degrees) {
      const Vec2 out{std::cos(degrees * B2_PI / 180.0), std::sin(degrees * B2_PI / 180.0)};
      count += !b2World_CastRayClosest(engine.world, place({aside + 2.5 * out.x, 1 + 2.5 * out.y}),
                                       narrow({-3.5 * out.x, -3.5 * out.y}), b2DefaultQueryFilter())
                    .hit;
    }
    return count;
  };
  EXPECT_GT(misses(0), 0);
  EXPECT_EQ(misses(0.003), 0);
}

}  // namespace

std::unique_ptr<BareEngine> bare_engine() { return std::make_unique<BareBox2d3>(); }
Peer bare_peer() {
  return sizeof(Position::x) == sizeof(float) ? kBox2d3InFloats : kBox2d3InDoubles;
}

}  // namespace physbench::testing
