// How far bodies are from where a reference run found them.
#include <fmt/core.h>

#include "benchmarks/judges/judge.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

// The runs differ by more, so further digits would mean nothing.
Vec2 millimeters(Vec2 point) {
  return Vec2{std::round(1e3 * point.x) + 0.0, std::round(1e3 * point.y) + 0.0} / 1e3;
}

class ReferenceJudge : public Judge {
 public:
  explicit ReferenceJudge(const Scene& scene) : waypoints_(scene.waypoints) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    for (; next_ < waypoints_.size() && waypoints_[next_].step <= moment.step; ++next_) {
      const Waypoint& right = waypoints_[next_];
      const BodyState* state = find_body(moment.frame, right.body);
      if (state == nullptr) continue;
      const auto offer = [&](double error, double allowed, const char* unit,
                             std::optional<Vec2> place) {
        if (error <= error_.value * allowed) return;
        error_.offer({.value = error / allowed,
                      .step = moment.step,
                      .body = right.body,
                      .right_place = place,
                      .detail = fmt::format("it is {0:.3g} {2} from the reference, and may be "
                                            "{1:.2g} {2}",
                                            error, allowed, unit)});
      };
      offer(length(state->position - right.position), right.tolerance, "m",
            millimeters(right.position));
      if (right.angle)
        offer(std::abs(state->angle - *right.angle), right.angle_tolerance, "rad", {});
    }
  }

  Measurements conclude(const Moment& /*last*/) override {
    if (waypoints_.empty()) return {};
    return {{"reference_error", error_}};
  }

 private:
  const std::vector<Waypoint>& waypoints_;
  std::size_t next_ = 0;
  Largest error_;
};

}  // namespace

JudgeKind reference_judge() {
  return {.metrics = {{"reference_error", "error against the reference", "",
                       "The farthest that a body was from the reference, as a multiple of what is "
                       "allowed. Needs --reference.",
                       Worse::Higher, 0.25}},
          .seat = seat<ReferenceJudge>};
}

}  // namespace physbench
