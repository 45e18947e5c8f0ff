#include "rounds.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "benchmark_bridge.hpp"
#include "contestant.hpp"
#include "statistics.hpp"

namespace physbench {
namespace {

constexpr int kShortestTurn = 20;        // Steps.
constexpr double kTurnSeconds = 0.5e-3;  // Long enough to drown the clock and a cold cache.
constexpr double kStartSeconds = 0.005;  // What a rival's new process adds to a round.

class Contest {
 public:
  Contest(const std::vector<const Rival*>& rivals, const WorkerLimits& limits)
      : rivals_(rivals), errors_(rivals.size()) {
    for (const Rival* rival : rivals) contestants_.emplace_back(*rival, limits);
    for_each([](Contestant& contestant) { contestant.clock_single_steps(); });
    const std::vector<int> ends = turn_ends();
    turns_ = ends.size();
    for_each([&](Contestant& contestant) { contestant.plan_turns(ends); });
  }

  int rounds_within(const RoundLimits& limits) const {
    double round_seconds = 0;
    for (const Contestant& contestant : contestants_) {
      round_seconds += contestant.pass_seconds() + kStartSeconds;
    }
    return static_cast<int>(std::clamp<double>(limits.seconds / round_seconds, limits.fewest,
                                               std::max(limits.fewest, limits.most)));
  }

  /// Plays on until the rival has a sample for that round, unless it has failed.
  std::optional<PassTime> sample(std::size_t rival, int round) {
    while (rounds_played_ <= round && !errors_[rival]) play_round();
    if (errors_[rival]) return std::nullopt;
    const Contestant& contestant = contestants_[rival];
    return PassTime{contestant.steps(), contestant.samples()[static_cast<std::size_t>(round)]};
  }

  RivalTiming outcome(std::size_t rival) const {
    if (errors_[rival]) return {.error = errors_[rival]};
    RivalTiming outcome = contestants_[rival].outcome();
    for (std::size_t other = 0; other < contestants_.size(); ++other) {
      if (other == rival || errors_[other]) continue;
      outcome.timing->ratios.push_back(
          {rivals_[other]->label,
           paired_ratio(contestants_[rival].awake_samples(), contestants_[other].awake_samples())});
      const std::vector<double>& mine = contestants_[rival].query_samples();
      const std::vector<double>& theirs = contestants_[other].query_samples();
      if (mine.empty() || theirs.empty()) continue;
      outcome.timing->query_ratios.push_back({rivals_[other]->label, paired_ratio(mine, theirs)});
    }
    return outcome;
  }

 private:
  // Each rival that still stands, starting from `first`. One that fails drops out.
  template <class Action>
  void for_each(const Action& action, std::size_t first = 0) {
    for (std::size_t i = 0; i < contestants_.size(); ++i) {
      const std::size_t rival = (first + i) % contestants_.size();
      if (errors_[rival]) continue;
      try {
        action(contestants_[rival]);
      } catch (const WorkerError& error) {
        errors_[rival] = error;
      }
    }
  }

  std::vector<int> turn_ends() const {
    int steps = 0;
    double slowest = 0;
    for (const Contestant& contestant : contestants_) {
      steps = std::max(steps, contestant.steps());
      slowest = std::max(slowest, contestant.pass_seconds());
    }
    const double turns = std::max(1.0, slowest / kTurnSeconds);
    const int stride = std::max(kShortestTurn, static_cast<int>(std::ceil(steps / turns)));
    std::set<int> ends{steps};
    for (int end = stride; end < steps; end += stride) ends.insert(end);
    for (const Contestant& contestant : contestants_) {
      for (const auto& [from, to] : contestant.naps()) ends.insert({from, to});
    }
    ends.erase(0);
    return {ends.begin(), ends.end()};
  }

  // All on one core, since two may differ in speed, and with the lead passing from turn to turn.
  void play_round() {
    const auto round = static_cast<std::size_t>(rounds_played_++);
    const int core = sched_getcpu();
    for_each([&](Contestant& contestant) { contestant.begin_round(core); }, round);
    for (std::size_t turn = 0; turn < turns_; ++turn) {
      for_each([&](Contestant& contestant) { contestant.take_turn(turn); }, round + turn);
    }
    for_each([](Contestant& contestant) { contestant.end_round(); });
    for_each([](Contestant& contestant) { contestant.time_queries(); }, round);
  }

  std::vector<const Rival*> rivals_;
  std::vector<Contestant> contestants_;
  std::vector<std::optional<WorkerError>> errors_;
  std::size_t turns_ = 0;
  int rounds_played_ = 0;
};

}  // namespace

std::vector<RivalTiming> time_rivals(const std::string& name, const std::vector<Rival>& rivals,
                                     const WorkerLimits& limits, const RoundLimits& rounds) {
  std::vector<const Rival*> chosen;
  std::vector<std::string> names;
  for (const Rival& rival : rivals) {
    if (!benchmark_selected(name + "/" + rival.label)) continue;
    chosen.push_back(&rival);
    names.push_back(name + "/" + rival.label);
  }
  std::vector<RivalTiming> timings(rivals.size());
  if (chosen.empty()) return timings;

  Contest contest(chosen, limits);
  run_benchmarks(names, contest.rounds_within(with_benchmark_flags(rounds)),
                 [&](std::size_t rival, int round) { return contest.sample(rival, round); });
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    timings[static_cast<std::size_t>(chosen[i] - rivals.data())] = contest.outcome(i);
  }
  return timings;
}

}  // namespace physbench
