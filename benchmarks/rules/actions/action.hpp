// An [[action]] table as a rule: a trigger and an effect.
#pragma once

#include "benchmarks/rules/rule.hpp"

namespace physbench {

std::unique_ptr<Rule> make_action(const Table& table, RuleSetup& setup);
std::vector<MetricInfo> action_metrics();

}  // namespace physbench
