#include "probe.hpp"

#include <box2d/b2_body.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>
#include <box2d/b2_world.h>

int main(int, char** arguments) {
  using namespace physbench::probe;
  b2World world({0, -9.8F});
  b2BodyDef definition;
  b2PolygonShape floor;
  floor.SetAsBox(10, 0.5F);
  b2Body* last = world.CreateBody(&definition);
  last->CreateFixture(&floor, 0);
  b2CircleShape ball;
  ball.m_radius = kRadius;
  definition.type = b2_dynamicBody;
  for (int i = 0, count = body_count(arguments); i < count; ++i) {
    definition.position.Set(static_cast<float>(x_of(i)), static_cast<float>(y_of(i)));
    last = world.CreateBody(&definition);
    last->CreateFixture(&ball, 1);
  }
  for (int i = 0; i < kSteps; ++i) world.Step(static_cast<float>(kDt), 8, 3);
  return wait_to_be_measured(last->GetLinearVelocity().y < 0);
}
