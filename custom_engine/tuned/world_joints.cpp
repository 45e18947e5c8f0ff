// The public interface to joints.
#include <utility>

#include "editing.hpp"

namespace physbench::tuned {
namespace detail {
namespace {

Index find(const State& state, JointId id) {
  require(lives(state.joints, id), "the joint handle is stale: no such joint is in this world");
  return id.index;
}

float bounded(double force) { return static_cast<float>(std::min(force, 1e30)); }

/// The drive that a kind's motor acts on; null if it has none.
Drive* motor_drive(Joint& joint) {
  switch (joint.kind) {
    case JointKind::Revolute:
    case JointKind::Weld:
    case JointKind::Wheel:
      return &joint.drives[1];
    case JointKind::Distance:
    case JointKind::Spring:
    case JointKind::Prismatic:
      return &joint.drives[0];
    case JointKind::Gear:
    case JointKind::Pulley:
    case JointKind::Target:
      break;
  }
  return nullptr;
}

void assign_motor(Joint& joint, const std::optional<Motor>& motor) {
  Drive* drive = motor_drive(joint);
  require(drive != nullptr || !motor, "a gear, pulley or target joint takes no motor");
  if (drive == nullptr) return;
  drive->motor_speed = motor ? static_cast<float>(motor->speed) : 0;
  drive->motor_force = motor ? bounded(motor->max_force) : 0;
  if (drive->motor_force == 0) drive->impulses[Drive::Motor] = 0;
}

void assign_spring(Drive& drive, double stiffness, double damping) {
  drive.stiffness = static_cast<float>(stiffness);
  drive.damping = static_cast<float>(damping);
}

/// Says which of its rows a joint locks, and what acts on the others.
void assign_rows(Joint& joint, const JointDef& def) {
  Drive& slide = joint.drives[0];
  Drive& turn = joint.drives[1];
  Drive* limited = &slide;
  switch (def.kind) {
    case JointKind::Revolute:
    case JointKind::Weld:
      joint.locked[0] = joint.locked[1] = true;
      joint.locked[2] = def.kind == JointKind::Weld && !def.angular_spring;
      if (const auto& spring = def.angular_spring)
        assign_spring(turn, spring->stiffness, spring->damping);
      limited = &turn;
      break;
    case JointKind::Spring:
      assign_spring(slide, def.stiffness, def.damping);
      [[fallthrough]];
    case JointKind::Distance:
      joint.aim = Aim::Span;
      joint.locked[0] = def.kind == JointKind::Distance && !def.limit;
      slide.rest = static_cast<float>(def.length);
      break;
    case JointKind::Wheel:
      assign_spring(slide, def.stiffness, def.damping);
      [[fallthrough]];
    case JointKind::Prismatic:
      joint.aim = Aim::Axis;
      joint.locked[1] = true;
      joint.locked[2] = def.kind == JointKind::Prismatic;
      break;
    case JointKind::Target:
      assign_spring(slide, def.stiffness, def.damping);
      slide.motor_force = bounded(def.max_force);
      joint.grounds[1] = def.target;
      limited = nullptr;
      break;
    case JointKind::Pulley:
      joint.reference = def.length;
      joint.grounds[0] = def.ground_a;
      joint.grounds[1] = def.ground_b;
      [[fallthrough]];
    case JointKind::Gear:
      limited = nullptr;
  }
  if (!def.limit) return;
  require(limited != nullptr, "a gear, pulley or target joint takes no limit");
  limited->lower = static_cast<float>(def.limit->lower);
  limited->upper = static_cast<float>(def.limit->upper);
}

Joint make_joint(const Simulation& sim, const JointDef& def) {
  check(def);
  Joint joint;
  if (def.kind == JointKind::Gear) {
    for (int side = 0; side < 2; ++side) {
      joint.geared[side] = find(sim, side == 0 ? def.joint_a : def.joint_b);
      const Joint& geared = sim.joints[joint.geared[side]];
      require(geared.kind == JointKind::Revolute || geared.kind == JointKind::Prismatic,
              "a gear joins two revolute or prismatic joints");
      joint.bodies[side] = geared.bodies[1];
    }
  } else {
    joint.bodies[0] = def.kind == JointKind::Target ? kNobody : find(sim, def.a);
    joint.bodies[1] = find(sim, def.b);
  }
  require(joint.bodies[0] != joint.bodies[1], "a joint needs two different bodies");
  joint.kind = def.kind;
  joint.collide = def.collide;
  joint.anchors[0] = narrow(def.anchor_a) - sim.bodies[joint.bodies[0]].local_center;
  joint.anchors[1] = narrow(def.anchor_b) - sim.bodies[joint.bodies[1]].local_center;
  joint.axis = direction(narrow(def.axis), length(narrow(def.axis)));
  joint.ratio = static_cast<float>(def.ratio);
  if (def.break_force) joint.break_force = bounded(*def.break_force);
  joint.reference = def.kind == JointKind::Gear ? gear_sum(sim, joint) : def.reference_angle;
  assign_rows(joint, def);
  assign_motor(joint, def.motor);
  return joint;
}

/// After a change to whether a joint's bodies collide. Of the two, one that moves has fewer shapes.
void refilter_pair(Simulation& sim, const Joint& joint) {
  if (joint.collide || joint.bodies[0] == kNobody) return;
  refilter(sim, joint.bodies[sim.dynamic(joint.bodies[1]) ? 1 : 0]);
}

}  // namespace

void destroy_joint(Simulation& sim, Index index) {
  Joint& joint = sim.joints[index];
  sim.for_each_joint(joint.bodies[1], [&](Index other, Index) {
    const Index(&geared)[2] = sim.joints[other].geared;
    if (geared[0] == index || geared[1] == index) destroy_joint(sim, other);
  });
  for (int side = 0; side < 2; ++side) {
    const Index body = joint.bodies[side];
    if (body == kNobody) continue;
    wake(sim, body);
    Index* link = &sim.bodies[body].first_joint;
    while (*link != index) link = &sim.joints[*link].next[sim.joints[*link].side_of(body)];
    *link = joint.next[side];
  }
  destroy(sim.joints, index);
  refilter_pair(sim, joint);
  sim.plan.stale = true;
}

void break_joints(Simulation& sim) {
  sim.broken_joints.clear();
  for (const Index index : sim.plan.breakable) {
    const Joint& joint = sim.joints[index];
    if (!(length(joint.force) > joint.break_force)) continue;
    sim.broken_joints.push_back({index, joint.generation});
    destroy_joint(sim, index);
  }
}

}  // namespace detail

using namespace detail;

JointId World::add_joint(const JointDef& def) {
  Simulation& sim = edit(simulation_);
  Joint made = make_joint(sim, def);
  const Index index = create(sim.joints);
  made.generation = sim.joints[index].generation;
  for (const Index body : made.bodies) wake(sim, body);
  for (int side = 0; side < 2; ++side) {
    const Index body = made.bodies[side];
    if (body == kNobody) continue;
    made.next[side] = std::exchange(sim.bodies[body].first_joint, index);
    sim.poses[body].rotation = rotation(sim.bodies[body].angle);
  }
  sim.joints[index] = made;
  refilter_pair(sim, made);
  sim.plan.stale = true;
  return {index, made.generation};
}

void World::remove_joint(JointId id) {
  Simulation& sim = edit(simulation_);
  destroy_joint(sim, find(sim, id));
}

bool World::contains(JointId id) const { return lives(simulation_->joints, id); }

void World::set_motor(JointId id, std::optional<Motor> motor) {
  Simulation& sim = edit(simulation_);
  const Index index = find(sim, id);
  if (motor) check(*motor);
  assign_motor(sim.joints[index], motor);
  for (const Index body : sim.joints[index].bodies) wake(sim, body);
  JointPlan& plan = sim.plan;
  if (!plan.stale && plan.batch_of[index] != kNone)
    plan.batches[plan.batch_of[index]].filled = false;
}

void World::set_target(JointId id, Vec2 target) {
  Simulation& sim = edit(simulation_);
  Joint& joint = sim.joints[find(sim, id)];
  require(joint.kind == JointKind::Target, "only a target joint has a target");
  require(usable(target), "a target is not finite, or beyond 1e12");
  joint.grounds[1] = target;
  wake(sim, joint.bodies[1]);
}

Vec2 World::force(JointId id) const {
  return Vec2{} + simulation_->joints[find(*simulation_, id)].force;
}

std::span<const JointId> World::broken_joints() const { return simulation_->broken_joints; }

}  // namespace physbench::tuned
