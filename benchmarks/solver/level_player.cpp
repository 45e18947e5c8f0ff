#include "level_player.hpp"

#include <cmath>
#include <limits>
#include <numeric>

#include "scenarios/geometry/vec2.hpp"

namespace physbench {

LevelPlayer::LevelPlayer(const Scene& level, const Contender& engine, const Conditions& conditions)
    : level_(level),
      worker_(engine.command, conditions.limits),
      settings_(settings_for(engine, worker_.info(), level, conditions.profile)) {
  rebuild();
  approximations_ = simulation_->built().differences.approximations;
}

Rewind LevelPlayer::test_rewind() {
  if (!worker_.info().features.snapshots) return Rewind::Replay;
  const CannonLimits limits = simulation_->rules().cannon()->limits();
  const Shot middle{std::midpoint(limits.lowest.angle, limits.highest.angle),
                    std::midpoint(limits.lowest.power, limits.highest.power)};
  play({middle}, limits.highest);
  const ShotOutcome restored = play({middle}, middle);
  return restored.state == play_afresh({middle, middle}).state ? Rewind::Snapshot
                                                               : Rewind::FreshWorld;
}

ShotOutcome LevelPlayer::play(const std::vector<Shot>& earlier, Shot shot) {
  try {
    if (rewind_ != Rewind::FreshWorld && saved_ && saved_after_ == earlier) {
      simulation_->restore(*saved_);
    } else {
      rebuild();
      fire(earlier);
      saved_ = simulation_->save(0);
      saved_after_ = earlier;
    }
    fire({shot});
    return outcome();
  } catch (const Diverged&) {
    saved_.reset();
    return {.standing = std::numeric_limits<int>::max()};
  }
}

ShotOutcome LevelPlayer::play_afresh(const std::vector<Shot>& shots) {
  rebuild();
  fire(shots);
  return outcome();
}

void LevelPlayer::rebuild() {
  saved_.reset();
  simulation_.emplace(worker_, level_, settings_);
}

void LevelPlayer::fire(const std::vector<Shot>& shots) {
  Cannon& cannon = *simulation_->rules().cannon();
  cannon.load(shots);
  while (!cannon.idle()) simulation_->advance();
}

ShotOutcome LevelPlayer::outcome() {
  // Beyond this a block is simply gone, as one that broke is.
  constexpr double kFar = 2;  // m
  const Moment& now = simulation_->now();
  const Measurements measured = simulation_->rules().report(now);
  const auto damage = measured.find("total_damage");
  double havoc = damage != measured.end() ? damage->second.value : 0;
  for (const Body& body : level_.world.bodies) {
    const BodyState* state = find_body(now.frame, body.id);
    havoc += state != nullptr ? std::min(length(state->position - body.position) / kFar, 1.0) : 1;
  }
  return {simulation_->rules().cannon()->targets_standing(), havoc, simulation_->state_hash()};
}

}  // namespace physbench
