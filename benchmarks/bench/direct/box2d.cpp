#include <box2d/b2_body.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_polygon_shape.h>
#include <box2d/b2_world.h>

#include "direct.hpp"

namespace physbench {

Frame run_directly(const World& scene, int steps) {
  b2World world(b2Vec2(scene.gravity.x, scene.gravity.y));
  world.SetAllowSleeping(scene.sleep);
  std::vector<b2Body*> bodies;
  for (const Body& given : scene.bodies) {
    b2BodyDef definition;
    if (given.type == BodyType::Dynamic) definition.type = b2_dynamicBody;
    definition.position.Set(given.position.x, given.position.y);
    definition.linearVelocity.Set(given.velocity.x, given.velocity.y);
    definition.bullet = given.bullet;
    b2Body* body = bodies.emplace_back(world.CreateBody(&definition));

    const Shape& shape = given.shapes[0];
    b2CircleShape circle;
    b2PolygonShape box;
    b2FixtureDef fixture;
    if (shape.kind == ShapeKind::Circle) {
      circle.m_radius = shape.radius;
      fixture.shape = &circle;
    } else {
      box.SetAsBox(half_size(shape).x, half_size(shape).y);
      fixture.shape = &box;
    }
    fixture.friction = shape.friction;
    fixture.restitution = shape.restitution;
    body->CreateFixture(&fixture);
    const b2MassData mass{
        static_cast<float>(given.mass), {0, 0}, static_cast<float>(given.inertia)};
    body->SetMassData(&mass);
  }
  counted_steps(steps, [&] { world.Step(scene.dt, 8, 3); });
  Frame frame;
  for (const b2Body* body : bodies) {
    const b2Vec2 at = body->GetPosition();
    const b2Vec2 speed = body->GetLinearVelocity();
    frame.push_back({static_cast<BodyId>(frame.size()),
                     {at.x, at.y},
                     body->GetAngle(),
                     {speed.x, speed.y},
                     body->GetAngularVelocity()});
  }
  return frame;
}

}  // namespace physbench
