#include <physbench/tuned.hpp>

int main() {
  physbench::tuned::World world;
  physbench::tuned::BodyDef ball;
  ball.shapes.push_back({physbench::tuned::Circle{0.5, {}}});
  const physbench::tuned::BodyId id = world.add_body(ball);
  world.step(0.1);
  return world.state(id).velocity.y < -0.9 ? 0 : 1;
}
