#include "drivers.hpp"

#include <map>

#include "benchmarks/judges/overlap/convex.hpp"
#include "bodies.hpp"
#include "joint_errors.hpp"
#include "scenarios/support/disjoint_sets.hpp"

namespace physbench {
namespace {

// A pusher's work is its speed times its impulse. That impulse shows as the change in momentum of
// what it reaches, but a wedge or a lever may take a multiple of it from the ground.
constexpr double kMostLeverage = 10;

double surface_speed_of(const Body& body) {
  double fastest = 0;
  for (const Shape& shape : body.shapes) {
    fastest = std::max(fastest, shape.restitution > 1 ? kInfinity : std::abs(shape.surface_speed));
  }
  return fastest;
}

}  // namespace

bool Drivers::find(const Moment& moment, const Evidence& evidence) {
  const auto note_surface = [&](BodyId id) {
    surface_speeds_[id] = surface_speed_of(moment.bodies[id].body);
    any_surface_ |= surface_speeds_[id] > 0;
  };
  while (surface_speeds_.size() < moment.bodies.size()) {
    surface_speeds_.emplace_back();
    note_surface(static_cast<BodyId>(surface_speeds_.size() - 1));
  }
  for (const Command& command : moment.commands) {
    if (command.kind == CommandKind::SetShapes) note_surface(command.body);
  }
  drives_.clear();
  if (moment.step == 0) return false;

  const auto speed_of = [&](BodyId id) {
    const Trace& trace = evidence[id];
    if (trace.is_dynamic()) return 0.0;
    const BodyState* before = trace.placed ? find_body(moment.previous, id) : nullptr;
    const double shift = before == nullptr
                             ? 0
                             : length(trace.now.position - before->position) +
                                   std::abs(trace.now.angle - before->angle) * trace.reach;
    return (trace.type == BodyType::Kinematic ? trace.pace() : 0) + shift / moment.dt;
  };
  const auto drive = [&](BodyId a, BodyId b, double work, double speed) {
    if (work > 0 || speed > 0) drives_.push_back({evidence[b].is_dynamic() ? b : a, work, speed});
  };
  const bool any_pusher =
      std::ranges::any_of(evidence.scenery(), [&](BodyId id) { return speed_of(id) > 0; });
  if (any_pusher || any_surface_) {
    for (const Overlap& pair : evidence.near()) {
      drive(
          pair.a, pair.b, 0,
          speed_of(pair.a) + speed_of(pair.b) + surface_speeds_[pair.a] + surface_speeds_[pair.b]);
    }
  }
  // A velocity that is set anew in every step is a pusher's, and all of it may turn into height.
  for (const Command& command : moment.commands) {
    const Trace& trace = evidence[command.body];
    if (command.kind != CommandKind::SetVelocity || !trace.is_dynamic()) continue;
    drive(command.body, command.body, trace.mass * dot(command.linear, command.linear) / 2, 0);
  }
  for (const LabeledJoint& each : moment.joints) {
    const Joint& joint = each.joint;
    if (!acted(moment, each)) continue;
    const Trace& a = evidence[joint.a];
    const Trace& b = evidence[joint.b];
    // A motor adds energy only while it is slower than its speed.
    double work =
        joint.motor ? joint.motor->max_force * std::abs(joint.motor->speed) * moment.dt : 0;
    if (joint.kind == JointKind::Target) work = joint.max_force * b.pace() * moment.dt;
    if (moment.time < std::max(a.mending_until, b.mending_until)) work = kInfinity;
    const auto anchor_speed = [&](BodyId id, Vec2 anchor) {
      const Trace& trace = evidence[id];
      if (trace.is_dynamic()) return 0.0;
      return speed_of(id) + std::abs(trace.now.angular_velocity) * length(anchor);
    };
    drive(joint.a, joint.b, work,
          anchor_speed(joint.a, joint.anchor_a) + anchor_speed(joint.b, joint.anchor_b));
  }
  return !drives_.empty();
}

DrivenChange Drivers::explain(const World& world, const Moment& moment, const Evidence& evidence,
                              const std::vector<double>& gains) const {
  DisjointSets islands(evidence.body_count());
  for (const Overlap& pair : evidence.near()) {
    if (evidence[pair.a].is_dynamic() && evidence[pair.b].is_dynamic())
      islands.join(pair.a, pair.b);
  }
  for (const JointedGroup& group : evidence.groups()) {
    for (const BodyId id : group.bodies) islands.join(id, group.bodies.front());
  }
  struct Island {
    double work = 0;
    double speed = 0;
    double impulse = 0;
    double gain = 0;
  };
  std::map<BodyId, Island> driven;
  for (const Drive& drive : drives_) {
    Island& island = driven[islands.root(drive.body)];
    island.work += drive.work;
    island.speed = std::max(island.speed, drive.speed);
  }
  for (const BodyId id : evidence.dynamics()) {
    const auto found = driven.find(islands.root(id));
    if (found == driven.end()) continue;
    const Trace& trace = evidence[id];
    const Body& body = moment.bodies[id].body;
    const double spun = std::abs(trace.now.angular_velocity - trace.launch.angular_velocity);
    found->second.gain += gains[id];
    found->second.impulse +=
        body.mass * (length(trace.now.velocity - trace.launch.velocity) + spun * trace.reach +
                     moment.dt * length(acceleration_of(world, body, trace.center)));
  }
  DrivenChange change;
  for (const auto& [root, island] : driven) {
    const double pushed = island.impulse > 0 ? kMostLeverage * island.speed * island.impulse : 0;
    change.explained += std::clamp(island.gain, 0.0, island.work + pushed);
    change.lost += std::max(0.0, -island.gain);
  }
  return change;
}

}  // namespace physbench
