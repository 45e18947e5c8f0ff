// Rollback, as in a networked game: after every step the world is rewound a few frames, and the
// same inputs are played again.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "benchmarks/rules/rule.hpp"
#include "scenarios/geometry/vec2.hpp"
#include "scenarios/support/state_hash.hpp"

namespace physbench {
namespace {

using Script = std::vector<Segment>;

/// Times differ from run to run. At this resolution, in seconds, no gate reacts to them.
constexpr double kUngated = 60;

/// A script cut in three. Each segment of `middle` is one step.
struct CutScript {
  Script head;
  Script middle;
  Script tail;
};

CutScript cut(const Script& script, int from, int to) {
  CutScript parts;
  std::vector<Command> waiting;
  int step = 0;
  for (const Segment& segment : script) {
    waiting.insert(waiting.end(), segment.commands.begin(), segment.commands.end());
    for (int left = segment.count; left > 0;) {
      Script& part = step < from ? parts.head : step < to ? parts.middle : parts.tail;
      const int count = step < from ? std::min(left, from - step) : step < to ? 1 : left;
      part.push_back({std::exchange(waiting, {}), segment.dt, count});
      step += count;
      left -= count;
    }
  }
  if (!waiting.empty()) parts.tail.push_back({waiting, 0, 0});
  return parts;
}

/// Setting poses and velocities cannot undo such a step.
bool changes_cast(const Segment& step) {
  return std::any_of(step.commands.begin(), step.commands.end(), [](const Command& command) {
    return command.kind != CommandKind::Force && command.kind != CommandKind::Impulse &&
           command.kind != CommandKind::SetVelocity && command.kind != CommandKind::SetPose;
  });
}

/// The body that is farthest from where it should be; not finite if it has diverged.
Measurement farthest(const Frame& frame, const Frame& truth) {
  Measurement worst;
  for (std::size_t i = 0; i < std::min(frame.size(), truth.size()); ++i) {
    const double distance = length(frame[i].position - truth[i].position);
    if (std::isfinite(worst.value) && !(distance <= worst.value)) {
      worst = {distance, std::nullopt, frame[i].id};
    }
  }
  return worst;
}

/// Keeps one moment of the world: in the engine's snapshot if it has any, or else as body states.
class Keeper {
 public:
  explicit Keeper(Worker& worker) : worker_(worker), exact_(worker.info().features.snapshots) {}

  bool can_undo(const Segment& step) const { return exact_ || !changes_cast(step); }

  void save() {
    if (!exact_) {
      states_ = worker_.read();
      return;
    }
    const SnapshotReply reply = worker_.save(0);
    save_times_.push_back(reply.seconds);
    bytes_ = std::max(bytes_, reply.bytes);
  }

  /// `now` is the world as it stands. A body that has not changed is left alone, and so asleep.
  void restore(const Frame& now) {
    if (exact_) return restore_times_.push_back(worker_.restore(0).seconds);
    Segment undo{{}, 0, 0};
    for (std::size_t i = 0; i < states_.size(); ++i) {
      const BodyState& then = states_[i];
      if (then == now[i]) continue;
      undo.commands.push_back({CommandKind::SetPose, then.id, then.position, then.angle});
      undo.commands.push_back(
          {CommandKind::SetVelocity, then.id, then.velocity, then.angular_velocity});
    }
    restore_times_.push_back(worker_.step({&undo, 1}, StepMode::Timed).seconds);
  }

  void report(Measurements& measurements) const {
    report_median(measurements, "rollback_save_time", save_times_);
    report_median(measurements, "rollback_restore_time", restore_times_);
    if (exact_) measurements["rollback_bytes"] = {static_cast<double>(bytes_)};
  }

  static void report_median(Measurements& measurements, const std::string& name,
                            std::vector<double> times) {
    if (times.empty()) return;
    const auto middle = times.begin() + std::ssize(times) / 2;
    std::nth_element(times.begin(), middle, times.end());
    measurements[name] = {*middle};
  }

 private:
  Worker& worker_;
  bool exact_;
  Frame states_;
  std::size_t bytes_ = 0;
  std::vector<double> save_times_;
  std::vector<double> restore_times_;
};

class RollbackRule final : public CopyableRule<RollbackRule> {
 public:
  RollbackRule(const Table& table, RuleSetup& setup) {
    table.allow_only({"kind", "frames", "rewinds", "from"});
    const int steps = setup.scene().steps;
    frames_ = table.integer("frames", 1, 100000, 8);
    from_ = table.integer("from", 0, steps, 0);
    const int room = steps - from_ - frames_ + 1;
    rewinds_ = table.integer("rewinds", 1, 100000, std::clamp(room, 1, 1000));
    if (rewinds_ > room) {
      table.fail("rewinds", fmt::format("{} rewinds of {} frames from step {} need {} steps, but "
                                        "the scene has {}",
                                        rewinds_, frames_, from_, end(), steps));
    }
  }

  int next_turn(int /*step*/) const override { return kNoTurn; }
  void act(const Moment& /*moment*/, OrderBook& /*orders*/) override {}

  void experiment(const Moment& last, Worker& worker, const Replay& replay,
                  Measurements& measurements) override {
    if (!rebuild(worker, replay)) return;
    const CutScript script = cut(replay.script, from_, end());
    play(worker, replay.settling);
    play(worker, script.head);
    const Tally tally = rewind_along(worker, script.middle, measurements);
    measurements["rollback_rewinds"] = {static_cast<double>(tally.rewinds)};
    if (tally.rewinds == 0) return;
    play(worker, script.tail);

    const Frame ending = worker.read();
    const bool identical = tally.mismatches == 0 && state_hash(ending) == replay.state_hash;
    const bool fault = worker.info().features.snapshots && !identical;
    const Measurement desync = farthest(ending, last.frame);
    const auto blamed = [&](double value) {
      Measurement measurement{value, tally.first_mismatch.step, tally.first_mismatch.body};
      if (tally.mismatches > 0) {
        measurement.detail = fmt::format(
            "a rewind, which the replay does not show, first moved a body by {:.2g} m, and by the "
            "end one is {:.2g} m from its place",
            tally.first_mismatch.value, desync.value);
      }
      return measurement;
    };
    measurements["rollback_identical"] = blamed(identical ? 1 : 0);
    measurements["snapshot_faults"] = blamed(fault ? 1 : 0);
    measurements["rollback_mismatches"] = blamed(tally.mismatches);
    if (std::isfinite(tally.drift.value)) measurements["rollback_drift"] = tally.drift;
    if (std::isfinite(desync.value)) measurements["rollback_desync"] = desync;
  }

 private:
  struct Tally {
    int rewinds = 0;
    int mismatches = 0;
    Measurement first_mismatch;
    Measurement drift;
  };

  /// The step at which the last rewind begins.
  int end() const { return from_ + frames_ + rewinds_ - 1; }

  static bool rebuild(Worker& worker, const Replay& replay) {
    World world = replay.world;
    for (const CommandKind kind : {CommandKind::SetPose, CommandKind::SetVelocity}) {
      std::vector<CommandKind>& kinds = world.commands;
      const bool listed = std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
      if (!worker.info().features.snapshots && !listed) kinds.push_back(kind);
    }
    return !worker.build(world, replay.settings, replay.arrangement).unsupported;
  }

  static double play(Worker& worker, std::span<const Segment> steps) {
    return steps.empty() ? 0 : worker.step(steps, StepMode::Timed).seconds;
  }

  Tally rewind_along(Worker& worker, std::span<const Segment> steps,
                     Measurements& measurements) const {
    const auto frames = static_cast<std::size_t>(frames_);
    Keeper keeper(worker);
    Tally tally;
    std::vector<double> replay_times;
    std::size_t kept = 0;  // How many of the steps the kept moment has behind it.
    keeper.save();
    for (std::size_t done = 1; done <= steps.size(); ++done) {
      play(worker, steps.subspan(done - 1, 1));
      if (!keeper.can_undo(steps[done - 1])) {
        keeper.save();
        kept = done;
      }
      if (done - kept < frames) continue;

      const Frame before = worker.read();
      keeper.restore(before);
      // The next rewind goes back to the end of this one's first step.
      const double first = play(worker, steps.subspan(kept++, 1));
      keeper.save();
      replay_times.push_back(first + play(worker, steps.subspan(kept, frames - 1)));
      const Frame after = worker.read();

      ++tally.rewinds;
      if (state_hash(after) == state_hash(before)) continue;
      const int step = from_ + static_cast<int>(done);
      const Measurement drift = farthest(after, before);
      if (tally.mismatches++ == 0) tally.first_mismatch = {drift.value, step, drift.body};
      if (!(drift.value <= tally.drift.value)) tally.drift = {drift.value, step, drift.body};
      if (!std::isfinite(drift.value)) break;
    }
    keeper.report(measurements);
    Keeper::report_median(measurements, "rollback_replay_time", replay_times);
    return tally;
  }

  int frames_ = 0;
  int rewinds_ = 0;
  int from_ = 0;
};

}  // namespace

RuleKind rollback_rule() {
  return {
      make_rule<RollbackRule>,
      {{"rollback_identical", "bit-identical rollback", "",
        "1 if every replay, and the run's end, is the same bit for bit as without rewinding.",
        Worse::Lower, 0, Combine::Worst},
       {"snapshot_faults", "snapshot faults", "",
        "1 if the engine has snapshots and its rollback is still not bit-identical; otherwise 0.",
        Worse::Higher, 0, Combine::Worst},
       {"rollback_rewinds", "rewinds", "", "Rewinds that the engine could make.", Worse::Lower},
       {"rollback_mismatches", "replays that differ", "",
        "Replays that did not end where the world stood before the rewind."},
       {"rollback_drift", "rollback drift", "m",
        "The farthest that one rewind and replay left a body from where it stood.", Worse::Higher,
        0.001},
       {"rollback_desync", "desync", "m",
        "At the end, the farthest that a body is from its place in a run without rewinds.",
        Worse::Higher, 0.001},
       {"rollback_bytes", "snapshot bytes", "", "The size of the largest snapshot, in bytes."},
       {"rollback_save_time", "save time", "s", "The median CPU time to take a snapshot.",
        Worse::Higher, kUngated},
       {"rollback_restore_time", "restore time", "s",
        "The median CPU time to restore a snapshot, or to set the bodies' states.", Worse::Higher,
        kUngated},
       {"rollback_replay_time", "replay time", "s",
        "The median CPU time to play the rewound frames again.", Worse::Higher, kUngated}}};
}

}  // namespace physbench
