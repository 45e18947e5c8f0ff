#include "joint_deeds.hpp"

#include <deque>

#include "amount.hpp"
#include "scenarios/format/loader.hpp"

namespace physbench {
namespace {

/// What is done to one joint. The variables are those of its body b.
using JointEffect = std::function<void(JointId, const Variables&, OrderBook&)>;

Deed on_each_joint(const Table& table, RuleSetup& setup, std::string_view (*fault)(const Joint&),
                   JointEffect effect) {
  return [&scene = setup.scene(), selectors = setup.joint_selectors(table, "joint", fault),
          effect = std::move(effect)](const Moment& moment, const Firing&, int fired,
                                      OrderBook& orders) {
    std::set<JointId> ids;
    for (const std::string& selector : selectors) {
      for (const JointId id : orders.select_joints(selector)) ids.insert(id);
    }
    int index = 0;
    for (const JointId id : ids) {
      effect(id, body_variables(scene, moment, orders, fired, orders.joint(id).b, index++), orders);
    }
  };
}

Deed read_set_motor(const Table& table, const Trigger& /*trigger*/, RuleSetup& setup) {
  const Amount speed(table, "speed", Amount::Form::Number);
  const Amount force(table, "max_force", Amount::Form::Number);
  if (!force) speed.required();
  setup.will_order(CommandKind::SetMotor);
  const auto fault = [](const Joint& joint) -> std::string_view {
    return joint.motor ? "" : "has no motor; give it one, with max_force = 0 to start idle";
  };
  return on_each_joint(
      table, setup, fault,
      [=, units = setup.scene().units](JointId id, const Variables& variables, OrderBook& orders) {
        const Joint& joint = orders.joint(id);
        const JointMotor old = joint.motor.value();
        const JointMotor given =
            motor_in_si(table, units, joint.kind,
                        {speed ? speed.number(variables) : 0, force ? force.number(variables) : 0});
        orders.set_motor(id, {(speed ? given : old).speed, (force ? given : old).max_force});
      });
}

Deed read_set_target(const Table& table, const Trigger& /*trigger*/, RuleSetup& setup) {
  const Amount target = Amount(table, "target", Amount::Form::Pair).required();
  setup.will_order(CommandKind::SetTarget);
  const auto fault = [](const Joint& joint) -> std::string_view {
    return joint.kind == JointKind::Target ? "" : "is no target joint";
  };
  return on_each_joint(
      table, setup, fault,
      [=, units = setup.scene().units](JointId id, const Variables& variables, OrderBook& orders) {
        orders.set_target(id, units.vector(target.pair(variables)));
      });
}

Deed read_remove_joint(const Table& table, const Trigger& /*trigger*/, RuleSetup& setup) {
  setup.will_order(CommandKind::RemoveJoint);
  return on_each_joint(
      table, setup, [](const Joint&) { return std::string_view(); },
      [](JointId id, const Variables&, OrderBook& orders) { orders.remove_joint(id); });
}

/// Before the run: a body or joint of the scene, or a sample of one to come.
class SampleFinder final : public JointFinder {
 public:
  explicit SampleFinder(const RuleSetup& setup) : setup_(setup) {}

  const Body& body(const Table& table, std::string_view key) override {
    const std::string selector = table.text(key);
    const std::vector<BodyId>& ids = setup_.samples(table.place(key), selector);
    const bool taken = !found_.empty() && found_[0].id == ids.back();
    body(taken ? ids.front() : ids.back());
    Body& found = found_.back();
    // An action may add several like one sample, and may make a body dynamic.
    if (taken && ids.size() == 1 && found.id >= setup_.scene().labels.size()) {
      found.position.x += 1;
      ++found.id;
      twin_ = found.id;
    }
    if (key == "b" && setup_.may_order(CommandKind::SetType)) found.type = BodyType::Dynamic;
    return found;
  }
  const Body& body(BodyId id) override { return found_.emplace_back(setup_.sample(id).body); }

  std::pair<JointId, Joint> joint(const Table& table, std::string_view key) override {
    const JointId id = setup_.joint_samples(table.place(key), table.text(key)).back();
    return {id, setup_.joint_sample(id)};
  }

  Joint read(const Table& table) {
    Joint joint = read_joint(table, setup_.scene().units, *this);
    if (joint.b == twin_) joint.b = joint.a;
    return joint;
  }

 private:
  const RuleSetup& setup_;
  std::deque<Body> found_;
  std::optional<BodyId> twin_;
};

/// During the run: the body that touched, or else the newest that a selector picks.
class LiveFinder final : public JointFinder {
 public:
  LiveFinder(const OrderBook& orders, const std::vector<std::string>& between, const Firing& firing)
      : orders_(orders), between_(between), contact_(firing.contact) {}

  /// Whether all that the table names is still there.
  bool find_all(const Table& table) {
    if (table.has("a")) a_ = find(table.text("a"), std::nullopt);
    if (table.has("b")) b_ = find(table.text("b"), a_);
    const auto lacks_joint = [&](const char* key) {
      return table.has(key) && orders_.select_joints(table.text(key)).empty();
    };
    return a_.has_value() == table.has("a") && b_.has_value() == table.has("b") &&
           !lacks_joint("joint_a") && !lacks_joint("joint_b");
  }

  const Body& body(const Table& /*table*/, std::string_view key) override {
    return body((key == "a" ? a_ : b_).value());
  }
  const Body& body(BodyId id) override { return found_.emplace_back(orders_.placed(id)); }

  std::pair<JointId, Joint> joint(const Table& table, std::string_view key) override {
    const JointId id = orders_.select_joints(table.text(key)).back();
    return {id, orders_.joint(id)};
  }

 private:
  std::optional<BodyId> find(const std::string& selector, std::optional<BodyId> other) const {
    std::optional<BodyId> touched;
    if (contact_ && repeats(selector, between_[1], contact_->shape_b)) touched = contact_->b;
    if (contact_ && repeats(selector, between_[0], contact_->shape_a) && contact_->a != other) {
      touched = contact_->a;
    }
    if (!touched) return orders_.newest(selector, other);
    return orders_.alive(*touched) && touched != other ? touched : std::nullopt;
  }

  const OrderBook& orders_;
  const std::vector<std::string>& between_;
  const std::optional<ContactEvent>& contact_;
  std::optional<BodyId> a_;
  std::optional<BodyId> b_;
  std::deque<Body> found_;
};

Deed read_add_joint(const Table& table, const Trigger& trigger, RuleSetup& setup) {
  if (!table.has("joint")) table.fail("joint", "is missing: give the new joint as a table");
  const Scene& scene = setup.scene();
  const auto timed = [&scene, joint = table.table("joint")](const Moment& moment, int fired) {
    return joint.with(named_clock_variables(clock_variables(scene, moment, fired)));
  };
  const int first = trigger.next_turn(-1);
  setup.later([sample = timed({.step = first, .time = first * scene.world.dt}, 0)](RuleSetup& all) {
    all.will_add(SampleFinder(all).read(sample), sample.text("name", ""));
  });
  return [&scene, timed, between = trigger.between()](const Moment& moment, const Firing& firing,
                                                      int fired, OrderBook& orders) {
    const Table joint = timed(moment, fired);
    LiveFinder finder(orders, between, firing);
    if (!finder.find_all(joint)) return;
    orders.add_joint(read_joint(joint, scene.units, finder), joint.text("name", ""));
  };
}

}  // namespace

const std::vector<JointDeedKind>& joint_deed_kinds() {
  static const std::vector<JointDeedKind> kinds = {
      {"set_motor", {"speed", "max_force"}, read_set_motor},
      {"set_target", {"target"}, read_set_target},
      {"add_joint", {}, read_add_joint},
      {"remove_joint", {}, read_remove_joint},
  };
  return kinds;
}

}  // namespace physbench
