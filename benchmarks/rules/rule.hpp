// A game rule. Each file kinds/NAME.cpp defines `RuleKind NAME_rule()`, for [[rule]] kind = "NAME".
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "order_book.hpp"
#include "rule_set.hpp"
#include "rule_setup.hpp"

namespace physbench {

/// From Rule::next_turn: the rule will order nothing more.
constexpr int kNoTurn = std::numeric_limits<int>::max();

class Rule {
 public:
  virtual ~Rule() = default;
  virtual std::unique_ptr<Rule> clone() const = 0;

  /// The first step after `step` at which act() may order something.
  virtual int next_turn(int step) const { return step + 1; }
  /// Called for step 0 and after every step.
  virtual void act(const Moment& moment, OrderBook& orders) = 0;
  /// What it has measured up to the last moment that act() saw.
  virtual void report(const Moment& /*last*/, Measurements& /*measurements*/) const {}
  /// Called once, after the last step. The worker's world is then the rule's to change or replace.
  virtual void experiment(const Moment& /*last*/, Worker& /*worker*/, const Replay& /*replay*/,
                          Measurements& /*measurements*/) {}
};

/// Derive a rule from this to have clone() copy it.
template <typename Derived>
class CopyableRule : public Rule {
 public:
  std::unique_ptr<Rule> clone() const override {
    return std::make_unique<Derived>(static_cast<const Derived&>(*this));
  }
};

struct RuleKind {
  std::unique_ptr<Rule> (*make)(const Table& table, RuleSetup& setup);
  std::vector<MetricInfo> metrics;
};

/// Counts one more, and keeps where the first was.
inline void tally(Measurement& count, int step, BodyId body) {
  if (count.value++ == 0) count = {1, step, body};
}

/// For RuleKind::make.
template <typename Derived>
std::unique_ptr<Rule> make_rule(const Table& table, RuleSetup& setup) {
  return std::make_unique<Derived>(table, setup);
}

}  // namespace physbench
