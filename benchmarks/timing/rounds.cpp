#include "rounds.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "benchmark_bridge.hpp"
#include "contender_clock.hpp"
#include "statistics.hpp"

namespace physbench {
namespace {

constexpr int kShortestTurn = 20;        // Steps.
constexpr double kTurnSeconds = 0.5e-3;  // Long enough to drown the clock and a cold cache.
constexpr double kStartSeconds = 0.005;  // What a contender's new process adds to a round.

class Contest {
 public:
  Contest(const std::vector<const TimedContender*>& contenders, const WorkerLimits& limits)
      : contenders_(contenders), errors_(contenders.size()) {
    for (const TimedContender* contender : contenders) clocks_.emplace_back(*contender, limits);
    for_each([](ContenderClock& clock) { clock.clock_single_steps(); });
    const std::vector<int> ends = turn_ends();
    turns_ = ends.size();
    for_each([&](ContenderClock& clock) { clock.plan_turns(ends); });
  }

  int rounds_within(const RoundLimits& limits) const {
    double round_seconds = 0;
    for (const ContenderClock& clock : clocks_) {
      round_seconds += clock.pass_seconds() + kStartSeconds;
    }
    return static_cast<int>(std::clamp<double>(limits.seconds / round_seconds, limits.fewest,
                                               std::max(limits.fewest, limits.most)));
  }

  /// Plays on until the contender has a sample for that round, unless it has failed.
  std::optional<PassTime> sample(std::size_t contender, int round) {
    while (rounds_played_ <= round && !errors_[contender]) play_round();
    if (errors_[contender]) return std::nullopt;
    const ContenderClock& clock = clocks_[contender];
    return PassTime{clock.steps(), clock.samples()[static_cast<std::size_t>(round)]};
  }

  ContenderTiming outcome(std::size_t contender) const {
    if (errors_[contender]) return {.error = errors_[contender]};
    ContenderTiming outcome = clocks_[contender].outcome();
    for (std::size_t other = 0; other < clocks_.size(); ++other) {
      if (other == contender || errors_[other]) continue;
      outcome.timing->ratios.push_back(
          {contenders_[other]->label,
           paired_ratio(clocks_[contender].awake_samples(), clocks_[other].awake_samples())});
      const std::vector<double>& mine = clocks_[contender].query_samples();
      const std::vector<double>& theirs = clocks_[other].query_samples();
      if (mine.empty() || theirs.empty()) continue;
      outcome.timing->query_ratios.push_back(
          {contenders_[other]->label, paired_ratio(mine, theirs)});
    }
    return outcome;
  }

 private:
  // Each contender that still stands, starting from `first`. One that fails drops out.
  template <class Action>
  void for_each(const Action& action, std::size_t first = 0) {
    for (std::size_t i = 0; i < clocks_.size(); ++i) {
      const std::size_t contender = (first + i) % clocks_.size();
      if (errors_[contender]) continue;
      try {
        action(clocks_[contender]);
      } catch (const WorkerError& error) {
        errors_[contender] = error;
      }
    }
  }

  std::vector<int> turn_ends() const {
    int steps = 0;
    double slowest = 0;
    for (const ContenderClock& clock : clocks_) {
      steps = std::max(steps, clock.steps());
      slowest = std::max(slowest, clock.pass_seconds());
    }
    const double turns = std::max(1.0, slowest / kTurnSeconds);
    const int stride = std::max(kShortestTurn, static_cast<int>(std::ceil(steps / turns)));
    std::set<int> ends{steps};
    for (int end = stride; end < steps; end += stride) ends.insert(end);
    for (const ContenderClock& clock : clocks_) {
      for (const auto& [from, to] : clock.naps()) ends.insert({from, to});
    }
    ends.erase(0);
    return {ends.begin(), ends.end()};
  }

  // All on one core, since two may differ in speed, and with the lead passing from turn to turn.
  void play_round() {
    const auto round = static_cast<std::size_t>(rounds_played_++);
    const int core = sched_getcpu();
    for_each([&](ContenderClock& clock) { clock.begin_round(core); }, round);
    for (std::size_t turn = 0; turn < turns_; ++turn) {
      for_each([&](ContenderClock& clock) { clock.take_turn(turn); }, round + turn);
    }
    for_each([](ContenderClock& clock) { clock.end_round(); });
    for_each([](ContenderClock& clock) { clock.time_queries(); }, round);
  }

  std::vector<const TimedContender*> contenders_;
  std::vector<ContenderClock> clocks_;
  std::vector<std::optional<WorkerError>> errors_;
  std::size_t turns_ = 0;
  int rounds_played_ = 0;
};

}  // namespace

std::vector<ContenderTiming> time_contenders(const std::string& name,
                                             const std::vector<TimedContender>& contenders,
                                             const WorkerLimits& limits,
                                             const RoundLimits& rounds) {
  std::vector<const TimedContender*> chosen;
  std::vector<std::string> names;
  for (const TimedContender& contender : contenders) {
    if (!benchmark_selected(name + "/" + contender.label)) continue;
    chosen.push_back(&contender);
    names.push_back(name + "/" + contender.label);
  }
  std::vector<ContenderTiming> timings(contenders.size());
  if (chosen.empty()) return timings;

  Contest contest(chosen, limits);
  run_benchmarks(
      names, contest.rounds_within(with_benchmark_flags(rounds)),
      [&](std::size_t contender, int round) { return contest.sample(contender, round); });
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    timings[static_cast<std::size_t>(chosen[i] - contenders.data())] = contest.outcome(i);
  }
  return timings;
}

}  // namespace physbench
