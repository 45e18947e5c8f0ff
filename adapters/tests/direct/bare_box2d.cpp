#include <box2d/box2d.h>

#include "bare_engine.hpp"

namespace physbench::testing {
namespace {

b2Vec2 narrow(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

class BareBox2d final : public BareEngine {
 public:
  BareBox2d() { world_.SetAllowSleeping(false); }

  void set_air(Vec2 gravity, double damping) override {
    world_.SetGravity(narrow(gravity));
    damping_ = static_cast<float>(damping);
  }

  int add_circle(const BareBody& body, double radius) override {
    b2CircleShape shape;
    shape.m_radius = static_cast<float>(radius);
    return add(body, shape);
  }

  int add_polygon(const BareBody& body, const std::vector<Vec2>& corners) override {
    std::vector<b2Vec2> points;
    for (const Vec2 corner : corners) points.push_back(narrow(corner));
    b2PolygonShape shape;
    shape.Set(points.data(), static_cast<int>(points.size()));
    return add(body, shape);
  }

  void add_rod(int a, int b) override {
    const b2DistanceJointDef rod = between(a, b);
    world_.CreateJoint(&rod);
  }

  void add_spring(int a, int b, double length, double stiffness) override {
    b2DistanceJointDef spring = between(a, b);
    spring.length = static_cast<float>(length);
    spring.stiffness = static_cast<float>(stiffness);
    spring.minLength = 0;
    spring.maxLength = b2_maxFloat;
    world_.CreateJoint(&spring);
  }

  void add_hinge(int a, int b, Vec2 point) override {
    b2RevoluteJointDef hinge;
    hinge.Initialize(at(a), at(b), narrow(point));
    world_.CreateJoint(&hinge);
  }

  void step(double dt) override { world_.Step(static_cast<float>(dt), 8, 3); }

  Vec2 position(int body) const override {
    return {at(body)->GetPosition().x, at(body)->GetPosition().y};
  }

 private:
  b2Body* at(int body) const { return bodies_[static_cast<std::size_t>(body)]; }

  b2DistanceJointDef between(int a, int b) const {
    b2DistanceJointDef joint;
    joint.Initialize(at(a), at(b), at(a)->GetPosition(), at(b)->GetPosition());
    return joint;
  }

  int add(const BareBody& body, const b2Shape& shape) {
    b2BodyDef definition;
    definition.type = body.mass > 0 ? b2_dynamicBody : b2_staticBody;
    definition.position = narrow(body.position);
    definition.angle = static_cast<float>(body.angle);
    definition.linearVelocity = narrow(body.velocity);
    definition.linearDamping = damping_;
    definition.fixedRotation = body.fixed_rotation;
    b2MassData unit;
    shape.ComputeMass(&unit, 1);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = static_cast<float>(body.mass) / unit.mass;
    fixture.friction = static_cast<float>(body.friction);
    fixture.restitution = static_cast<float>(body.restitution);
    if (body.ghost) fixture.filter.maskBits = 0;
    bodies_.push_back(world_.CreateBody(&definition));
    bodies_.back()->CreateFixture(&fixture);
    return static_cast<int>(bodies_.size()) - 1;
  }

  b2World world_{{0, 0}};
  float damping_ = 0;
  std::vector<b2Body*> bodies_;
};

}  // namespace

std::unique_ptr<BareEngine> bare_engine() { return std::make_unique<BareBox2d>(); }
Peer bare_peer() { return kBox2d2; }

}  // namespace physbench::testing
