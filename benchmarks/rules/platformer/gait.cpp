#include "gait.hpp"

#include <algorithm>

#include "benchmarks/rules/rule.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

/// Shares of the speed asked for.
constexpr double kFullSpeed = 0.95;
constexpr double kStopped = 0.05;
constexpr double kSnagged = 0.5;
/// dy/dx from which a floor is a slope: 5°.
constexpr double kLeastSlope = 0.0875;

/// Keeps the larger, and the history from which a check learns when its limit was crossed.
void keep_larger(Measurement& largest, Measurement candidate) {
  if (candidate.value <= largest.value) return;
  largest.history.push_back(candidate);
  candidate.history = std::move(largest.history);
  largest = std::move(candidate);
}

}  // namespace

void Gait::Delay::stop(int step) {
  if (!since) return;
  const double steps = step - *since + 1;
  if (!longest || steps > longest->value) longest = {steps, step};
  since.reset();
}

void Gait::observe(const Moment& moment, const Keys& keys) {
  const Vec2 position = find_body(moment.frame, character_)->position;
  const Surroundings at = surroundings_of(moment, character_, keys.direction.x < 0 ? -1 : 1);
  if (moment.step > 0) {
    const Vec2 velocity = (position - position_) / moment.dt;
    observe_keys(moment.step, keys, velocity);
    if (gravity_ > 0) {
      jumping_ = keys.jump || (jumping_ && (!at.supported || velocity.y > 0));
      observe_snags(moment, keys, velocity, at);
      observe_slope(moment, keys, velocity, at);
      observe_landing(moment.step, keys, position.y, at);
    }
    velocity_ = velocity;
  }
  position_ = position;
  before_ = at;
}

void Gait::observe_keys(int step, const Keys& keys, Vec2 velocity) {
  const bool pressed = keys.direction != Vec2{};
  if (keys.direction != direction_) {
    // A wait that the keys cut short counts for as long as it lasted.
    starting_.stop(step - 1);
    stopping_.stop(step - 1);
    (pressed ? starting_ : stopping_).since = step;
    direction_ = keys.direction;
  }
  // From the side, speed along a floor counts, and a fall does not.
  const double pace = gravity_ > 0 && !before_.supported ? std::abs(velocity.x) : length(velocity);
  const bool forward = dot(velocity, keys.direction) > 0;
  if (forward && pace >= kFullSpeed * speed_) starting_.stop(step);
  if ((gravity_ > 0 ? std::abs(velocity.x) : pace) <= kStopped * speed_) stopping_.stop(step);
}

void Gait::observe_snags(const Moment& moment, const Keys& keys, Vec2 velocity,
                         const Surroundings& at) {
  const bool pressed = keys.direction.x != 0;
  const bool tripped = pressed && !starting_.since && !at.wall_ahead &&
                       velocity.x * keys.direction.x < kSnagged * speed_;
  // Leaning on a wall in the air, it should fall as it would anywhere.
  const bool clinging = pressed && !keys.jump && at.wall_ahead && before_.wall_ahead &&
                        !at.supported && !before_.supported &&
                        velocity.y - velocity_.y > -kSnagged * gravity_ * moment.dt;
  if ((tripped || clinging) && !snagged_) {
    tally(snags_, moment.step, character_);
    if (snags_.value == 1)
      snags_.detail =
          tripped ? "it lost half its speed with nothing ahead" : "it caught on a wall as it fell";
  }
  snagged_ = tripped || clinging;
}

void Gait::observe_slope(const Moment& moment, const Keys& keys, Vec2 velocity,
                         const Surroundings& at) {
  const double rise = at.floor_slope * keys.direction.x;
  if (jumping_ || std::abs(rise) < kLeastSlope || std::abs(rise) > 1) return;
  if (at.floor_slope * before_.floor_slope > 0) {
    Pace& pace = rise > 0 ? uphill_ : downhill_;
    const Vec2 along = Vec2{1, at.floor_slope} * keys.direction.x;
    pace.distance += dot(velocity, along) / length(along) * moment.dt;
    pace.seconds += moment.dt;
    pace.steps.push_back(moment.step);
  }
  if (rise > 0 || at.supported) return;
  if (before_.supported) tally(hops_, moment.step, character_);
  if (hops_.value > 0) keep_larger(hop_height_, {at.floor_gap, moment.step, character_});
}

void Gait::observe_landing(int step, const Keys& keys, double height, const Surroundings& at) {
  if (keys.jump || keys.direction != Vec2{}) {
    lowest_.reset();
    return;
  }
  if (!lowest_ && (before_.supported || !at.supported)) return;
  lowest_ = std::min(lowest_.value_or(height), height);
  const double rise = height - *lowest_;
  if (!jitter_) jitter_ = {0, step, character_};
  keep_larger(*jitter_, {rise, step, character_});
}

void Gait::report(Measurements& measurements) const {
  for (const auto& [name, delay] :
       {std::pair("steps_to_speed", &starting_), {"steps_to_stop", &stopping_}}) {
    if (delay->longest && !delay->since)
      measurements[name] = {delay->longest->value, delay->longest->step, character_};
  }
  if (gravity_ == 0) return;
  measurements["snags"] = snags_;
  if (jitter_) measurements["landing_jitter"] = *jitter_;
  const auto speed_of = [&](const Pace& pace) {
    return Measurement{pace.distance / pace.seconds, pace.steps[pace.steps.size() / 2], character_};
  };
  if (uphill_.seconds > 0) measurements["uphill_speed"] = speed_of(uphill_);
  if (downhill_.seconds > 0) {
    measurements["downhill_speed"] = speed_of(downhill_);
    measurements["hops"] = hops_;
    measurements["hop_height"] = hop_height_;
  }
}

std::vector<MetricInfo> Gait::metrics() {
  return {{"steps_to_speed", "steps to full speed", "",
           "The most steps from pressing a key to 95% of the speed, or else to the key's release."},
          {"steps_to_stop", "steps to stop", "",
           "The most steps from releasing all keys to 5% of the speed, or else to the next key."},
          {"snags", "snags", "",
           "How often the character lost half its speed with nothing ahead, or clung to a wall."},
          {"landing_jitter", "rise after landing", "m",
           "The most that the character rose again after a landing with no key held.",
           Worse::Higher, 0.005},
          {"uphill_speed", "speed uphill", "m/s",
           "The mean speed along slopes of 5° to 45°, going up.", Worse::Either, 0.1},
          {"downhill_speed", "speed downhill", "m/s",
           "The mean speed along slopes of 5° to 45°, going down.", Worse::Either, 0.1},
          {"hops", "hops downhill", "",
           "How often the character left a slope that it walked down, without jumping."},
          {"hop_height", "hop height", "m", "The widest gap under the character in such a hop.",
           Worse::Higher, 0.02}};
}

}  // namespace physbench
