// Changes between steps, and snapshots.
#include "adapters/conformance/trial.hpp"

namespace physbench::conformance {
namespace {

World commanded(World world, CommandKind kind) {
  world.commands = {kind};
  return world;
}

/// One free body of 4 kg and 2 kg·m².
World free_body(CommandKind kind) {
  Body body = ball({}, {1, 0});
  body.mass = 4;
  body.inertia = 2;
  return commanded(weightless({body}), kind);
}

void force(Trial& trial) {
  trial.build(free_body(CommandKind::Force));
  trial.run(10, {{CommandKind::Force, 0, {0, 200}}, {CommandKind::Force, 0, {0, 280}}});
  expect({"vy after 480 N on 4 kg for one step, in m/s", trial[0].velocity.y, 2, 0.04},
         "a force is in newtons, and the mass is as given",
         {{20, "a force must last one step only"}, {280 * kDt / 4, "two forces must add up"}});
}

void torque(Trial& trial) {
  trial.build(free_body(CommandKind::Force));
  trial.run(10, {{CommandKind::Force, 0, {}, 240}});
  expect({"the spin after 240 N·m on 2 kg·m² for one step, in rad/s", trial[0].angular_velocity, 2,
          0.04},
         "a torque is in N·m, counterclockwise, and the inertia is as given",
         {{20, "a torque must last one step only"}});
}

void impulse(Trial& trial) {
  trial.build(free_body(CommandKind::Impulse));
  trial.run(2, {{CommandKind::Impulse, 0, {8, -4}}});
  const std::string advice = "an impulse adds impulse / mass to the velocity";
  expect({"vx in m/s", trial[0].velocity.x, 3, 0.02}, advice);
  expect({"vy in m/s", trial[0].velocity.y, -1, 0.02}, advice);
}

void angular_impulse(Trial& trial) {
  trial.build(free_body(CommandKind::Impulse));
  trial.run(2, {{CommandKind::Impulse, 0, {}, 3}});
  expect({"the spin in rad/s", trial[0].angular_velocity, 1.5, 0.02},
         "an angular impulse adds impulse / inertia to the spin");
}

void set_velocity(Trial& trial) {
  World world = free_body(CommandKind::SetVelocity);
  trial.build(world);
  trial.run(30, {{CommandKind::SetVelocity, 0, {-2, 4}}});
  expect({"the miss after 0.5 s, in m", length(trial[0].position - Vec2{-1, 2}), 0, 0.08},
         "a velocity that is set replaces the old one");
}

void set_spin(Trial& trial) {
  for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic}) {
    World world = free_body(CommandKind::SetVelocity);
    world.bodies[0].type = type;
    trial.build(world);
    trial.run(30, {{CommandKind::SetVelocity, 0, {}, 2}});
    expect({"the angle after 0.5 s, in rad", unwrapped(trial[0].angle, 1), 1, 0.04},
           "setting the velocity sets the spin too, also of a kinematic body");
  }
}

void set_pose(Trial& trial) {
  trial.build(
      commanded(weightless({ball({}, {1, 0}), fixed(ball({0, -9}))}), CommandKind::SetPose));
  trial.run(30, {{CommandKind::SetPose, 0, {5, 3}, 0.4}, {CommandKind::SetPose, 1, {7, 3}}});
  expect({"the miss after 0.5 s, in m", length(trial[0].position - Vec2{5.5, 3}), 0, 0.03},
         "a body is moved to the new pose, and keeps its velocity");
  expect({"the angle in rad", unwrapped(trial[0].angle, 0.4), 0.4, 1e-3},
         "a pose has an angle too");
  trial.run(45);
  expect({"x against a moved static body, in m", trial[0].position.x, 6, 0.08},
         "a static body must be solid where it was moved to");
}

void set_type(Trial& trial) {
  World world = commanded(on_earth({fixed(ball({})), ball({5, 0})}), CommandKind::SetType);
  world.bodies[0].mass = 4;
  world.commands.push_back(CommandKind::Impulse);
  trial.build(world);
  trial.run(10);
  const double height = trial[1].position.y;
  trial.run(30, {{.kind = CommandKind::SetType, .body = 0, .type = BodyType::Dynamic},
                 {CommandKind::Impulse, 0, {-8, 0}},
                 {.kind = CommandKind::SetType, .body = 1, .type = BodyType::Static}});
  expect({"vy after 0.5 s, in m/s", trial[0].velocity.y, -5, 0.2}, "a body made dynamic must fall");
  expect({"vx after 8 N·s on 4 kg, in m/s", trial[0].velocity.x, -2, 0.04},
         "a body made dynamic has the mass that it was given");
  const std::string advice = "a body made static stays where it is, and loses its velocity";
  expect({"y in m", trial[1].position.y, height, 1e-3}, advice);
  expect({"the speed in m/s", length(trial[1].velocity), 0, 1e-3}, advice);
}

void add_body(Trial& trial) {
  Body added = ball({-2, 0}, {4, 0});
  added.id = 1;
  added.mass = 3;
  World world = commanded(weightless({ball({})}), CommandKind::Add);
  world.arrivals = {added};
  trial.build(world);
  trial.run(5);
  trial.run(40, {{.kind = CommandKind::Add, .body = 1, .added = added}});
  expect({"the speed after 3 kg at 4 m/s met 1 kg at rest, in m/s", trial[0].velocity.x, 3, 0.1},
         "an added body has its shape, mass and velocity like any other");
}

void remove_body(Trial& trial) {
  trial.build(commanded(weightless({fixed(ball({})), ball({-2, 0}, {4, 0})}), CommandKind::Remove));
  trial.run(5);
  trial.run(55, {{CommandKind::Remove, 0}});
  expect({"x after 1 s, in m", trial[1].position.x, 2, 0.08}, "a removed body is no longer solid");
}

void waking(Trial& trial) {
  for (const Command& change :
       {Command{CommandKind::Remove, 1}, Command{CommandKind::SetPose, 1, {0, -30}},
        Command{CommandKind::Impulse, 0, {0, 10}}}) {
    World world = commanded(on_earth({ball({0, 0.5}), ground()}), change.kind);
    world.sleep = true;
    trial.build(world);
    trial.run(180);
    trial.run(30, {change});
    require(std::abs(trial[0].position.y - 0.5) > 1,
            "a command must wake its body, and whatever rested on it");
  }
}

void snapshots(Trial& trial) {
  if (!trial.worker().info().features.snapshots) throw Unsupported("has no snapshots");
  World pile = on_earth({});
  for (int i = 0; i < 8; ++i) {
    pile.bodies.push_back(ball({0.3 * (i % 3 - 1), 0.6 + 1.05 * i}));
    pile.bodies.back().shapes[0].friction = 0.5;
  }
  const bool commands = trial.worker().info().features.commands;
  std::vector<Command> changes;
  if (commands) {
    pile.commands = {CommandKind::Remove};
    changes = {{CommandKind::Remove, 1}};
  }
  trial.build(enclosed(pile, {-1.2, 0, 1.2, 10}));
  trial.run(50);
  trial.worker().save(0);
  const Frame saved = trial.worker().read();
  const Frame ending = trial.run(40, changes).back().bodies;
  trial.worker().save(1);
  for (int round = 0; round < 2; ++round) {
    trial.worker().restore(0);
    require(trial.worker().read() == saved,
            "restoring a slot must bring back every body as it was, as often as asked");
    require(trial.run(40, changes).back().bodies == ending,
            "a restored world went another way: does the snapshot hold the contacts' impulses?");
  }
  trial.worker().restore(0);
  trial.worker().restore(1);
  require(trial.worker().read() == ending, "each slot must keep its own snapshot");
}

}  // namespace

Checks command_checks() {
  return {
      {"force", {"commands", "mass"}, force},
      {"torque", {"commands", "inertia", "rotation"}, torque},
      {"impulse", {"commands", "mass"}, impulse},
      {"angular impulse", {"commands", "inertia", "rotation"}, angular_impulse},
      {"set velocity", {"commands"}, set_velocity},
      {"set spin", {"commands", "rotation", "kinematic"}, set_spin},
      {"set pose", {"commands", "rotation"}, set_pose},
      {"set type", {"commands"}, set_type},
      {"add", {"commands", "mass"}, add_body},
      {"remove", {"commands"}, remove_body},
      {"waking", {"sleep", "commands"}, waking},
      {"snapshots", {"snapshots"}, snapshots},
  };
}

}  // namespace physbench::conformance
