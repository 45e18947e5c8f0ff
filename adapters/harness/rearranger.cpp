#include "rearranger.hpp"

#include <algorithm>
#include <numeric>

#include "body_order.hpp"
#include "mirror.hpp"
#include "scenarios/support/random.hpp"

namespace physbench {
namespace {

using Order = std::vector<std::uint32_t>;

// The ids from 0 to count − 1: those that may move, shuffled, and then the rest in order.
template <class MayMove>
Order shuffled(std::size_t count, std::uint64_t seed, const MayMove& may_move) {
  Order order(count);
  std::iota(order.begin(), order.end(), 0);
  const auto movable = std::stable_partition(order.begin(), order.end(), may_move) - order.begin();
  Random random(seed);  // std::shuffle differs between libraries.
  for (auto left = static_cast<int>(movable); left > 1; --left) {
    std::iter_swap(order.begin() + left - 1, order.begin() + random.below(left));
  }
  return order;
}

// A gear must come after the joints that it couples.
Order joint_order(const World& world, std::optional<std::uint64_t> seed) {
  if (!seed) return {};
  return shuffled(world.joints.size(), *seed + 1,
                  [&](JointId id) { return world.joints[id].kind != JointKind::Gear; });
}

bool names_a_joint(CommandKind kind) {
  switch (kind) {
    case CommandKind::SetMotor:
    case CommandKind::SetTarget:
    case CommandKind::AddJoint:
    case CommandKind::RemoveJoint:
      return true;
    case CommandKind::Add:
    case CommandKind::Remove:
    case CommandKind::Force:
    case CommandKind::Impulse:
    case CommandKind::SetVelocity:
    case CommandKind::SetPose:
    case CommandKind::SetType:
    case CommandKind::SetShapes:
    case CommandKind::SetFilter:
      break;
  }
  return false;
}

}  // namespace

// The container's walls stay last, and as the engine sees them: left, bottom, right, top.
Order body_order(const World& world, const Arrangement& arrangement) {
  Order order = shuffled(world.bodies.size(), arrangement.shuffle.value_or(0),
                         [&](BodyId id) { return arrangement.shuffle && !world.bodies[id].wall; });
  if (arrangement.mirrored && world.bounds) std::iter_swap(order.end() - 4, order.end() - 2);
  return order;
}

Rearranger::Renumbering::Renumbering(Order order)
    : to_written_(std::move(order)), to_engine_(to_written_.size()) {
  for (std::uint32_t id = 0; id < size(); ++id) to_engine_[to_written_[id]] = id;
}

Rearranger::Rearranger(const World& written, const Arrangement& arrangement)
    : mirrored_(arrangement.mirrored),
      bodies_(body_order(written, arrangement)),
      joints_(joint_order(written, arrangement.shuffle)),
      world_(written) {
  for (BodyId id = 0; id < written.bodies.size(); ++id) {
    world_.bodies[id] = written.bodies[bodies_.to_written(id)];
    world_.bodies[id].id = id;
  }
  for (JointId id = 0; id < written.joints.size(); ++id) {
    world_.joints[id] = written.joints[joints_.to_written(id)];
    adopt(world_.joints[id], joints_.to_written(id));
  }
  for (Joint& sample : world_.joint_arrivals) {
    sample.a = bodies_.to_engine(sample.a);
    sample.b = bodies_.to_engine(sample.b);
  }
  if (mirrored_) mirror(world_);
}

void Rearranger::adopt(Joint& joint, JointId written_id) {
  kinds_[written_id] = joint.kind;
  joint.a = bodies_.to_engine(joint.a);
  joint.b = bodies_.to_engine(joint.b);
  if (joint.kind != JointKind::Gear) return;
  if (mirrored_ && kinds_[joint.joint_a] != kinds_[joint.joint_b]) joint.ratio = -joint.ratio;
  joint.joint_a = joints_.to_engine(joint.joint_a);
  joint.joint_b = joints_.to_engine(joint.joint_b);
}

void Rearranger::apply(Command& command) {
  JointId next = command.joint;
  for (Joint& joint : command.added_joints) adopt(joint, next++);
  if (mirrored_) mirror(command);
  if (mirrored_ && command.kind == CommandKind::SetMotor && motor_turns(kinds_[command.joint])) {
    command.motor.speed = -command.motor.speed;
  }
  command.body = bodies_.to_engine(command.body);
  if (names_a_joint(command.kind)) command.joint = joints_.to_engine(command.joint);
}

std::vector<Segment> Rearranger::apply(std::span<const Segment> script) {
  std::vector<Segment> segments(script.begin(), script.end());
  for (Segment& segment : segments) {
    for (Command& command : segment.commands) apply(command);
  }
  return segments;
}

std::vector<Query> Rearranger::apply(std::span<const Query> queries) const {
  std::vector<Query> all(queries.begin(), queries.end());
  for (Query& query : all) {
    if (query.ignore) query.ignore = bodies_.to_engine(*query.ignore);
  }
  if (mirrored_) mirror(all);
  return all;
}

void Rearranger::undo(Differences& differences) const {
  for (StandIn& stand_in : differences.stand_ins) {
    stand_in.body = bodies_.to_written(stand_in.body);
    if (mirrored_) mirror(stand_in.shapes);
  }
}

void Rearranger::undo(StepFrame& frame) const {
  // In linear time: each body as written, if it is there, and then those added since.
  const auto added = std::ranges::lower_bound(frame.bodies, bodies_.size(), {}, &BodyState::id);
  Frame ordered;
  ordered.reserve(frame.bodies.size());
  for (BodyId id = 0; id < bodies_.size(); ++id) {
    if (const BodyState* state = find_body(frame.bodies, bodies_.to_engine(id)))
      ordered.emplace_back(*state).id = id;
  }
  ordered.insert(ordered.end(), added, frame.bodies.end());
  frame.bodies = std::move(ordered);
  for (Contact& contact : frame.contacts) {
    contact.a = bodies_.to_written(contact.a);
    contact.b = bodies_.to_written(contact.b);
  }
  for (JointId& id : frame.broken_joints) id = joints_.to_written(id);
  std::sort(frame.broken_joints.begin(), frame.broken_joints.end());
  if (!mirrored_) return;
  mirror(frame.bodies);
  mirror(frame.contacts);
}

void Rearranger::undo(QueryReply& reply) const {
  for (std::vector<Hit>& hits : reply.hits) {
    for (Hit& hit : hits) hit.body = bodies_.to_written(hit.body);
    if (mirrored_) mirror(hits);
  }
}

}  // namespace physbench
