// When an action fires.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "benchmarks/rules/rule.hpp"

namespace physbench {

/// One occasion to act.
struct Firing {
  std::optional<ContactEvent> contact;  ///< Turned so that a and b fit `between` in that order.
};

/// Whether a selector repeats one of `between`, or else the body's part of it: "hero" of
/// "hero.foot".
inline bool repeats(std::string_view selector, std::string_view side, std::string_view shape) {
  return side == selector ||
         (!shape.empty() && side == std::string(selector) + '.' + std::string(shape));
}

/// Carries out one firing of an action that has fired `fired` times before.
using Deed = std::function<void(const Moment&, const Firing&, int fired, OrderBook&)>;

class Trigger {
 public:
  static std::vector<std::string> keys();
  Trigger(const Table& table, RuleSetup& setup);

  /// The two selectors of a contact trigger; otherwise empty.
  const std::vector<std::string>& between() const { return between_; }
  int next_turn(int step) const;
  /// How many turns it has up to that step.
  int turns(int last_step) const;
  std::vector<Firing> firings(const Moment& moment) const;

 private:
  void read_contact(const Table& table, RuleSetup& setup);

  int from_ = 0;
  int until_ = kNoTurn;  ///< The first step at which it no longer fires.
  int every_ = 1;
  std::vector<std::string> between_;
  ContactPhase phase_ = ContactPhase::Begin;
  double min_speed_ = 0;  ///< m/s of approach.
};

}  // namespace physbench
