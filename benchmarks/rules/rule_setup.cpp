#include "rule_setup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "scenarios/support/selectors.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

template <class Map>
std::vector<std::string> keys_in(const Map& map) {
  std::vector<std::string> keys;
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

}  // namespace

RuleSetup::RuleSetup(const Scene& scene) : scene_(&scene) {
  if (scene.actions.empty() && scene.rules.empty() && scene.queries.empty() &&
      scene.measures.empty())
    return;
  for (BodyId id = 0; id < scene.labels.size(); ++id) learn(scene.labels[id], id);
  for (JointId id = 0; id < scene.joint_names.size(); ++id) learn_joint(scene.joint_names[id], id);
  // The judges cannot tell a shape's name from that of a body to come.
  for (const Table& measure : scene.measures) {
    if (measure.text("kind", "") != "contacts") continue;
    for (const char* key : {"body", "with"}) {
      for (const std::string& selector : measure.texts(key)) {
        if (selector.find('.') != std::string::npos)
          wanted_.push_back({measure.place(key), "body", {selector}, true});
      }
    }
  }
}

void RuleSetup::will_add(const LabeledBody& sample) {
  will_order(CommandKind::Add);
  learn(sample.label, static_cast<BodyId>(scene_->labels.size() + arrivals_.size()));
  arrivals_.push_back(sample);
}

void RuleSetup::will_leave(const Body& sample) {
  changed_.push_back(sample);
  if (sample.id >= scene_->labels.size()) changed_.back().id = 0;
}

void RuleSetup::will_add(const Joint& sample, const std::string& name) {
  will_order(CommandKind::AddJoint);
  learn_joint(name, static_cast<JointId>(scene_->world.joints.size() + joint_arrivals_.size()));
  joint_arrivals_.push_back(sample);
}

const std::vector<BodyId>& RuleSetup::samples(const Place& place,
                                              const std::string& selector) const {
  const auto found = known_.find(selector);
  if (found == known_.end()) fail_unknown({place, "body", {selector}});
  return found->second;
}

LabeledBody RuleSetup::sample(BodyId id) const {
  if (id < scene_->labels.size()) return {scene_->world.bodies[id], scene_->labels[id]};
  LabeledBody arrival = arrivals_[id - scene_->labels.size()];
  arrival.body.id = id;
  return arrival;
}

const std::vector<JointId>& RuleSetup::joint_samples(const Place& place,
                                                     const std::string& selector) const {
  if (const auto found = known_joints_.find(selector); found != known_joints_.end()) {
    return found->second;
  }
  throw InputError(place,
                   known_joints_.empty()
                       ? fmt::format("unknown joint '{}'; no joint has a name", printable(selector))
                       : unknown_name("joint", printable(selector), keys_in(known_joints_)));
}

const Joint& RuleSetup::joint_sample(JointId id) const {
  const std::vector<Joint>& own = scene_->world.joints;
  return id < own.size() ? own[id] : joint_arrivals_[id - own.size()];
}

void RuleSetup::require(const Place& place, std::string_view what, const std::string& selector) {
  require_any(place, what, {selector});
}

void RuleSetup::require_any(const Place& place, std::string_view what,
                            std::vector<std::string> selectors) {
  wanted_.push_back({place, std::string(what), std::move(selectors)});
}

std::string RuleSetup::selector(const Table& table, std::string_view key) {
  require(table.place(key), "body", table.text(key));
  return table.text(key);
}

std::vector<std::string> RuleSetup::selectors(const Table& table, std::string_view key) {
  std::vector<std::string> texts = table.texts(key);
  for (const std::string& text : texts) require(table.place(key), "body", text);
  return texts;
}

std::vector<std::string> RuleSetup::contact_selectors(const Table& table, std::string_view key) {
  std::vector<std::string> texts = table.texts(key);
  for (const std::string& text : texts) wanted_.push_back({table.place(key), "body", {text}, true});
  return texts;
}

std::vector<std::string> RuleSetup::joint_selectors(const Table& table, std::string_view key,
                                                    std::string_view (*fault)(const Joint&)) {
  std::vector<std::string> texts = table.texts(key);
  if (texts.empty()) table.fail(key, "is missing: give a joint's name");
  for (const std::string& text : texts) wanted_joints_.push_back({table.place(key), text, fault});
  return texts;
}

BodyId RuleSetup::single_body(const Table& table, std::string_view key) const {
  const std::string wanted = table.text(key);
  std::vector<BodyId> found;
  for (BodyId id = 0; id < scene_->labels.size(); ++id) {
    if (scene_->labels[id].matches(wanted)) found.push_back(id);
  }
  if (found.empty()) fail_unknown({table.place(key), "body", {wanted}});
  if (found.size() > 1) {
    table.fail(key, fmt::format("'{}' selects {} bodies; name one", wanted, found.size()));
  }
  return found.front();
}

void RuleSetup::finish() {
  for (const auto& work : std::exchange(postponed_, {})) work(*this);
  const auto known = [this](const std::string& selector) { return known_.contains(selector); };
  for (const Wanted& wanted : wanted_) {
    if (std::any_of(wanted.any_of.begin(), wanted.any_of.end(), known)) continue;
    if (!wanted.may_name_shape || !known_shapes_.contains(wanted.any_of[0])) fail_unknown(wanted);
    contact_shapes_ = true;
  }
  for (const WantedJoint& wanted : wanted_joints_) {
    for (const JointId id : joint_samples(wanted.place, wanted.selector)) {
      const std::string_view fault = wanted.fault(joint_sample(id));
      if (fault.empty()) continue;
      throw InputError(wanted.place, fmt::format("'{}' {}", printable(wanted.selector), fault));
    }
  }
}

void RuleSetup::declare(World& world) const {
  world.contacts = world.contacts || contacts_;
  for (const CommandKind kind : commands_) {
    if (std::count(world.commands.begin(), world.commands.end(), kind) == 0) {
      world.commands.push_back(kind);
    }
  }
  world.contact_shapes = world.contact_shapes || contact_shapes_;
  for (const LabeledBody& arrival : arrivals_) world.arrivals.push_back(arrival.body);
  world.arrivals.insert(world.arrivals.end(), changed_.begin(), changed_.end());
  for (Joint joint : joint_arrivals_) {
    // Those to come have no ids yet.
    for (BodyId* id : {&joint.a, &joint.b}) *id = *id < world.bodies.size() ? *id : 0;
    for (JointId* id : {&joint.joint_a, &joint.joint_b}) *id = *id < world.joints.size() ? *id : 0;
    world.joint_arrivals.push_back(joint);
  }
  world.queries.assign(queries_.begin(), queries_.end());
}

void RuleSetup::learn(const BodyLabel& label, BodyId id) {
  if (!label.name.empty()) known_[label.name].push_back(id);
  for (const std::string& tag : label.tags) {
    std::vector<BodyId>& ids = known_[tag];
    if (ids.empty() || ids.back() != id) ids.push_back(id);
  }
  learn_shapes(label);
}

void RuleSetup::learn_shapes(const BodyLabel& label) {
  for (const std::string& shape : label.shape_names) {
    if (shape.empty()) continue;
    known_shapes_.insert(label.name + "." + shape);
    for (const std::string& tag : label.tags) known_shapes_.insert(tag + "." + shape);
  }
}

void RuleSetup::learn_joint(const std::string& name, JointId id) {
  for (const std::string& selector : selectors_of_joint(name))
    known_joints_[selector].push_back(id);
}

void RuleSetup::fail_unknown(const Wanted& wanted) const {
  if (wanted.any_of.size() > 1) {
    throw InputError(wanted.place, fmt::format("no body has a {} that this rule knows: {}",
                                               wanted.what, join(wanted.any_of, ", ")));
  }
  std::vector<std::string> known = keys_in(known_);
  if (wanted.may_name_shape) known.insert(known.end(), known_shapes_.begin(), known_shapes_.end());
  throw InputError(wanted.place, unknown_name(wanted.what, wanted.any_of[0], known));
}

}  // namespace physbench
