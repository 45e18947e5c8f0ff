// Balls fall to a floor. `physbench footprint` weighs this program.
#include <box2d/b2_body.h>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>
#include <box2d/b2_world.h>

int main(int balls, char**) {
  b2World world({0, -9.8F});
  b2BodyDef definition;
  b2PolygonShape floor;
  floor.SetAsBox(10, 0.5F);
  b2Body* last = world.CreateBody(&definition);
  last->CreateFixture(&floor, 0);
  b2CircleShape ball;
  ball.m_radius = 0.25F;
  definition.type = b2_dynamicBody;
  for (int i = 0; i < balls; ++i) {
    definition.position.y = 2 + static_cast<float>(i);
    last = world.CreateBody(&definition);
    last->CreateFixture(&ball, 1);
  }
  for (int i = 0; i < 600; ++i) world.Step(1.0F / 60, 8, 3);
  return last->GetPosition().y < 1 ? 0 : 1;
}
