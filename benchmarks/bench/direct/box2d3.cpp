#include <box2d/box2d.h>

#include <cmath>

#include "direct.hpp"

namespace physbench {

Frame run_directly(const World& scene, int steps) {
  const auto vector = [](Vec2 v) {
    return b2Vec2{static_cast<float>(v.x), static_cast<float>(v.y)};
  };
  b2WorldDef world_definition = b2DefaultWorldDef();
  world_definition.gravity = vector(scene.gravity);
  world_definition.enableSleep = scene.sleep;
  const b2WorldId world = b2CreateWorld(&world_definition);
  std::vector<b2BodyId> ids;
  for (const Body& given : scene.bodies) {
    const bool dynamic = given.type == BodyType::Dynamic;
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = dynamic ? b2_dynamicBody : b2_staticBody;
    definition.position = vector(given.position);
    definition.linearVelocity = vector(given.velocity);
    definition.isBullet = given.bullet;
    const b2BodyId id = ids.emplace_back(b2CreateBody(world, &definition));

    const Shape& shape = given.shapes[0];
    b2ShapeDef surface = b2DefaultShapeDef();
    surface.material.friction = shape.friction;
    surface.material.restitution = shape.restitution;
    if (shape.kind == ShapeKind::Circle) {
      const b2Circle circle{b2Vec2_zero, static_cast<float>(shape.radius)};
      b2CreateCircleShape(id, &surface, &circle);
    } else {
      const b2Polygon box = b2MakeBox(half_size(shape).x, half_size(shape).y);
      b2CreatePolygonShape(id, &surface, &box);
    }
    if (!dynamic) continue;
    b2Body_SetMassData(
        id, {static_cast<float>(given.mass), b2Vec2_zero, static_cast<float>(given.inertia)});
  }
  counted_steps(steps, [&] { b2World_Step(world, scene.dt, 4); });
  Frame frame;
  for (const b2BodyId id : ids) {
    const b2Transform pose = b2Body_GetTransform(id);
    const b2Vec2 speed = b2Body_GetLinearVelocity(id);
    frame.push_back({static_cast<BodyId>(frame.size()),
                     {pose.p.x, pose.p.y},
                     std::atan2(double{pose.q.s}, double{pose.q.c}),
                     {speed.x, speed.y},
                     b2Body_GetAngularVelocity(id)});
  }
  b2DestroyWorld(world);
  return frame;
}

}  // namespace physbench
