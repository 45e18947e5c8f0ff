// The joints of the first release, each in a world from hung().
#include <algorithm>
#include <cmath>
#include <numbers>

#include "adapters/conformance/trial.hpp"

namespace physbench::conformance {
namespace {

void revolute(Trial& trial) {
  World world = hung(JointKind::Revolute, {2, 0.5}, {0, -kGravity});
  world.joints[0].anchor_a = {1, 0.5};
  world.joints[0].anchor_b = {-1, 0};
  trial.build(world);
  trial.run(30);
  expect({"the gap between the anchors in m", length(to_world(trial[1], {-1, 0}) - Vec2{1, 0.5}), 0,
          0.04},
         "a revolute joint pins two points together, each in its own body's frame");
  // θ'' = −m·g·L·cos θ / (I + m·L²) = −8 cos θ gives −0.968 after 0.5 s.
  expect({"the pendulum's angle after 0.5 s, in rad", unwrapped(trial[1].angle, -1), -0.968, 0.1},
         "a revolute joint turns freely");
}

void revolute_limit(Trial& trial) {
  for (const double spin : {2.0, -2.0}) {
    World world = hung(JointKind::Revolute, {});
    world.bodies[0].angle = 0.2;
    world.bodies[1].angle = 0.7;
    world.bodies[1].angular_velocity = spin;
    world.joints[0].reference_angle = 0.5;
    world.joints[0].limit = {-0.3, 0.9};
    trial.build(world);
    double farthest = 0;
    for (const StepFrame& frame : trial.run(60)) {
      const double turned = unwrapped(frame.bodies[1].angle, 0.7) - 0.7;
      if (turned * spin > farthest * spin) farthest = turned;
    }
    expect({"the joint's farthest angle in rad", farthest, spin > 0 ? 0.9 : -0.3, 0.08},
           "a limit bounds b's angle minus a's, minus the reference angle");
  }
}

/// A strong motor reaches its speed, and a weak one accelerates by its force over the inertia.
void motor(Trial& trial, JointKind kind) {
  const bool turns = kind == JointKind::Revolute;
  const auto speed_after = [&](JointMotor drive) {
    World world = hung(kind, {});
    world.joints[0].axis = {0.6, 0.8};
    world.joints[0].motor = drive;
    trial.build(world);
    trial.run(30);
    return turns ? trial[1].angular_velocity : dot(trial[1].velocity, {0.6, 0.8});
  };
  for (const double speed : {1.5, -1.5}) {
    expect({"the motor's speed", speed_after({speed, 1000}), speed, 0.05},
           "a motor drives b relative to a",
           {{-speed, "the motor runs backward"}, {0, "the motor does nothing"}});
  }
  const double gained = 2 * 0.5 / (turns ? kInertia : kMass);
  expect({"the speed after 0.5 s of a weak motor", speed_after({10, 2}), gained, 0.06 * gained},
         "a motor exerts at most max_force, in N or N·m", {{10, "max_force is ignored"}});
}

void rod(Trial& trial) {
  for (const double side : {-1.0, 1.0}) {
    World world = hung(JointKind::Distance, {1, 2.5 * side}, {0, -kGravity});
    world.joints[0].anchor_a = {1, 0};
    world.joints[0].anchor_b = {0, -0.5 * side};
    world.joints[0].length = 2;
    trial.build(world);
    trial.run(30);
    expect({"the rod's length in m",
            length(to_world(trial[1], world.joints[0].anchor_b) - Vec2{1, 0}), 2, 0.04},
           "a distance joint neither stretches nor shrinks");
  }
}

/// The load starts 2 m from its anchor, and may be from 1 to 3 m away.
void length_limit(Trial& trial, JointKind kind) {
  for (const double side : {-1.0, 1.0}) {
    World world = hung(kind, {0, 2 * side}, {0, -kGravity});
    world.joints[0].length = 2;
    world.joints[0].stiffness = kind == JointKind::Spring ? 1 : 0;
    world.joints[0].limit = {1, 3};
    trial.build(world);
    trial.run(15);
    expect({"the fall in 0.25 s, in m", 2 * side - trial[1].position.y, 0.3125, 0.04},
           "the length is free between its limits");
    trial.run(45);
    expect({"the length at its limit, in m", length(trial[1].position), 2 - side, 0.06},
           "the limit bounds the length on both sides");
  }
}

void spring(Trial& trial) {
  // ω = √(k/m) = 2 rad/s, so the load passes the rest length after π/4 s.
  World world = hung(JointKind::Spring, {3, 0});
  world.joints[0].length = 2;
  world.joints[0].stiffness = 8;
  trial.build(world);
  trial.run(47);
  expect({"the length after a quarter period, in m", trial[1].position.x, 2, 0.06},
         "stiffness is in N/m, and length is the rest length",
         {{3, "the spring is rigid or idle"}});
  expect({"the speed then, in m/s", trial[1].velocity.x, -2, 0.12},
         "a spring without damping keeps its energy");
}

void spring_damping(Trial& trial) {
  // Critical damping, c = 2√(km): the stretch decays as (1 + ωt)·e^(−ωt).
  World world = hung(JointKind::Spring, {3, 0});
  world.joints[0].length = 2;
  world.joints[0].stiffness = 8;
  world.joints[0].damping = 8;
  trial.build(world);
  trial.run(60);
  expect({"the stretch after 1 s, in m", trial[1].position.x - 2, 3 * std::exp(-2.0), 0.04},
         "a spring's damping is in N·s/m");
}

/// The axis is x in a's frame, and (0.6, 0.8) in the world.
World incline(Vec2 gravity) {
  World world = hung(JointKind::Prismatic, {}, gravity);
  world.bodies[0].angle = std::atan2(0.8, 0.6);
  world.joints[0].reference_angle = -world.bodies[0].angle;
  return world;
}

void prismatic(Trial& trial) {
  for (const bool load_is_a : {false, true}) {
    World world = incline({0, -kGravity});
    world.bodies[1].position = {0.5, 0};
    Joint& joint = world.joints[0];
    joint.anchor_b = {-0.5, 0};
    if (load_is_a) {
      std::swap(joint.a, joint.b);
      std::swap(joint.anchor_a, joint.anchor_b);
      joint.axis = {0.6, 0.8};
      joint.reference_angle *= -1;
    }
    trial.build(world);
    trial.run(30);
    const Vec2 anchor = to_world(trial[1], {-0.5, 0});
    expect({"the distance from the axis in m", cross({0.6, 0.8}, anchor), 0, 0.03},
           "a prismatic joint's axis is in a's frame");
    expect({"the travel in 0.5 s, in m", dot({0.6, 0.8}, anchor), -1, 0.07},
           "a prismatic joint slides freely");
    expect({"the angle in rad", unwrapped(trial[1].angle, 0), 0, 0.04},
           "a prismatic joint holds b's angle minus a's at the reference angle");
  }
}

void prismatic_limit(Trial& trial) {
  for (const double pull : {-kGravity, kGravity}) {
    World world = incline({0, pull});
    world.joints[0].limit = {-0.4, 0.9};
    trial.build(world);
    trial.run(90);
    expect({"the travel in m", dot({0.6, 0.8}, trial[1].position), pull < 0 ? -0.4 : 0.9, 0.04},
           "a limit bounds the travel of b's anchor along the axis");
  }
}

void weld(Trial& trial) {
  World world = hung(JointKind::Weld, {1, 0}, {0, -kGravity});
  world.bodies[1].angle = std::numbers::pi / 2;
  world.joints[0].reference_angle = std::numbers::pi / 2;
  world.joints[0].anchor_a = {0.5, 0};
  world.joints[0].anchor_b = {0, 0.5};
  trial.build(world);
  trial.run(60);
  expect({"the angle in rad", unwrapped(trial[1].angle, 1.5), std::numbers::pi / 2, 0.05},
         "a weld holds b's angle minus a's at the reference angle");
  expect({"the drift in m", length(trial[1].position - Vec2{1, 0}), 0, 0.04},
         "a weld pins its two anchors together");
}

void jointed_collision(Trial& trial) {
  for (const bool collide : {false, true}) {
    // The pendulum swings down into the body that it hangs from.
    World world = hung(JointKind::Revolute, {1, 1}, {0, -kGravity});
    world.joints[0].anchor_a = {0, 1};
    world.joints[0].anchor_b = {-1, 0};
    world.joints[0].collide = collide;
    trial.build(world);
    double leftmost = 1;
    for (const StepFrame& frame : trial.run(60)) {
      leftmost = std::min(leftmost, frame.bodies[1].position.x);
    }
    require(collide == (leftmost > 0),
            "two jointed bodies collide if the joint says `collide`, and only then");
  }
}

void joint_removal(Trial& trial) {
  World world = hung(JointKind::Revolute, {0, -1}, {0, -kGravity});
  world.joints[0].anchor_b = {0, 1};
  world.commands = {CommandKind::Remove};
  trial.build(world);
  trial.run(10);
  trial.run(30, {{CommandKind::Remove, 0}});
  expect({"vy after 0.5 s, in m/s", trial[1].velocity.y, -5, 0.25},
         "a joint ends when either of its bodies is removed");
}

}  // namespace

Checks joint_checks() {
  const auto of = [](void (*check)(Trial&, JointKind), JointKind kind) {
    return [=](Trial& trial) { check(trial, kind); };
  };
  return {
      {"revolute joint", {"revolute joint"}, revolute},
      {"revolute limit", {"revolute joint"}, revolute_limit},
      {"revolute motor", {"revolute joint"}, of(motor, JointKind::Revolute)},
      {"distance joint", {"distance joint"}, rod},
      {"rope", {"distance joint"}, of(length_limit, JointKind::Distance)},
      {"spring", {"spring joint"}, spring},
      {"spring damping", {"spring joint"}, spring_damping},
      {"spring limit", {"spring joint"}, of(length_limit, JointKind::Spring)},
      {"prismatic joint", {"prismatic joint"}, prismatic},
      {"prismatic limit", {"prismatic joint"}, prismatic_limit},
      {"prismatic motor", {"prismatic joint"}, of(motor, JointKind::Prismatic)},
      {"weld joint", {"weld joint"}, weld},
      {"jointed collision", {"revolute joint"}, jointed_collision},
      {"joint removal", {"revolute joint", "commands"}, joint_removal},
  };
}

}  // namespace physbench::conformance
