// Rounded shapes, surfaces that do more than rub and bounce, and changes of shape.
#include <algorithm>
#include <cmath>

#include "adapters/conformance/trial.hpp"

namespace physbench::conformance {
namespace {

/// Where a body that cannot turn comes to rest on the ground.
double resting_height(Trial& trial, const Shape& shape, double angle) {
  Body body = body_of(shape, {0, 1.6});
  body.angle = angle;
  body.fixed_rotation = true;
  trial.build(on_earth({body, ground()}));
  trial.run(90);
  return trial[0].position.y;
}

void capsule(Trial& trial) {
  const Shape shape = capsule_shape({-1, 0}, {0.6, 0}, 0.4);
  expect({"the height on its side, in m", resting_height(trial, shape, 0), 0.4, kLanding},
         "a capsule is all within its radius of a segment",
         {{0.2, "that is a radius, not a width"}});
  expect({"the height on its end, in m", resting_height(trial, shape, 0.8), std::sin(0.8) + 0.4,
          kLanding},
         "a capsule's ends are half circles around its two vertices, in the body's frame");
  trial.build(weightless({ball({0, 2}, {0, -2}), fixed(body_of(shape, {}))}));
  trial.run(60);
  require(trial[0].position.y > 0.87, "a capsule is solid between its two ends too");
}

void corner_radius(Trial& trial) {
  Shape shape = box_shape(1, 1);
  shape.corner_radius = 0.3;
  expect({"the height on its side, in m", resting_height(trial, shape, 0), 0.8, kLanding},
         "a rounded polygon reaches beyond its vertices by the radius",
         {{0.5, "corner_radius is ignored"}});
  const double corner = std::sin(0.8) + std::cos(0.8);
  expect({"the height on its corner, in m", resting_height(trial, shape, 0.8), corner / 2 + 0.3,
          kLanding},
         "each corner is an arc around its vertex", {{0.8 * corner, "the corners are sharp"}});
}

/// Body 0, with a platform whose top is at y = 0, or which is turned by `angle`.
World with_platform(const Body& body, Shape platform, double angle = 0) {
  platform.one_way = true;
  World world = on_earth({body, fixed(body_of(platform, {}))});
  world.bodies[0].fixed_rotation = true;
  world.bodies[1].angle = angle;
  return world;
}

Shape plank() {
  return {.kind = ShapeKind::Polygon, .vertices = {{-3, -0.2}, {3, -0.2}, {3, 0}, {-3, 0}}};
}

void one_way(Trial& trial, const Shape& platform) {
  // It rises by v²/2g = 2.45 m.
  trial.build(with_platform(ball({0, -1}, {0, 7}), platform));
  trial.run(40);
  require(trial[0].position.y > 1.2, "a one-way shape must let a body through from below");
  trial.run(80);
  expect({"the height at rest, in m", trial[0].position.y, 0.5, kLanding},
         "a one-way shape is solid from above");

  // Its center rises to 0.25 m above the platform, and its lowest point stays below.
  trial.build(with_platform(ball({0, -1}, {0, 5}), platform));
  trial.run(75);
  expect({"vy after 1.25 s, in m/s", trial[0].velocity.y, -7.5, 0.2},
         "a body that has not cleared a one-way shape falls back untouched");
}

void one_way_frame(Trial& trial) {
  World world = with_platform(ball({-2, 0}, {3, 0}), plank(), 1.5708);
  world.gravity = {};
  trial.build(world);
  trial.run(60);
  require(trial[0].position.x < 0, "a one-way shape is solid from +y of its body's frame");

  world = with_platform(ball({-4.5, -0.1}, {3, 0}), plank());
  world.gravity = {};
  trial.build(world);
  trial.run(60);
  expect({"vx in m/s", trial[0].velocity.x, 3, 0.05},
         "a one-way shape lets a body through from the side");
}

/// The head clears the platform, and the trunk does not.
void one_way_whole_body(Trial& trial) {
  Body body = body_of(box_shape(0.6, 1.6), {0, -1.8}, {0, 6.2});
  body.shapes.push_back({.center = {0, 1}, .radius = 0.3, .friction = 0});
  trial.build(with_platform(body, plank()));
  trial.run(84);
  expect({"vy after 1.4 s, in m/s", trial[0].velocity.y, -7.8, 0.2},
         "a body passes a one-way shape with all its shapes, and must not hang by one");
}

void surface_speed(Trial& trial) {
  for (const bool belt_first : {false, true}) {
    for (const double side : {1.0, -1.0}) {
      Body belt = fixed(body_of(box_shape(40, 2), {}));
      belt.shapes[0].surface_speed = 2;
      World world = on_earth({body_of(box_shape(1, 0.5), {0, 1.25 * side}), belt});
      world.gravity.y *= side;
      for (Body& body : world.bodies) body.shapes[0].friction = 0.5;
      if (belt_first) std::swap(world.bodies[0], world.bodies[1]);
      trial.build(world);
      trial.run(60);
      expect({"the load's vx in m/s", trial[belt_first ? 1 : 0].velocity.x, 2 * side, 0.05},
             "friction brings a load to the surface's speed",
             {{-2 * side, "a surface runs clockwise around its shape"},
              {0, "surface_speed is ignored"}});
    }
  }
}

/// A disc that rolls slows by c·g / (1 + I/mr²).
void rolling_resistance(Trial& trial) {
  for (const BodyId resisting : {0U, 1U}) {
    World world = on_earth({ball({-10, 0.5}, {3, 0}), ground()});
    world.bodies[0].inertia = 0.125;
    world.bodies[0].angular_velocity = -6;
    for (Body& body : world.bodies) body.shapes[0].friction = 1;
    world.bodies[resisting].shapes[0].rolling_resistance = 0.15;
    trial.build(world);
    trial.run(60);
    expect({"the speed after 1 s, in m/s", trial[0].velocity.x, 2, 0.08},
           "the torque is the larger coefficient × the larger radius × the normal force",
           {{3, "rolling_resistance is ignored"}, {1, "the coefficient is no length"}});
  }
}

/// A ball that rests on the ground, asleep if the engine has sleep.
void rest_before(Trial& trial, const Command& command) {
  World world = on_earth({ball({0, 0.5}), ground()});
  world.sleep = true;
  world.commands = {command.kind, CommandKind::Impulse};
  Body changed = world.bodies[command.body];
  changed.id = command.body;
  if (!command.shapes.empty()) changed.shapes = command.shapes;
  changed.shapes[0].filter = command.filter;
  world.arrivals = {changed};
  trial.build(world);
  trial.run(90);
}

void set_shapes(Trial& trial) {
  const Command shrink{.kind = CommandKind::SetShapes, .shapes = {{.radius = 0.2, .friction = 0}}};
  rest_before(trial, shrink);
  trial.run(45, {shrink});
  expect({"the height at rest, in m", trial[0].position.y, 0.2, kLanding},
         "new shapes replace the old ones, and wake the body");
  trial.run(1, {{CommandKind::Impulse, 0, {2, 0}}});
  expect({"vx after 2 N·s on 1 kg, in m/s", trial[0].velocity.x, 2, 0.04},
         "a body keeps its mass when its shapes change");
}

void set_filter(Trial& trial) {
  for (const BodyId body : {0U, 1U}) {
    const Command vanish{.kind = CommandKind::SetFilter, .body = body, .filter = {.mask = 2}};
    rest_before(trial, vanish);
    trial.run(30, {vanish});
    expect({"vy after 0.5 s, in m/s", trial[0].velocity.y, -5, 0.4},
           "a new filter ends the contacts that it forbids, and wakes what rested there");
  }
}

}  // namespace

Checks surface_checks() {
  const Shape edge{.kind = ShapeKind::Chain, .vertices = {{-3, 0}, {3, 0}}};
  return {
      {"capsule", {"capsule", "shape"}, capsule},
      {"corner radius", {"corner radius", "shape"}, corner_radius},
      {"one-way box", {"one-way"}, [](Trial& trial) { one_way(trial, plank()); }},
      {"one-way chain", {"one-way", "chain"}, [=](Trial& trial) { one_way(trial, edge); }},
      {"one-way direction", {"one-way"}, one_way_frame},
      {"one-way with several shapes", {"one-way"}, one_way_whole_body},
      {"surface speed", {"surface speed", "friction"}, surface_speed},
      {"rolling resistance", {"rolling resistance", "rotation"}, rolling_resistance},
      {"set shapes", {"commands"}, set_shapes},
      {"set filter", {"commands", "filter"}, set_filter},
  };
}

}  // namespace physbench::conformance
