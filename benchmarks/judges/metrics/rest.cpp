// Whether and when everything comes to rest.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"

namespace physbench {
namespace {

constexpr double kRestSpeed = 0.05;  // m/s: 5 pixels a second at 100 pixels a meter.

/// The step since which a condition has held.
struct Streak {
  std::optional<int> since;

  void update(bool holds, int step) { since = holds ? since.value_or(step) : std::optional<int>(); }
  Measurement measurement() const { return {static_cast<double>(*since), since}; }
};

class RestJudge : public Judge {
 public:
  RestJudge(const Scene& /*scene*/, const Evidence& evidence) : evidence_(evidence) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    fastest_squared_ = {};
    any_body_ = false;
    bool any_awake = false;
    for (const BodyState& state : moment.frame) {
      if (!evidence_.is_dynamic(state.id)) continue;
      if (const double squared = dot(state.velocity, state.velocity);
          squared > fastest_squared_.value) {
        fastest_squared_.value = squared;
        fastest_squared_.body = state.id;
      }
      any_awake |= state.awake;
      any_body_ = true;
    }
    settled_.update(fastest_squared_.value < kRestSpeed * kRestSpeed, moment.step);
    asleep_.update(!any_awake, moment.step);
  }

  Measurements conclude(const Moment& last) override {
    if (!any_body_) return {};
    Measurements found;
    found["residual_speed"] = {std::sqrt(fastest_squared_.value), last.step, fastest_squared_.body};
    if (settled_.since) found["settle_step"] = settled_.measurement();
    if (asleep_.since) found["sleep_step"] = asleep_.measurement();
    return found;
  }

 private:
  const Evidence& evidence_;
  bool any_body_ = false;
  Measurement fastest_squared_;
  Streak settled_;
  Streak asleep_;
};

}  // namespace

JudgeKind rest_judge() {
  return {
      .metrics = {{"residual_speed", "end speed", "m/s",
                   "The speed of the fastest dynamic body at the end.", Worse::Higher, kRestSpeed},
                  {"settle_step", "steps to rest", "",
                   "The step from which every body stays under 0.05 m/s; absent if never.",
                   Worse::Higher, 30},
                  {"sleep_step", "steps to sleep", "",
                   "The step from which every body stays asleep; absent if never.", Worse::Higher,
                   30}},
      .seat = seat<RestJudge>};
}

}  // namespace physbench
