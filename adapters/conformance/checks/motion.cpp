// Free bodies, and what their mass does in a collision.
#include <cmath>
#include <numbers>

#include "adapters/conformance/trial.hpp"

namespace physbench::conformance {
namespace {

const char* const kFlipped = "is your y axis flipped?";

void initial_state(Trial& trial) {
  Body turned = ball({3, -2}, {1.5, 0.5});
  turned.angle = 0.3;
  trial.build(weightless({turned, fixed(ball({-7, 4}))}));
  const BodyState body = trial[0];
  const std::string units = "positions are in meters, of the body's origin";
  const std::string speeds = "velocities are in meters a second";
  expect({"x in m", body.position.x, 3, 1e-4}, units);
  expect({"y in m", body.position.y, -2, 1e-4}, units, {{2, kFlipped}});
  expect({"vx in m/s", body.velocity.x, 1.5, 1e-4}, speeds,
         {{0, "the initial velocity was not set"}, {1.5 * kDt, "is your velocity per step?"}});
  expect({"vy in m/s", body.velocity.y, 0.5, 1e-4}, speeds, {{-0.5, kFlipped}});
  expect({"a static body's x in m", trial[1].position.x, -7, 1e-4}, units);
  expect({"a static body's y in m", trial[1].position.y, 4, 1e-4}, units);
}

void coasting(Trial& trial) {
  trial.build(weightless({ball({}, {3, -1})}));
  trial.run(60);
  expect({"the speed along x after 1 s, in m/s", trial[0].velocity.x, 3, 0.003},
         "a free body changes speed: is some drag on by default?");
  expect({"x after 1 s, in m", trial[0].position.x, 3, 0.06}, "dt is in seconds",
         {{0, "a moving body stays where it is"}});
  expect({"y after 1 s, in m", trial[0].position.y, -1, 0.02}, "dt is in seconds", {{1, kFlipped}});
}

void uneven_steps(Trial& trial) {
  trial.build(weightless({ball({}, {3, 0})}));
  trial.run(50, {}, 0.004);
  trial.run(10, {}, 0.03);
  expect({"x after 0.5 s, in m", trial[0].position.x, 1.5, 0.03},
         "each step must last as long as its own dt",
         {{3, "every step lasts 1/60 s, whatever dt"}});
}

void spin(Trial& trial) {
  Body top = ball({});
  top.angle = 0.3;
  top.angular_velocity = 2;
  trial.build(weightless({top}));
  expect({"the first angle in rad", unwrapped(trial[0].angle, 0.3), 0.3, 1e-3},
         "angles are in radians", {{-0.3, "angles must turn counterclockwise"}});
  trial.run(30);
  expect({"the spin in rad/s", trial[0].angular_velocity, 2, 0.01}, "spin is in radians a second",
         {{0, "the body does not spin"}, {-2, "spin must be counterclockwise"}});
  expect({"the angle after 0.5 s, in rad", unwrapped(trial[0].angle, 1.3), 1.3, 0.04},
         "the angle must grow by spin × time");
}

void gravity(Trial& trial) {
  Body heavy = ball({5, 0});
  heavy.mass = 20;
  World world = weightless({ball({}), heavy, fixed(ball({-5, 0}))});
  world.gravity = {2, -7};
  trial.build(world);
  trial.run(60);
  expect({"vy after 1 s, in m/s", trial[0].velocity.y, -7, 0.14},
         "gravity is in m/s², and the world says how strong it is",
         {{7, std::string("gravity points up: ") + kFlipped}, {0, "nothing falls"}});
  expect({"vx after 1 s, in m/s", trial[0].velocity.x, 2, 0.04}, "gravity has an x part too");
  expect({"y after 1 s, in m", trial[0].position.y, -3.5, 0.14}, "a body falls g·t²/2");
  expect({"vy of a body of 20 kg, in m/s", trial[1].velocity.y, -7, 0.14},
         "gravity is an acceleration, the same for every mass");
  expect({"a static body's y in m", trial[2].position.y, 0, 1e-4}, "a static body must not fall");
}

void gravity_scale(Trial& trial) {
  World world = on_earth({ball({}), ball({5, 0})});
  world.bodies[0].gravity_scale = 0.5;
  world.bodies[1].gravity_scale = 0;
  trial.build(world);
  trial.run(60);
  const std::string advice = "multiply gravity by each body's gravity_scale";
  expect({"vy at scale 0.5, in m/s", trial[0].velocity.y, -5, 0.1}, advice);
  expect({"vy at scale 0, in m/s", trial[1].velocity.y, 0, 0.01}, advice);
}

void central_force(Trial& trial) {
  World world = weightless({ball({11, 2}), ball({1, 22})});
  world.bodies[1].mass = 5;
  world.central_force = {{1, 2}, 100};
  trial.build(world);
  trial.run(30);
  const std::string advice = "each body accelerates toward the center by strength / distance²";
  expect({"vx at 10 m, in m/s", trial[0].velocity.x, -0.5, 0.025}, advice);
  expect({"vy of 5 kg at 20 m, in m/s", trial[1].velocity.y, -0.125, 0.006}, advice);
}

void mass(Trial& trial) {
  World world = weightless({ball({-1.5, 0}, {4, 0}), ball({})});
  world.bodies[0].mass = 2;
  world.bodies[1].mass = 6;
  trial.build(world);
  trial.run(30);
  require(trial[1].velocity.x > 0.1, "one circle passed through another");
  expect({"the ratio of two masses, from their changes of velocity",
          (4 - trial[0].velocity.x) / trial[1].velocity.x, 3, 0.06},
         "momentum is not conserved", {{1, "set each mass as given, not from the shapes"}});
}

/// A small ball strikes an upright bar of 2 kg, 0.8 m above its center of mass.
World struck_bar() {
  Body bar = body_of(box_shape(0.4, 2.4), {});
  bar.mass = 2;
  bar.inertia = 3;
  Body shot = body_of(circle_shape(0.1), {-0.6, 0.8}, {3, 0});
  shot.fixed_rotation = true;
  return weightless({bar, shot});
}

void inertia(Trial& trial) {
  trial.build(struck_bar());
  trial.run(12);
  require(trial[0].angular_velocity < -0.01, "a bar struck off center does not turn clockwise");
  // The bar's angular momentum is the lever times its momentum.
  const double measured = -0.8 * 2 * trial[0].velocity.x / trial[0].angular_velocity;
  expect({"the inertia in kg·m²", measured, 3, 0.24}, "inertia is about the center of mass",
         {{2 * (0.16 + 5.76) / 12, "set the inertia as given, not from the shapes"}});
}

void fixed_rotation(Trial& trial) {
  World world = struck_bar();
  world.bodies[0].fixed_rotation = true;
  trial.build(world);
  trial.run(12);
  expect({"the spin in rad/s", trial[0].angular_velocity, 0, 1e-4},
         "a body of fixed rotation must not turn");
}

void center_of_mass(Trial& trial) {
  Body top = ball({2, 1}, {0.5, 0});
  top.center_of_mass = {0.4, 0};
  top.angle = std::numbers::pi / 2;
  top.angular_velocity = std::numbers::pi;
  trial.build(weightless({top}));
  expect({"the origin's first y in m", trial[0].position.y, 1, 1e-3},
         "report the body's origin, not its center of mass");
  trial.run(60);
  // In half a turn the origin swings to the other side of the center of mass.
  expect({"the origin's y after half a turn, in m", trial[0].position.y, 1.8, 0.03},
         "a free body turns about its center of mass", {{1, "the center of mass was not set"}});
  expect({"the origin's x after 1 s, in m", trial[0].position.x, 2.5, 0.05},
         "the velocity given is that of the center of mass");
}

void kinematic(Trial& trial) {
  Body pusher = ball({}, {2, 0});
  pusher.type = BodyType::Kinematic;
  Body load = ball({1.5, 0});
  load.mass = 50;
  trial.build(on_earth({pusher}));
  trial.run(30);
  expect({"y in m", trial[0].position.y, 0, 1e-3}, "a kinematic body must not fall");
  trial.build(weightless({pusher, load}));
  trial.run(30);
  expect({"x after 0.5 s, in m", trial[0].position.x, 1, 0.04},
         "a kinematic body keeps its velocity, whatever it meets",
         {{0, "a kinematic body must move by its velocity"}});
  expect({"the pushed body's vx in m/s", trial[1].velocity.x, 2, 0.2},
         "a kinematic body passes its velocity on to what it pushes");
}

void kinematic_spin(Trial& trial) {
  Shape tip = circle_shape(0.5);
  tip.center = {2, 0};
  Body flipper = body_of(tip, {});
  flipper.type = BodyType::Kinematic;
  flipper.center_of_mass = tip.center;
  flipper.angular_velocity = 1;
  trial.build(weightless({flipper, ball({1.7, 1.1})}));
  trial.run(30);
  expect({"the angle after 0.5 s, in rad", unwrapped(trial[0].angle, 0.5), 0.5, 0.02},
         "a kinematic body must turn by its spin");
  expect({"the origin's drift in m", length(trial[0].position), 0, 0.01},
         "a kinematic body turns about its origin, not its center of mass");
  require(trial[1].velocity.y > 1, "a turning kinematic body does not strike what is in its way");
}

void sleep(Trial& trial) {
  World world = on_earth({ball({0, 0.5}), ground()});
  trial.build(world);
  trial.run(240);
  require(trial[0].awake, "a body sleeps in a world without sleep: is it on by default?");
  world.sleep = true;
  trial.build(world);
  trial.run(240);
  require(!trial[0].awake, "a body is still awake after 4 s at rest in a world with sleep");
}

void starting_asleep(Trial& trial) {
  World world = on_earth({ball({})});
  world.bodies[0].awake = false;
  trial.build(world);
  trial.run(30);
  require(trial[0].position.y < -1, "without sleep in the world, every body starts awake");
  world.sleep = true;
  trial.build(world);
  trial.run(30);
  expect({"y in m", trial[0].position.y, 0, 1e-4}, "a body that starts asleep must not fall");
}

}  // namespace

Checks motion_checks() {
  return {
      {"initial state", {"state"}, initial_state},
      {"coasting", {"time step", "damping"}, coasting},
      {"uneven steps", {"time step"}, uneven_steps},
      {"spin", {"rotation"}, spin},
      {"gravity", {"gravity"}, gravity},
      {"gravity scale", {"gravity scale"}, gravity_scale},
      {"central force", {"central force"}, central_force},
      {"mass", {"mass"}, mass},
      {"inertia", {"inertia", "rotation"}, inertia},
      {"fixed rotation", {"rotation"}, fixed_rotation},
      {"center of mass", {"center of mass", "rotation"}, center_of_mass},
      {"kinematic body", {"kinematic"}, kinematic},
      {"turning kinematic body", {"kinematic", "rotation", "shape"}, kinematic_spin},
      {"sleep", {"sleep"}, sleep},
      {"starting asleep", {"sleep"}, starting_asleep},
  };
}

}  // namespace physbench::conformance
