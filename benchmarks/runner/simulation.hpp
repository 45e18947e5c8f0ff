// One scene running on one worker, a step at a time.
#pragma once

#include <deque>
#include <stdexcept>
#include <string>

#include "adapters/harness/worker.hpp"
#include "benchmarks/rules/rule_set.hpp"
#include "scenarios/model/moment.hpp"

namespace physbench {

/// A body's state is no longer finite.
class Diverged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Calls may throw WorkerError, Diverged and Interrupted. The worker and the scene must outlive it.
class Simulation {
 public:
  /// Builds the world, settles it, and stands at step 0. Throws Unsupported if the engine declines.
  /// `extra` adds to the world's contacts, contact_shapes, commands and arrivals, beyond what the
  /// rules declare.
  Simulation(Worker& worker, const Scene& scene, const Settings& settings, const World& extra = {});

  const Moment& now() const { return state_.moment; }
  const BuildReply& built() const { return built_; }
  RuleSet& rules() { return state_.rules; }
  bool finished() const { return now().step >= scene_.steps; }
  /// The worker's time for the step that led to now().
  double step_seconds() const { return step_seconds_; }
  /// Of the bodies at now(), as the engine gave them.
  std::string state_hash() const;
  /// Repeats the run up to now().
  Replay replay() const;

  /// Adds to what the rules have ordered for the next step. No steps may be fetched ahead.
  void order(Orders orders);

  /// Takes one step, past the scene's end if need be. Up to `lookahead` steps may be fetched from
  /// the worker at once, so the caller promises that many calls before it uses save() or the worker
  /// itself.
  void advance(int lookahead = 1);

  /// Every `stride`-th batch of queries so far. The stride doubles whenever they grow too many.
  struct QuerySample {
    void offer(QueryBatch batch);

    std::vector<QueryBatch> batches;
    std::size_t offered = 0;
    std::size_t stride = 1;
  };

  /// The harness's side of the state.
  struct State {
    Moment moment;
    Frame raw;  ///< The frame before its angles were made continuous.
    RuleSet rules;
    Orders orders;  ///< For the next step.
    std::vector<Segment> script;
    QuerySample queries;
    int slot = 0;
  };
  /// Uses the engine's snapshot slot if it has any.
  State save(int slot);
  /// Exact either way: an engine without snapshots is rebuilt and replayed.
  void restore(const State& saved);

 private:
  void settle();
  void ask();
  void fetch(int lookahead);
  void accept(Frame frame);
  double next_dt(int ahead) const;

  Worker& worker_;
  const Scene& scene_;
  Settings settings_;
  State state_;
  World world_;
  BuildReply built_;
  std::vector<Segment> settling_;
  std::deque<StepFrame> fetched_;
  double step_seconds_ = 0;
};

}  // namespace physbench
