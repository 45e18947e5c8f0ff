// How the first hard hit bounces. A pile ends much the same whatever its restitution, and this is
// measured before chaos sets in, so it is what tells a regression check that bouncing changed.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"

namespace physbench {
namespace {

class ReboundJudge : public Judge {
 public:
  explicit ReboundJudge(const Scene& /*scene*/) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    if (!hit_ && was_left_alone(moment)) find_hit(moment);
    // An engine with speculative contacts brakes in one step and bounces in the next.
    if (!hit_ || moment.step > *hit_->step + 1) return;
    if (const BodyState* now = find_body(moment.frame, *hit_->body)) {
      hit_->value = std::max(hit_->value, -share_kept(arrival_, now->velocity));
    }
  }

  Measurements conclude(const Moment& /*last*/) override {
    if (!hit_) return {};
    return {{"first_rebound", *hit_}};
  }

 private:
  static constexpr double kHardSpeed = 2;  // m/s; twice the usual threshold for bouncing.

  static double share_kept(Vec2 before, Vec2 after) {
    return dot(before, after) / dot(before, before);
  }

  void find_hit(const Moment& moment) {
    for_each_dynamic(moment, [&](const Body& /*body*/, const BodyState& state) {
      const BodyState* before = find_body(moment.previous, state.id);
      if (hit_ || before == nullptr || length(before->velocity) < kHardSpeed) return;
      if (share_kept(before->velocity, state.velocity) > 0.5) return;
      arrival_ = before->velocity;
      hit_ = Measurement{0, moment.step, state.id};
    });
  }

  std::optional<Measurement> hit_;
  Vec2 arrival_;
};

}  // namespace

JudgeKind rebound_judge() {
  return {
      .metrics = {{"first_rebound", "first rebound", "share",
                   "The share of its speed with which the first body to be stopped from 2 m/s or "
                   "more comes back; absent if none is.",
                   Worse::Either, 0.05}},
      .seat = seat<ReboundJudge>};
}

}  // namespace physbench
