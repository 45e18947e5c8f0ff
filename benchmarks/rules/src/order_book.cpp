#include "order_book.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/geometry.hpp"

namespace physbench {

bool OrderBook::alive(BodyId id) const {
  return find_body(moment_.frame, id) != nullptr && !removed_.contains(id);
}

std::vector<BodyId> OrderBook::select(std::string_view selector) const {
  std::vector<BodyId> ids;
  for (const BodyState& body : moment_.frame) {
    if (moment_.bodies[body.id].label.matches(selector) && !removed_.contains(body.id)) {
      ids.push_back(body.id);
    }
  }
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

BodyState& OrderBook::changed(BodyId id) {
  return states_.try_emplace(id, state(id)).first->second;
}

BodyId OrderBook::add(LabeledBody added) {
  const auto id = static_cast<BodyId>(moment_.bodies.size() + labels_.size());
  BodyLabel& label = added.label;
  const bool taken =
      std::any_of(moment_.bodies.begin(), moment_.bodies.end(),
                  [&](const LabeledBody& other) { return other.label.name == label.name; }) ||
      std::any_of(labels_.begin(), labels_.end(),
                  [&](const BodyLabel& other) { return other.name == label.name; });
  if (!label.name.empty()) label.tags.push_back(label.name);
  if (taken || label.name.empty()) label.name += fmt::format("#{}", id);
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
  Orders orders{.labels = std::move(labels_)};
  for (const auto& entry : commands_) orders.commands.push_back(entry.second);
  return orders;
}

}  // namespace physbench
