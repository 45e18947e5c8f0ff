#include "rule_setup.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace physbench {

RuleSetup::RuleSetup(const Scene& scene) : scene_(&scene) {
  if (scene.actions.empty() && scene.rules.empty()) return;
  for (const BodyLabel& label : scene.labels) learn(label);
}

void RuleSetup::will_add(const LabeledBody& sample) {
  will_order(CommandKind::Add);
  arrivals_.push_back(sample.body);
  learn(sample.label);
}

std::string RuleSetup::selector(const Table& table, std::string_view key) {
  return wanted_.emplace_back(table.place(key), table.text(key)).second;
}

std::vector<std::string> RuleSetup::selectors(const Table& table, std::string_view key) {
  std::vector<std::string> texts = table.texts(key);
  for (const std::string& text : texts) wanted_.emplace_back(table.place(key), text);
  return texts;
}

BodyId RuleSetup::single_body(const Table& table, std::string_view key) const {
  const std::string wanted = table.text(key);
  std::vector<BodyId> found;
  for (BodyId id = 0; id < scene_->labels.size(); ++id) {
    if (scene_->labels[id].matches(wanted)) found.push_back(id);
  }
  if (found.empty()) fail_unknown(table.place(key), wanted);
  if (found.size() > 1) {
    table.fail(key, fmt::format("'{}' selects {} bodies; name one", wanted, found.size()));
  }
  return found.front();
}

void RuleSetup::check_selectors() const {
  for (const auto& [place, wanted] : wanted_) {
    if (!known_.contains(wanted)) fail_unknown(place, wanted);
  }
}

void RuleSetup::declare(World& world) const {
  world.contacts = world.contacts || contacts_;
  for (const CommandKind kind : commands_) {
    if (std::count(world.commands.begin(), world.commands.end(), kind) == 0) {
      world.commands.push_back(kind);
    }
  }
  world.arrivals.insert(world.arrivals.end(), arrivals_.begin(), arrivals_.end());
}

void RuleSetup::learn(const BodyLabel& label) {
  if (!label.name.empty()) known_.insert(label.name);
  known_.insert(label.tags.begin(), label.tags.end());
}

void RuleSetup::fail_unknown(const Place& place, const std::string& selector) const {
  throw InputError(place, unknown_name("body", selector, {known_.begin(), known_.end()}));
}

}  // namespace physbench
