// What rules and actions announce while they read their tables.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "scenarios/scene.hpp"

namespace physbench {

/// The largest step number that a rule's table may name.
inline constexpr int kMostSteps = 1'000'000'000;

class RuleSetup {
 public:
  explicit RuleSetup(const Scene& scene);

  /// Outlives every rule.
  const Scene& scene() const { return *scene_; }

  void will_read_contacts() { contacts_ = true; }
  void will_order(CommandKind kind) { commands_.insert(kind); }
  /// One sample of each sort of body that may be added. Selectors may then use its name and tags.
  void will_add(const LabeledBody& sample);

  /// Has check_selectors() look for a name or tag. `what` is its role in the message.
  void require(const Place& place, std::string_view what, const std::string& selector);
  /// The same for at least one of several.
  void require_any(const Place& place, std::string_view what, std::vector<std::string> selectors);
  /// The key's text, required as a body's name or tag.
  std::string selector(const Table& table, std::string_view key);
  /// The same for one text or a list.
  std::vector<std::string> selectors(const Table& table, std::string_view key);
  /// The one body of the scene that the key selects.
  BodyId single_body(const Table& table, std::string_view key) const;

  /// Throws InputError for a selector that fits no body, present or to come.
  void check_selectors() const;
  void declare(World& world) const;

 private:
  struct Wanted {
    Place place;
    std::string what;
    std::vector<std::string> any_of;
  };

  void learn(const BodyLabel& label);
  [[noreturn]] void fail_unknown(const Wanted& wanted) const;

  const Scene* scene_;
  bool contacts_ = false;
  std::set<CommandKind> commands_;
  std::vector<Body> arrivals_;
  std::set<std::string> known_;
  std::vector<Wanted> wanted_;
};

}  // namespace physbench
