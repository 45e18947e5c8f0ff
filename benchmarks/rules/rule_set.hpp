// A scene's actions and game rules, for one run.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "adapters/harness/worker.hpp"
#include "cannon.hpp"
#include "scenarios/model/metric.hpp"
#include "scenarios/model/moment.hpp"

namespace physbench {

/// What is to happen before the next step.
struct Orders {
  /// None names a body that is gone. Added bodies take the next ids, from Moment::bodies.size().
  std::vector<Command> commands;
  std::vector<BodyLabel> labels;         ///< One for each Add, in the same order.
  std::vector<std::string> joint_names;  ///< Likewise for each joint that is added.
  std::map<BodyId, std::vector<std::string>> shape_names;  ///< Of the bodies with new shapes.
};

/// Makes the orders the moment's `commands`, and changes its `bodies` and `joints` as they do. Then
/// ends the joints among `broken`, which lists all that the engine has broken so far.
void carry_out(Orders orders, std::span<const JointId> broken, Moment& moment);

/// The queries that were asked after one step.
struct QueryBatch {
  int step = 0;
  std::vector<Query> queries;
};

/// All that it takes to repeat a run in a fresh world.
struct Replay {
  World world;
  Settings settings;
  std::vector<Segment> settling;  ///< Before step 0.
  std::vector<Segment> script;
  std::string state_hash;  ///< At its end.
  Arrangement arrangement;
  std::vector<QueryBatch> queries;  ///< An even sample of the run's, to time and count them by.
};

/// Copyable, so that a search can return to an earlier state.
class RuleSet {
 public:
  /// Reads the scene's [[action]], [[rule]] and [[query]] tables; throws InputError for a bad one.
  /// `scene` must outlive the set and its copies.
  explicit RuleSet(const Scene& scene);
  RuleSet(const RuleSet& other);
  RuleSet& operator=(const RuleSet& other);
  ~RuleSet();

  /// Adds what the rules will need to what the world tells of things to come.
  void declare(World& world) const;
  std::vector<MetricInfo> metrics() const;

  /// The first step after `step` at which the rules must see the world before it can go on. Steps
  /// in between travel in bulk; act() still sees them, but must then order nothing.
  int next_turn(int step) const;
  /// What to ask the engine after the step that led to `moment`; all but the hits.
  std::vector<Answer> questions(const Moment& moment);
  /// Called for step 0 and after every step.
  Orders act(const Moment& moment);

  /// Null if the scene has none. Valid until this set is assigned to.
  Cannon* cannon();

  /// What the rules have measured up to `last`, the moment that act() saw last.
  Measurements report(const Moment& last) const;
  /// report(), once, after the last step. A rule may go on to experiment with the worker.
  Measurements conclude(const Moment& last, Worker& worker, const Replay& replay);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// For `physbench list metrics`: the metrics of every rule.
std::vector<MetricInfo> rule_metrics();

}  // namespace physbench
