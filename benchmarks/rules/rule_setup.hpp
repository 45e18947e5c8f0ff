// What rules and actions announce while they read their tables.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "scenarios/model/scene.hpp"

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
  bool may_order(CommandKind kind) const { return commands_.contains(kind); }
  /// One sample of each sort of body that may be added. Selectors may then use its name and tags.
  void will_add(const LabeledBody& sample);
  /// Likewise of what a change of shapes or filter leaves.
  void will_leave(const Body& sample);
  /// Contacts may then name its shapes.
  void learn_shapes(const BodyLabel& label);
  void will_add(const Joint& sample, const std::string& name);
  void will_ask(QueryKind kind) { queries_.insert(kind); }

  /// Puts work off until all tables are read, and so all bodies to come are known.
  void later(std::function<void(RuleSetup&)> work) { postponed_.push_back(std::move(work)); }
  /// The scene's bodies that a selector picks, and then the samples of those to come. A sample is
  /// numbered after the scene's bodies. Throws InputError if there is none.
  const std::vector<BodyId>& samples(const Place& place, const std::string& selector) const;
  LabeledBody sample(BodyId id) const;
  /// Likewise for joints.
  const std::vector<JointId>& joint_samples(const Place& place, const std::string& selector) const;
  const Joint& joint_sample(JointId id) const;

  /// Has finish() look for a name or tag. `what` is its role in the message.
  void require(const Place& place, std::string_view what, const std::string& selector);
  /// The same for at least one of several.
  void require_any(const Place& place, std::string_view what, std::vector<std::string> selectors);
  /// The key's text, required as a body's name or tag.
  std::string selector(const Table& table, std::string_view key);
  /// The same for one text or a list.
  std::vector<std::string> selectors(const Table& table, std::string_view key);
  /// The same for the sides of a contact, which may name a shape too.
  std::vector<std::string> contact_selectors(const Table& table, std::string_view key);
  /// The same for joints. `fault` says what keeps a joint from serving, or else gives "".
  std::vector<std::string> joint_selectors(const Table& table, std::string_view key,
                                           std::string_view (*fault)(const Joint&));
  /// The one body of the scene that the key selects.
  BodyId single_body(const Table& table, std::string_view key) const;

  /// Does what was put off. Throws InputError for a selector that fits nothing, present or to come.
  void finish();
  void declare(World& world) const;

 private:
  struct Wanted {
    Place place;
    std::string what;
    std::vector<std::string> any_of;
    bool may_name_shape = false;
  };
  struct WantedJoint {
    Place place;
    std::string selector;
    std::string_view (*fault)(const Joint&);
  };

  void learn(const BodyLabel& label, BodyId id);
  void learn_joint(const std::string& name, JointId id);
  [[noreturn]] void fail_unknown(const Wanted& wanted) const;

  const Scene* scene_;
  bool contacts_ = false;
  std::set<CommandKind> commands_;
  bool contact_shapes_ = false;
  std::set<QueryKind> queries_;
  std::vector<LabeledBody> arrivals_;
  std::vector<Body> changed_;
  std::vector<Joint> joint_arrivals_;
  std::map<std::string, std::vector<BodyId>> known_;
  std::set<std::string> known_shapes_;  ///< Such as "hero.foot".
  std::map<std::string, std::vector<JointId>> known_joints_;
  std::vector<std::function<void(RuleSetup&)>> postponed_;
  std::vector<WantedJoint> wanted_joints_;
  std::vector<Wanted> wanted_;
};

}  // namespace physbench
