#include "probe.hpp"

#include <box2d/box2d.h>

int main(int, char** arguments) {
  using namespace physbench::probe;
  const b2WorldDef settings = b2DefaultWorldDef();
  const b2WorldId world = b2CreateWorld(&settings);
  b2BodyDef definition = b2DefaultBodyDef();
  const b2ShapeDef material = b2DefaultShapeDef();
  const b2Polygon floor = b2MakeBox(10, 0.5F);
  const b2Circle ball{{0, 0}, kRadius};
  b2BodyId last = b2CreateBody(world, &definition);
  b2CreatePolygonShape(last, &material, &floor);
  definition.type = b2_dynamicBody;
  for (int i = 0, count = body_count(arguments); i < count; ++i) {
    definition.position = {static_cast<float>(x_of(i)), static_cast<float>(y_of(i))};
    last = b2CreateBody(world, &definition);
    b2CreateCircleShape(last, &material, &ball);
  }
  for (int i = 0; i < kSteps; ++i) b2World_Step(world, static_cast<float>(kDt), 4);
  return wait_to_be_measured(b2Body_GetLinearVelocity(last).y < 0);
}
