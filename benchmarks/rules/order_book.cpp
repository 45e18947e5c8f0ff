#include "order_book.hpp"

#include <algorithm>

#include "scenarios/geometry/geometry.hpp"

namespace physbench {

bool OrderBook::alive(BodyId id) const {
  return find_body(moment_.frame, id) != nullptr && !removed_.contains(id);
}

std::vector<BodyId> OrderBook::select(std::string_view selector) const {
  std::vector<BodyId> ids = directory_.bodies(moment_, selector);
  std::erase_if(ids,
                [&](BodyId id) { return id >= moment_.bodies.size() || removed_.contains(id); });
  return ids;
}

BodyState OrderBook::state(BodyId id) const {
  const auto found = states_.find(id);
  return found != states_.end() ? found->second : *find_body(moment_.frame, id);
}

BodyType OrderBook::type(BodyId id) const {
  const auto found = types_.find(id);
  return found != types_.end() ? found->second : moment_.bodies[id].body.type;
}

Vec2 OrderBook::center_of_mass(BodyId id) const {
  return to_world(state(id), moment_.bodies[id].body.center_of_mass);
}

const LabeledBody& OrderBook::shaped(BodyId id) const {
  const auto found = reshaped_.find(id);
  return found != reshaped_.end() ? found->second : moment_.bodies[id];
}

std::optional<BodyId> OrderBook::newest(std::string_view selector,
                                        std::optional<BodyId> other) const {
  const std::vector<BodyId>& ids = directory_.bodies(moment_, selector);
  for (auto id = ids.rbegin(); id != ids.rend(); ++id) {
    if (*id != other && !removed_.contains(*id)) return *id;
  }
  return std::nullopt;
}

Body OrderBook::placed(BodyId id) const {
  const bool is_new = id >= moment_.bodies.size();
  const Body& made = is_new ? commands_.find(id)->second.added.value() : moment_.bodies[id].body;
  return {.id = id,
          .type = is_new ? made.type : type(id),
          .position = is_new ? made.position : state(id).position,
          .angle = is_new ? made.angle : state(id).angle,
          .velocity = is_new ? made.velocity : state(id).velocity,
          .angular_velocity = is_new ? made.angular_velocity : state(id).angular_velocity,
          .mass = made.mass,
          .inertia = made.inertia,
          .center_of_mass = made.center_of_mass,
          .fixed_rotation = made.fixed_rotation};
}

std::vector<JointId> OrderBook::select_joints(std::string_view selector) const {
  std::vector<JointId> ids = directory_.joints(moment_, selector);
  std::erase_if(ids, [&](JointId id) {
    return removed_joints_.contains(id) || removed_.contains(joint(id).a) ||
           removed_.contains(joint(id).b);
  });
  return ids;
}

const Joint& OrderBook::joint(JointId id) const {
  const auto found = joints_.find(id);
  return found != joints_.end() ? found->second : moment_.joints[id].joint;
}

BodyState& OrderBook::changed(BodyId id) {
  return states_.try_emplace(id, state(id)).first->second;
}

void OrderBook::order(const Command& command) {
  // A body's first few pushes reach the engine as they were given. Further ones add up, so that a
  // step's commands grow with the bodies and not with the actions too.
  constexpr int kSeparateCommands = 4;
  const auto [first, end] = commands_.equal_range(command.body);
  const bool adds_up = command.kind == CommandKind::Force || command.kind == CommandKind::Impulse;
  if (adds_up && std::distance(first, end) >= kSeparateCommands) {
    if (Command& last = std::prev(end)->second; last.kind == command.kind) {
      last.linear += command.linear;
      last.angular += command.angular;
      return;
    }
  }
  commands_.emplace_hint(end, command.body, command);
}

BodyId OrderBook::add(LabeledBody added) {
  BodyLabel& label = added.label;
  const BodyId id = directory_.enter_body(moment_, label);
  added.body.id = id;
  order({.kind = CommandKind::Add, .body = id, .added = std::move(added.body)});
  labels_.push_back(std::move(label));
  return id;
}

void OrderBook::remove(BodyId id) {
  if (!alive(id)) return;
  removed_.insert(id);
  commands_.erase(id);
  order({.kind = CommandKind::Remove, .body = id});
}

void OrderBook::force(BodyId id, Vec2 linear, double angular) {
  if (pushable(id)) order({CommandKind::Force, id, linear, angular});
}

void OrderBook::impulse(BodyId id, Vec2 linear, double angular) {
  if (!pushable(id)) return;
  const Body& body = moment_.bodies[id].body;
  BodyState& pushed = changed(id);
  pushed.velocity += linear / body.mass;
  if (!body.fixed_rotation) pushed.angular_velocity += angular / body.inertia;
  order({CommandKind::Impulse, id, linear, angular});
}

void OrderBook::set_velocity(BodyId id, Vec2 linear, double angular) {
  if (!alive(id) || type(id) == BodyType::Static) return;
  changed(id).velocity = linear;
  changed(id).angular_velocity = angular;
  order({CommandKind::SetVelocity, id, linear, angular});
}

void OrderBook::set_pose(BodyId id, Vec2 position, double angle) {
  if (!alive(id)) return;
  changed(id).position = position;
  changed(id).angle = angle;
  order({CommandKind::SetPose, id, position, angle});
}

void OrderBook::set_type(BodyId id, BodyType new_type) {
  if (!alive(id) || type(id) == new_type) return;
  types_[id] = new_type;
  if (new_type == BodyType::Static) {
    changed(id).velocity = {};
    changed(id).angular_velocity = 0;
  }
  order({.kind = CommandKind::SetType, .body = id, .type = new_type});
}

void OrderBook::set_shapes(LabeledBody changed) {
  const BodyId id = changed.body.id;
  if (!alive(id)) return;
  order({.kind = CommandKind::SetShapes, .body = id, .shapes = changed.body.shapes});
  reshaped_[id] = std::move(changed);
}

void OrderBook::set_filter(BodyId id, Filter filter) {
  if (!alive(id)) return;
  for (Shape& shape : reshaped_.try_emplace(id, shaped(id)).first->second.body.shapes) {
    shape.filter = filter;
  }
  order({.kind = CommandKind::SetFilter, .body = id, .filter = filter});
}

void OrderBook::add_joint(const Joint& joint, std::string name) {
  const JointId id = directory_.enter_joint(moment_, name);
  joints_[id] = joint;
  joint_names_.push_back(std::move(name));
  joint_commands_.push_back(
      {.kind = CommandKind::AddJoint, .body = joint.b, .joint = id, .added_joints = {joint}});
}

void OrderBook::remove_joint(JointId id) {
  removed_joints_.insert(id);
  joint_commands_.push_back({.kind = CommandKind::RemoveJoint, .body = joint(id).b, .joint = id});
}

void OrderBook::set_motor(JointId id, JointMotor motor) {
  changed_joint(id).motor = motor;
  joint_commands_.push_back(
      {.kind = CommandKind::SetMotor, .body = joint(id).b, .joint = id, .motor = motor});
}

void OrderBook::set_target(JointId id, Vec2 target) {
  changed_joint(id).target = target;
  joint_commands_.push_back(
      {.kind = CommandKind::SetTarget, .body = joint(id).b, .linear = target, .joint = id});
}

void OrderBook::blast(BodyId id, Vec2 center, double radius, double peak) {
  if (!pushable(id)) return;
  const Vec2 offset = center_of_mass(id) - center;
  const double distance = length(offset);
  // A body at the very center has no direction to fly in.
  if (distance == 0 || distance >= radius) return;
  const double size = peak * (1 - distance / radius);
  impulse(id, offset * (size / distance), 0);
  blasts_.push_back({id, std::abs(size)});
}

Orders OrderBook::close() && {
  Orders orders{.labels = std::move(labels_), .joint_names = std::move(joint_names_)};
  for (auto& [id, changed] : reshaped_)
    orders.shape_names[id] = std::move(changed.label.shape_names);
  std::vector<Command>& commands = orders.commands;
  for (auto& entry : commands_) commands.push_back(std::move(entry.second));
  if (joint_commands_.empty()) return orders;
  const auto removals =
      std::stable_partition(commands.begin(), commands.end(),
                            [](const Command& one) { return one.kind != CommandKind::Remove; });
  commands.insert(removals, joint_commands_.begin(), joint_commands_.end());
  return orders;
}

}  // namespace physbench
