#include "rule_setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenarios/text.hpp"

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

void RuleSetup::check_selectors() const {
  const auto known = [this](const std::string& selector) { return known_.contains(selector); };
  for (const Wanted& wanted : wanted_) {
    if (std::none_of(wanted.any_of.begin(), wanted.any_of.end(), known)) fail_unknown(wanted);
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

void RuleSetup::fail_unknown(const Wanted& wanted) const {
  if (wanted.any_of.size() > 1) {
    throw InputError(wanted.place, fmt::format("no body has a {} that this rule knows: {}",
                                               wanted.what, join(wanted.any_of, ", ")));
  }
  throw InputError(wanted.place,
                   unknown_name(wanted.what, wanted.any_of[0], {known_.begin(), known_.end()}));
}

}  // namespace physbench
