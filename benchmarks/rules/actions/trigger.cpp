#include "trigger.hpp"

#include <algorithm>

#include "scenarios/support/selectors.hpp"

namespace physbench {

std::vector<std::string> Trigger::keys() {
  return {"step", "from", "until", "every", "on", "between", "min_speed"};
}

Trigger::Trigger(const Table& table, RuleSetup& setup) {
  const bool ranged = table.has("from") || table.has("until") || table.has("every");
  if (table.has("step")) {
    if (ranged) table.fail("step", "give either step, or from, until and every");
    from_ = table.integer("step", 0, kMostSteps);
    until_ = from_ + 1;
  } else {
    from_ = table.integer("from", 0, kMostSteps, 0);
    until_ = table.integer("until", 0, kMostSteps, kMostSteps);
    every_ = table.integer("every", 1, kMostSteps, 1);
    if (until_ <= from_) table.fail("until", "must be greater than from");
  }
  if (table.has("on") || table.has("between")) {
    read_contact(table, setup);
  } else if (table.has("min_speed")) {
    table.fail("min_speed", "needs a contact: give between");
  } else if (!ranged && !table.has("step")) {
    table.fail("kind", "say when it acts: give step, from, until, every or between");
  }
}

void Trigger::read_contact(const Table& table, RuleSetup& setup) {
  between_ = setup.contact_selectors(table, "between");
  if (between_.size() != 2) table.fail("between", "must list two names or tags");
  if (table.has("every")) table.fail("every", "does not apply to a contact");
  if (between_[0] == between_[1]) {
    for (const BodyLabel& label : setup.scene().labels) {
      if (label.name == between_[0]) table.fail("between", "a body cannot touch itself");
    }
  }
  phase_ = table.choice("on", {"begin", "end"}, 0) == 0 ? ContactPhase::Begin : ContactPhase::End;
  if (phase_ == ContactPhase::End && table.has("min_speed")) {
    table.fail("min_speed", "applies only to a contact that begins");
  }
  min_speed_ = setup.scene().units.length(table.non_negative("min_speed", 0));
  setup.will_read_contacts();
}

int Trigger::next_turn(int step) const {
  const int next = step < from_ ? from_ : step + every_ - (step - from_) % every_;
  return next < until_ ? next : kNoTurn;
}

int Trigger::turns(int last_step) const {
  const int last = std::min(last_step, until_ - 1);
  return last < from_ ? 0 : (last - from_) / every_ + 1;
}

std::vector<Firing> Trigger::firings(const Moment& moment) const {
  if (next_turn(moment.step - 1) != moment.step) return {};
  if (between_.empty()) return {Firing{}};

  std::vector<Firing> firings;
  for (ContactEvent& contact : contacts_between(moment, {between_[0]}, {between_[1]})) {
    if (contact.phase != phase_ || (min_speed_ > 0 && contact.approach_speed < min_speed_))
      continue;
    firings.push_back({std::move(contact)});
  }
  return firings;
}

}  // namespace physbench
