// What rules and actions announce while they read their tables.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scenarios/scene.hpp"

namespace physbench {

class RuleSetup {
 public:
  explicit RuleSetup(const Scene& scene);

  /// Outlives every rule.
  const Scene& scene() const { return *scene_; }

  void will_read_contacts() { contacts_ = true; }
  void will_order(CommandKind kind) { commands_.insert(kind); }
  /// One sample of each sort of body that may be added. Selectors may then use its name and tags.
  void will_add(const LabeledBody& sample);

  /// The key's text, a name or a tag, which check_selectors() will look for.
  std::string selector(const Table& table, std::string_view key);
  /// The same for one text or a list.
  std::vector<std::string> selectors(const Table& table, std::string_view key);
  /// The one body of the scene that the key selects.
  BodyId single_body(const Table& table, std::string_view key) const;

  /// Throws InputError for a selector that fits no body, present or to come.
  void check_selectors() const;
  void declare(World& world) const;

 private:
  void learn(const BodyLabel& label);
  [[noreturn]] void fail_unknown(const Place& place, const std::string& selector) const;

  const Scene* scene_;
  bool contacts_ = false;
  std::set<CommandKind> commands_;
  std::vector<Body> arrivals_;
  std::set<std::string> known_;
  std::vector<std::pair<Place, std::string>> wanted_;
};

}  // namespace physbench
