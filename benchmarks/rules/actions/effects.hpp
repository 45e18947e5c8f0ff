// What each kind of action does to one body.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "amount.hpp"
#include "trigger.hpp"

namespace physbench {

/// One body that an action acts on.
struct Subject {
  BodyId id;
  const Moment& moment;
  const Firing& firing;
  const Variables& variables;
};

using Effect = std::function<void(const Subject&, OrderBook&)>;

struct EffectKind {
  std::string name;
  CommandKind command;
  std::vector<std::string> keys;
  Effect (*read)(const Table& table, const Scene& scene);
  /// Of an effect that changes shapes: what it makes of a body. The table knows the clock.
  LabeledBody (*alter)(const Table& table, const Units& units, LabeledBody body) = nullptr;
};

/// Every kind of action that has a body to act on.
const std::vector<EffectKind>& effect_kinds();

}  // namespace physbench
