#include "action.hpp"

#include <algorithm>

#include "effects.hpp"
#include "joint_deeds.hpp"
#include "scenarios/format/loader.hpp"

namespace physbench {
namespace {

class Action : public CopyableRule<Action> {
 public:
  Action(Trigger trigger, Deed deed, bool once)
      : trigger_(std::move(trigger)), deed_(std::make_shared<Deed>(std::move(deed))), once_(once) {}

  int next_turn(int step) const override { return spent() ? kNoTurn : trigger_.next_turn(step); }

  void act(const Moment& moment, OrderBook& orders) override {
    for (const Firing& firing : trigger_.firings(moment)) {
      if (!spent()) (*deed_)(moment, firing, fired_++, orders);
    }
  }

  void report(const Moment& /*last*/, Measurements& measurements) const override {
    Measurement& count = measurements["contact_actions"];
    if (!trigger_.between().empty()) count.value += fired_;
  }

 private:
  bool spent() const { return once_ && fired_ > 0; }

  Trigger trigger_;
  std::shared_ptr<const Deed> deed_;
  bool once_;
  int fired_ = 0;
};

Deed read_add(const Table& table, const Trigger& trigger, RuleSetup& setup) {
  if (!table.has("body")) table.fail("body", "is missing: give the new body as a table");
  const Scene& scene = setup.scene();
  const auto make = [&scene, body = table.table("body")](const Moment& moment, int fired) {
    const Values clock = named_clock_variables(clock_variables(scene, moment, fired));
    return read_body(body.with(clock), scene.units);
  };
  const int first = trigger.next_turn(-1);
  setup.will_add(make({.step = first, .time = first * scene.world.dt}, 0));
  return [make](const Moment& moment, const Firing&, int fired, OrderBook& orders) {
    orders.add(make(moment, fired));
  };
}

/// A selector that `between` also has stands for that side of the contact alone. None is all
/// bodies.
std::vector<BodyId> subjects_of(const std::vector<std::string>& selectors,
                                const std::vector<std::string>& between, const Firing& firing,
                                const Moment& moment, const OrderBook& orders) {
  std::set<BodyId> ids;
  if (selectors.empty()) {
    for (const BodyState& body : moment.frame) ids.insert(body.id);
  }
  for (const std::string& selector : selectors) {
    const bool first = firing.contact && repeats(selector, between[0], firing.contact->shape_a);
    const bool second = firing.contact && repeats(selector, between[1], firing.contact->shape_b);
    if (first) ids.insert(firing.contact->a);
    if (second) ids.insert(firing.contact->b);
    if (first || second) continue;
    for (const BodyId id : orders.select(selector)) ids.insert(id);
  }
  std::erase_if(ids, [&](BodyId id) { return !orders.alive(id); });
  return {ids.begin(), ids.end()};
}

/// One sample for each type and surface among the bodies that the action may alter.
void declare_altered(const EffectKind& kind, const Table& table, const Trigger& trigger,
                     RuleSetup& setup) {
  setup.later([&kind, table, first = trigger.next_turn(-1)](RuleSetup& all) {
    constexpr std::size_t kMostSorts = 16;
    const Scene& scene = all.scene();
    const Values clock = named_clock_variables(
        clock_variables(scene, {.step = first, .time = first * scene.world.dt}, 0));
    std::vector<Body> sorts;
    for (const std::string& selector : table.texts("body")) {
      for (const BodyId id : all.samples(table.place("body"), selector)) {
        const LabeledBody altered = kind.alter(table.with(clock), scene.units, all.sample(id));
        const bool is_new = std::ranges::none_of(sorts, [&](const Body& sort) {
          return sort.type == altered.body.type && sort.shapes == altered.body.shapes;
        });
        if (is_new && sorts.size() < kMostSorts) {
          sorts.push_back(altered.body);
          all.will_leave(altered.body);
        }
        all.learn_shapes(altered.label);
      }
    }
  });
}

Deed read_effect(const EffectKind& kind, const Table& table, const Trigger& trigger,
                 RuleSetup& setup) {
  const Scene& scene = setup.scene();
  const std::vector<std::string> selectors = setup.selectors(table, "body");
  if (selectors.empty() && kind.name != "explosion") {
    table.fail("body", "is missing: give a name or a tag");
  }
  setup.will_order(kind.command);
  if (kind.alter != nullptr) declare_altered(kind, table, trigger, setup);
  return [&scene, selectors, between = trigger.between(), effect = kind.read(table, scene)](
             const Moment& moment, const Firing& firing, int fired, OrderBook& orders) {
    int index = 0;
    for (const BodyId id : subjects_of(selectors, between, firing, moment, orders)) {
      effect({id, moment, firing, body_variables(scene, moment, orders, fired, id, index++)},
             orders);
    }
  };
}

}  // namespace

std::unique_ptr<Rule> make_action(const Table& table, RuleSetup& setup) {
  std::vector<std::string> names;
  for (const EffectKind& kind : effect_kinds()) names.push_back(kind.name);
  names.emplace_back("add");
  for (const JointDeedKind& kind : joint_deed_kinds()) names.push_back(kind.name);
  const std::size_t index = table.choice("kind", names);
  const std::size_t effects = effect_kinds().size();
  const EffectKind* effect = index < effects ? &effect_kinds()[index] : nullptr;
  const JointDeedKind* on_joint =
      index > effects ? &joint_deed_kinds()[index - effects - 1] : nullptr;

  std::vector<std::string> keys = Trigger::keys();
  keys.insert(keys.end(), {"kind", on_joint != nullptr ? "joint" : "body", "once"});
  if (effect != nullptr) keys.insert(keys.end(), effect->keys.begin(), effect->keys.end());
  if (on_joint != nullptr) keys.insert(keys.end(), on_joint->keys.begin(), on_joint->keys.end());
  table.allow_only(keys);

  Trigger trigger(table, setup);
  Deed deed = effect != nullptr     ? read_effect(*effect, table, trigger, setup)
              : on_joint != nullptr ? on_joint->read(table, trigger, setup)
                                    : read_add(table, trigger, setup);
  return std::make_unique<Action>(std::move(trigger), std::move(deed),
                                  table.boolean("once", false));
}

std::vector<MetricInfo> action_metrics() {
  return {{"contact_actions", "actions on contact", "",
           "How many times a contact set off one of the scene's actions.", Worse::Either}};
}

}  // namespace physbench
