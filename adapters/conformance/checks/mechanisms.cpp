// The joints that are extensions, and the commands for joints.
#include <algorithm>
#include <cmath>

#include "adapters/conformance/trial.hpp"

namespace physbench::conformance {
namespace {

constexpr Vec2 kDown{0, -kGravity};

/// Its axis is (0.6, 0.8) in the world, and another in the frame of body 0.
World wheel_world(Vec2 gravity) {
  World world = hung(JointKind::Wheel, {}, gravity);
  world.bodies[0].angle = 0.5;
  world.joints[0].axis = rotated({0.6, 0.8}, -0.5);
  world.joints[0].stiffness = 40;
  world.joints[0].damping = 16;
  return world;
}

void wheel(Trial& trial) {
  World world = wheel_world(kDown);
  world.bodies[1].angular_velocity = 3;
  trial.build(world);
  trial.run(150);
  expect({"the distance from the axis, in m", cross({0.6, 0.8}, trial[1].position), 0, 0.02},
         "a wheel slides along an axis in a's frame");
  expect({"the travel under 16 N, in m", dot({0.6, 0.8}, trial[1].position), -0.4, 0.025},
         "a wheel's spring has its stiffness in N/m, and its damping in N·s/m");
  expect({"the spin in rad/s", trial[1].angular_velocity, 3, 0.05}, "a wheel turns freely");
}

void wheel_limit(Trial& trial) {
  for (const double side : {1.0, -1.0}) {
    World world = wheel_world(side * kDown);
    world.joints[0].limit = {-0.1, 0.25};
    trial.build(world);
    trial.run(90);
    expect({"the travel in m", dot({0.6, 0.8}, trial[1].position), side > 0 ? -0.1 : 0.25, 0.02},
           "a wheel's limit bounds its travel");
  }
}

void wheel_motor(Trial& trial) {
  World world = wheel_world({});
  world.joints[0].motor = {-3, 2};
  trial.build(world);
  trial.run(30);
  expect({"the spin after 0.5 s of 2 N·m, in rad/s", trial[1].angular_velocity, -2, 0.12},
         "a wheel's motor turns it with at most max_force, in N·m",
         {{2, "the motor runs backward"}});
  trial.run(30);
  expect({"the spin in rad/s", trial[1].angular_velocity, -3, 0.05},
         "a motor stops gaining at its speed");
}

/// A motor turns body 1 by more than a whole turn, and body 2 must follow.
void gear(Trial& trial, JointKind driven) {
  World world = hung(JointKind::Revolute, {});
  world.joints[0].motor = {5, 50};
  world.bodies.push_back(world.bodies[1]);
  world.bodies[2].position = {2, 0};
  world.bodies[1].angle = 0.3;
  world.joints.push_back({.kind = driven, .a = 0, .b = 2, .anchor_a = {2, 0}});
  world.joints.push_back(
      {.kind = JointKind::Gear, .a = 1, .b = 2, .joint_a = 0, .joint_b = 1, .ratio = 4});
  trial.build(world);
  trial.run(90);
  const double turned = unwrapped(trial[1].angle, 7.6) - 0.3;
  expect({"the driver's spin in rad/s", trial[1].angular_velocity, 5, 0.1}, "a gear must not jam");
  const double moved =
      driven == JointKind::Revolute ? unwrapped(trial[2].angle, -2) : trial[2].position.x - 2;
  expect({"the second joint's coordinate", moved, -turned / 4, 0.05},
         "a gear keeps p + ratio·q at its first value, through whole turns",
         {{turned / 4, "a positive ratio turns the two against each other"},
          {0, "the gear does nothing"}});
}

/// Loads of 2 kg hang 4 m below (−2, 4) and (2, 4).
World pulley_world(double ratio) {
  World world = hung(JointKind::Pulley, {2, 0}, kDown);
  world.bodies[0] = world.bodies[1];
  world.bodies[0].position = {-2, 0};
  Joint& rope = world.joints[0];
  rope.ground_a = {-2, 4};
  rope.ground_b = {2, 4};
  rope.ratio = ratio;
  rope.length = 4 + 4 * ratio;
  return world;
}

/// With tensions T and 2T, and a_a = −2·a_b: T = 12 N, and b rises at 2 m/s².
void pulley(Trial& trial) {
  trial.build(pulley_world(2));
  trial.run(45);
  const std::string advice = "a pulley bounds the first length plus ratio × the second";
  expect({"a's vy after 0.75 s, in m/s", trial[0].velocity.y, -3, 0.1}, advice);
  expect({"b's vy after 0.75 s, in m/s", trial[1].velocity.y, 1.5, 0.1}, advice);
}

void slack_pulley(Trial& trial) {
  World world = pulley_world(1);
  world.gravity = {};
  world.bodies[0].velocity = {0, 2};
  trial.build(world);
  trial.run(30);
  expect({"the other load's vy in m/s", trial[1].velocity.y, 0, 0.03}, "a pulley's rope goes slack",
         {{-1, "the rope pushes"}});
}

World dragged(Vec2 gravity, double max_force) {
  World world = hung(JointKind::Target, {1, 1}, gravity);
  world.joints[0] = {.kind = JointKind::Target,
                     .a = 1,
                     .b = 1,
                     .stiffness = 200,
                     .damping = 40,
                     .target = {1, 1},
                     .max_force = max_force};
  world.commands = {CommandKind::SetTarget};
  return world;
}

void target(Trial& trial) {
  const Command move{.kind = CommandKind::SetTarget, .body = 1, .linear = {4, 1}};
  trial.build(dragged(kDown, 1e4));
  trial.run(90, {move});
  expect({"x in m", trial[1].position.x, 4, 0.02},
         "a target joint drags its body to a point of the world");
  expect({"the sag under 20 N, in m", 1 - trial[1].position.y, 0.1, 0.015},
         "its stiffness is in N/m");

  trial.build(dragged({}, 4));
  trial.run(30, {move});
  expect({"vx after 0.5 s of 4 N, in m/s", trial[1].velocity.x, 1, 0.06},
         "it pulls with at most max_force");
}

/// A torque of m·g·L·cos θ = 10 cos θ N·m on 50 N·m/rad gives θ = 0.196.
void angular_spring(Trial& trial, JointKind kind) {
  World world = hung(kind, {0.5, 0}, kDown);
  world.bodies[0].angle = -0.4;
  world.joints[0].reference_angle = 0.4;
  world.joints[0].anchor_b = {-0.5, 0};
  world.joints[0].angular_spring = {50, 12};
  trial.build(world);
  trial.run(120);
  expect({"the angle under a load, in rad", unwrapped(trial[1].angle, 0), -0.196, 0.015},
         "the spring is in N·m/rad, and rests at the reference angle", {{0, "the joint is rigid"}});
  expect({"the gap between the anchors in m", length(to_world(trial[1], {-0.5, 0})), 0, 0.02},
         "the anchors stay together");
}

/// A load of 20 N.
void breaking(Trial& trial, JointKind kind) {
  for (const double strength : {23.0, 17.0}) {
    World world = hung(kind, {0, -1}, kDown);
    if (kind == JointKind::Distance) {
      world.joints[0].length = 1;
    } else {
      world.joints[0].anchor_a = {0, -1};
    }
    world.joints[0].break_force = strength;
    trial.build(world);
    const std::vector<JointId> broken = trial.run(45).back().broken_joints;
    const bool breaks = strength < kMass * kGravity;
    require(breaks == (trial[1].velocity.y < -5),
            breaks ? "a joint of 17 N held 20 N" : "a joint of 23 N broke under 20 N");
    require(broken.size() == (breaks ? 1U : 0U),
            "every frame lists the joints that have broken so far");
  }
}

void set_motor(Trial& trial, JointKind kind) {
  World world = kind == JointKind::Wheel ? wheel_world({}) : hung(kind, {});
  world.sleep = true;
  world.joints[0].motor = {0, 0};
  world.commands = {CommandKind::SetMotor};
  trial.build(world);
  trial.run(90);
  const auto speed_after = [&](JointMotor motor) {
    trial.run(30, {{.kind = CommandKind::SetMotor, .body = 1, .motor = motor}});
    return kind == JointKind::Prismatic ? trial[1].velocity.x : trial[1].angular_velocity;
  };
  expect({"the motor's speed", speed_after({2, 1000}), 2, 0.05},
         "set_motor wakes the bodies, and sets speed and force");
  expect({"the speed of a motor without force", speed_after({-5, 0}), 2, 0.05},
         "set_motor sets max_force too");
}

void add_and_remove_joint(Trial& trial) {
  World world = hung(JointKind::Revolute, {1, 0}, kDown);
  world.joints[0].anchor_a = {1, 0};
  const Joint rod{.kind = JointKind::Distance, .a = 0, .b = 1, .anchor_a = {1, 2}, .length = 2};
  world.sleep = true;
  world.commands = {CommandKind::AddJoint, CommandKind::RemoveJoint};
  world.joint_arrivals = {rod};
  trial.build(world);
  const auto remove = [](JointId joint) {
    return Command{.kind = CommandKind::RemoveJoint, .body = 1, .joint = joint};
  };
  trial.run(90, {{.kind = CommandKind::AddJoint, .body = 1, .joint = 1, .added_joints = {rod}},
                 remove(0)});
  expect({"y in m", trial[1].position.y, 0, 0.03}, "an added joint holds like any other");
  trial.run(30, {remove(0), remove(1)});
  expect({"vy after 0.5 s, in m/s", trial[1].velocity.y, -5, 0.25},
         "removing a joint frees its bodies, and wakes them");
}

void remove_joint(Trial& trial) {
  World world = hung(JointKind::Revolute, {0, 1}, kDown);
  world.bodies[0] = ground();
  world.joints[0].anchor_a = {0, 2};
  world.commands = {CommandKind::RemoveJoint};
  trial.build(world);
  trial.run(10);
  trial.run(60, {{.kind = CommandKind::RemoveJoint, .body = 1}});
  expect({"the height at rest, in m", trial[1].position.y, 0.2, kLanding},
         "once their joint is removed, two bodies move apart and collide");
}

}  // namespace

Checks mechanism_checks() {
  using enum JointKind;
  const auto of = [](void (*check)(Trial&, JointKind), JointKind kind) {
    return [=](Trial& trial) { check(trial, kind); };
  };
  return {
      {"wheel joint", {"wheel joint"}, wheel},
      {"wheel limit", {"wheel joint"}, wheel_limit},
      {"wheel motor", {"wheel joint"}, wheel_motor},
      {"gear", {"gear joint"}, of(gear, Revolute)},
      {"rack and pinion", {"gear joint"}, of(gear, Prismatic)},
      {"pulley", {"pulley joint"}, pulley},
      {"slack pulley", {"pulley joint"}, slack_pulley},
      {"target joint", {"target joint"}, target},
      {"hinge spring", {"angular spring"}, of(angular_spring, Revolute)},
      {"weld spring", {"angular spring"}, of(angular_spring, Weld)},
      {"breaking rod", {"break force"}, of(breaking, Distance)},
      {"breaking weld", {"break force"}, of(breaking, Weld)},
      {"set a hinge's motor", {"commands"}, of(set_motor, Revolute)},
      {"set a slider's motor", {"commands"}, of(set_motor, Prismatic)},
      {"set a wheel's motor", {"commands"}, of(set_motor, Wheel)},
      {"add a joint", {"commands"}, add_and_remove_joint},
      {"remove a joint", {"commands"}, remove_joint},
  };
}

}  // namespace physbench::conformance
