#include "contender_clock.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <ctime>
#include <limits>
#include <numeric>

#include "adapters/harness/registry.hpp"
#include "replay.hpp"
#include "scenarios/support/state_hash.hpp"
#include "statistics.hpp"

namespace physbench {
namespace {

constexpr double kShortPassSeconds = 0.01;  // A pass this short is its own warm-up.
constexpr int kWarmUpSteps = 5;
constexpr double kJitWarmUpSeconds = 4;  // planck gains until about its fifth pass of 100 circles.
constexpr int kMostJitWarmUps = 200;
constexpr int kJitQueryWarmUps = 5;
constexpr double kRepeatedPassSeconds = 0.2;  // A shorter pass has its single steps clocked thrice.
constexpr std::size_t kStatesPerFetch = 32768;
constexpr double kLeastSeconds = 1e-9;  // Keeps ratios finite when a worker reports no time.

double sum(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

// A short one is not worth a turn of its own, and a world that never wakes is timed as it is.
std::vector<std::pair<int, int>> naps_in(const std::vector<bool>& awake) {
  constexpr int kShortestNap = 10;  // Steps.
  std::vector<std::pair<int, int>> naps;
  for (auto end = awake.begin(); end != awake.end();) {
    const auto begin = std::find(end, awake.end(), false);
    end = std::find(begin, awake.end(), true);
    if (end - begin < kShortestNap || end - begin == std::ssize(awake)) continue;
    naps.emplace_back(begin - awake.begin(), end - awake.begin());
  }
  return naps;
}

void pin(int process, int core) {
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(core, &only);
  sched_setaffinity(process, sizeof only, &only);  // If refused, the rounds are only noisier.
}

// Of all the process's threads so far; 0 if it has ended.
double process_cpu_seconds(int process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

}  // namespace

ContenderClock::ContenderClock(const TimedContender& contender, const WorkerLimits& limits)
    : contender_(contender),
      limits_(limits),
      steps_(step_count(contender.replay->script)),
      naps_(naps_in(contender.awake)) {}

void ContenderClock::start_worker() {
  worker_ = std::make_unique<Worker>(contender_.command, limits_);
  threads_ = std::max(1, threads_of(worker_->info(), contender_.replay->settings));
  warm_up();
}

// Faults in the code and binds its symbols; for a JIT, runs until the compiler has had its time.
void ContenderClock::warm_up() {
  const Replay& replay = *contender_.replay;
  if (worker_->info().jit) {
    double spent = 0;
    for (int pass = 0; pass < kMostJitWarmUps && spent < kJitWarmUpSeconds; ++pass) {
      begin_replay(*worker_, replay);
      const StepReply reply = worker_->step(replay.script, StepMode::Timed);
      // Its own clock leaves out a busy machine's delays; the harness's bounds a false one.
      spent += std::max(reply.seconds, reply.wall_seconds / 8);
    }
    return;
  }
  const bool is_short = pass_seconds_ > 0 && pass_seconds_ < kShortPassSeconds;
  begin_replay(*worker_, replay);
  worker_->step(split_script(replay.script, {is_short ? steps_ : kWarmUpSteps}).front(),
                StepMode::Timed);
}

std::vector<double> ContenderClock::clock_each_step() {
  const Replay& replay = *contender_.replay;
  const auto stride = static_cast<int>(kStatesPerFetch / (replay.world.bodies.size() + 8) + 1);
  std::vector<int> ends;
  for (int end = stride; end < steps_ + stride; end += stride) ends.push_back(end);
  begin_replay(*worker_, replay);
  std::vector<double> seconds;
  for (const std::vector<Segment>& part : split_script(replay.script, ends)) {
    for (const StepFrame& frame : worker_->step(part, StepMode::Frames).frames) {
      seconds.push_back(frame.seconds);
    }
  }
  return seconds;
}

void ContenderClock::clock_single_steps() {
  start_worker();
  single_steps_ = clock_each_step();
  // Every pass does the same work, so a step's least time is its time without interruptions.
  for (int pass = 1; pass < 3 && sum(single_steps_) < kRepeatedPassSeconds; ++pass) {
    const std::vector<double> again = clock_each_step();
    for (std::size_t i = 0; i < again.size(); ++i) {
      single_steps_[i] = std::min(single_steps_[i], again[i]);
    }
  }
  pass_seconds_ = std::max(kLeastSeconds, sum(single_steps_));
}

void ContenderClock::plan_turns(const std::vector<int>& ends) {
  turn_ends_ = ends;
  turns_ = split_script(contender_.replay->script, ends);
  least_wall_seconds_.assign(ends.size(), std::numeric_limits<double>::infinity());
}

void ContenderClock::begin_round(int core) {
  // Where the system puts a process's memory moves its speed by a percent or so. A new process for
  // each round turns that bias into noise, which the interval shows. A JIT would lose its warmth.
  if (!worker_->info().jit) start_worker();
  if (core >= 0 && threads_ == 1) pin(worker_->process_id(), core);
  build_samples_.push_back(begin_replay(*worker_, *contender_.replay));
  round_seconds_ = 0;
  round_awake_seconds_ = 0;
  round_awake_steps_ = 0;
  round_cpu_seconds_ = 0;
}

void ContenderClock::take_turn(std::size_t turn) {
  if (turns_[turn].empty()) {
    least_wall_seconds_[turn] = 0;
    return;
  }
  const double cpu_before = threads_ > 1 ? process_cpu_seconds(worker_->process_id()) : 0;
  const StepReply reply = worker_->step(turns_[turn], StepMode::Timed);
  if (threads_ > 1) round_cpu_seconds_ += process_cpu_seconds(worker_->process_id()) - cpu_before;
  round_seconds_ += reply.seconds;
  least_wall_seconds_[turn] = std::min(least_wall_seconds_[turn], reply.wall_seconds);
  const auto holds_turn = [&](std::pair<int, int> nap) {
    return nap.first < turn_ends_[turn] && turn_ends_[turn] <= nap.second;
  };
  if (std::any_of(naps_.begin(), naps_.end(), holds_turn)) return;
  round_awake_seconds_ += reply.seconds;
  round_awake_steps_ += step_count(turns_[turn]);
}

void ContenderClock::end_round() {
  peak_memory_ = std::max(peak_memory_, worker_->peak_memory());
  if (state_hash(worker_->read()) != contender_.replay->state_hash) repeatable_ = false;
  samples_.push_back(std::max(kLeastSeconds, round_seconds_) / steps_);
  awake_samples_.push_back(std::max(kLeastSeconds, round_awake_seconds_) /
                           std::max(1, round_awake_steps_));
  if (threads_ > 1) cpu_samples_.push_back(round_cpu_seconds_ / steps_);
}

void ContenderClock::time_queries() {
  const Replay& replay = *contender_.replay;
  if (replay.queries.empty()) return;
  // The steps' warm-up has not run the code of the queries.
  const int warm_ups = !worker_->info().jit ? 1 : query_samples_.empty() ? kJitQueryWarmUps : 0;
  for (int pass = 0; pass < warm_ups; ++pass) replay_queries(*worker_, replay);
  query_samples_.push_back(std::max(kLeastSeconds, replay_queries(*worker_, replay)) /
                           query_count(replay));
}

// The harness's clock also sees messages and other programs, so only a gross gap counts.
std::vector<std::string> ContenderClock::clock_warnings() const {
  constexpr double kSecondsPerTurn = 200e-6;
  constexpr double kSecondsPerSegment = 10e-6;
  constexpr double kSecondsPerCommand = 30e-6;
  double messages = kSecondsPerTurn * static_cast<double>(turns_.size());
  for (const Segment& segment : contender_.replay->script) {
    messages +=
        kSecondsPerSegment + kSecondsPerCommand * static_cast<double>(segment.commands.size());
  }
  const double claimed = *std::min_element(samples_.begin(), samples_.end()) * steps_;
  const double seen = sum(least_wall_seconds_);
  const bool too_little = seen - messages > 8 * claimed;
  const bool too_much = claimed > 2 * threads_ * seen;
  if (!too_little && !too_much) return {};
  return {fmt::format("it reports {:.3g} ms for a pass, but the harness's clock saw {:.3g} ms",
                      claimed * 1e3, seen * 1e3)};
}

ContenderTiming ContenderClock::outcome() const {
  Timing timing;
  timing.step_seconds = median_interval(samples_);
  timing.samples = samples_;
  timing.p99_seconds = percentile(single_steps_, 0.99);
  timing.worst_seconds = percentile(single_steps_, 1);
  if (!naps_.empty()) timing.awake_step_seconds = median_interval(awake_samples_).value;
  if (!cpu_samples_.empty()) timing.cpu_step_seconds = median_interval(cpu_samples_).value;
  if (!query_samples_.empty()) timing.query_seconds = median_interval(query_samples_);
  timing.build_seconds = median_interval(build_samples_).value;
  timing.peak_memory_bytes = peak_memory_;
  return {timing, repeatable_, clock_warnings()};
}

}  // namespace physbench
