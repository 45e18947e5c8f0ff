#include "rule_set.hpp"

#include <algorithm>
#include <string>

#include "benchmarks/rules/actions/action.hpp"
#include "questionnaire.hpp"
#include "rule.hpp"

namespace physbench {

#define PHYSBENCH_ENTRY(stem) RuleKind stem##_rule();
#include "rule_kinds.inc"
#undef PHYSBENCH_ENTRY

namespace {

const std::vector<std::string>& kind_names() {
  static const std::vector<std::string> names = {
#define PHYSBENCH_ENTRY(stem) #stem,
#include "rule_kinds.inc"
#undef PHYSBENCH_ENTRY
  };
  return names;
}

const std::vector<RuleKind>& kinds() {
  static const std::vector<RuleKind> all = {
#define PHYSBENCH_ENTRY(stem) stem##_rule(),
#include "rule_kinds.inc"
#undef PHYSBENCH_ENTRY
  };
  return all;
}

/// What never changes once the tables are read, and so is shared between copies.
struct Declarations {
  RuleSetup setup;
  std::vector<MetricInfo> metrics;
  Questionnaire queries;
};

}  // namespace

struct RuleSet::State {
  std::shared_ptr<const Declarations> declared;
  std::vector<std::unique_ptr<Rule>> rules;  ///< Actions first, each kind in the file's order.
  Directory directory;
};

RuleSet::RuleSet(const Scene& scene) : state_(std::make_unique<State>()) {
  Declarations declared{RuleSetup(scene), {}};
  for (const Table& table : scene.actions) {
    state_->rules.push_back(make_action(table, declared.setup));
  }
  if (!scene.actions.empty()) declared.metrics = action_metrics();

  std::set<std::size_t> used;
  for (const Table& table : scene.rules) {
    const std::size_t index = table.choice("kind", kind_names());
    if (!used.insert(index).second) table.fail("kind", "a scene takes one rule of each kind");
    const RuleKind& kind = kinds()[index];
    state_->rules.push_back(kind.make(table, declared.setup));
    declared.metrics.insert(declared.metrics.end(), kind.metrics.begin(), kind.metrics.end());
  }
  declared.queries = Questionnaire(declared.setup);
  declared.setup.finish();
  declared.queries.check_size(declared.setup);
  state_->declared = std::make_shared<const Declarations>(std::move(declared));
}

RuleSet::RuleSet(const RuleSet& other) { *this = other; }

RuleSet& RuleSet::operator=(const RuleSet& other) {
  auto copy = std::make_unique<State>();
  copy->declared = other.state_->declared;
  copy->directory = other.state_->directory;
  for (const auto& rule : other.state_->rules) copy->rules.push_back(rule->clone());
  state_ = std::move(copy);
  return *this;
}

RuleSet::~RuleSet() = default;

void RuleSet::declare(World& world) const { state_->declared->setup.declare(world); }

std::vector<MetricInfo> RuleSet::metrics() const { return state_->declared->metrics; }

int RuleSet::next_turn(int step) const {
  int turn = std::max(state_->declared->setup.scene().steps, step + 1);
  for (const auto& rule : state_->rules) turn = std::min(turn, rule->next_turn(step));
  return std::min(turn, state_->declared->queries.next_turn(step));
}

std::vector<Answer> RuleSet::questions(const Moment& moment) {
  return state_->declared->queries.due(moment, state_->directory);
}

Orders RuleSet::act(const Moment& moment) {
  OrderBook orders(moment, state_->directory);
  for (const auto& rule : state_->rules) rule->act(moment, orders);
  return std::move(orders).close();
}

Cannon* RuleSet::cannon() {
  for (const auto& rule : state_->rules) {
    if (auto* found = dynamic_cast<Cannon*>(rule.get())) return found;
  }
  return nullptr;
}

Measurements RuleSet::report(const Moment& last) const {
  Measurements measurements;
  for (const auto& rule : state_->rules) rule->report(last, measurements);
  return measurements;
}

Measurements RuleSet::conclude(const Moment& last, Worker& worker, const Replay& replay) {
  Measurements measurements = report(last);
  for (const auto& rule : state_->rules) rule->experiment(last, worker, replay, measurements);
  return measurements;
}

std::vector<MetricInfo> rule_metrics() {
  std::vector<MetricInfo> metrics = action_metrics();
  for (const RuleKind& kind : kinds()) {
    metrics.insert(metrics.end(), kind.metrics.begin(), kind.metrics.end());
  }
  return metrics;
}

}  // namespace physbench
