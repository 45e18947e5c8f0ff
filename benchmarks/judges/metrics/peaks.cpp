// The heights that a bouncing body climbs back to.
#include <fmt/core.h>

#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"

namespace physbench {
namespace {

constexpr double kLeastRise = 0.001;  // m: less is a resting body's noise.

/// The values of a formula over n = 1 to `count`.
std::vector<double> read_series(const Table& table, std::string_view key, int count) {
  const Formula formula = table.formula(key, {"n"});
  std::vector<double> series;
  for (int n = 1; n <= count; ++n) {
    const double argument = n;
    series.push_back(formula({&argument, 1}));
    if (!std::isfinite(series.back()))
      table.fail(key, fmt::format("has no finite value for n = {}", n));
  }
  return series;
}

class PeaksJudge : public Judge {
 public:
  PeaksJudge(const Scene& scene, const Table& table) : body_(read_body_id(scene, table, "body")) {
    const int count = table.integer("peaks", 1, 100000);
    heights_ = read_series(table, "y", count);
    for (double& height : heights_) height = scene.units.vector({0, height}).y;
    if (table.has("time")) times_ = read_series(table, "time", count);
  }

  bool reports(const MetricInfo& metric) const override {
    return metric.name == "peak_error" || !times_.empty();
  }

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    const BodyState* state = find_body(moment.frame, body_);
    if (state == nullptr) return;
    const Point now{state->position.x, state->position.y, moment.time, moment.step};
    if (moment.step == 0 || (rising_ ? now.y > extreme_.y : now.y < extreme_.y)) {
      extreme_ = now;
    } else if (std::abs(now.y - extreme_.y) > kLeastRise) {
      if (rising_) peaks_.push_back(extreme_);
      rising_ = !rising_;
      extreme_ = now;
    }
    latest_ = now;
  }

  Measurements conclude(const Moment& /*last*/) override {
    // A body that never came down has not bounced, even if it hangs at the right height.
    if (peaks_.empty() && !rising_ && extreme_.step == 0) return {};
    Largest height_error;
    Largest time_error;
    for (std::size_t i = 0; i < heights_.size(); ++i) {
      const Point& peak = i < peaks_.size() ? peaks_[i] : latest_;
      height_error.offer(
          {std::abs(peak.y - heights_[i]), peak.step, body_, {}, {}, Vec2{peak.x, heights_[i]}});
      if (!times_.empty()) time_error.offer(std::abs(peak.time - times_[i]), peak.step, body_);
    }
    Measurements found{{"peak_error", height_error}};
    if (!times_.empty()) found["peak_time_error"] = time_error;
    return found;
  }

 private:
  struct Point {
    double x = 0;
    double y = 0;
    double time = 0;
    int step = 0;
  };

  BodyId body_;
  std::vector<double> heights_;
  std::vector<double> times_;
  bool rising_ = false;
  Point extreme_;  ///< The highest point of this rise, or the lowest of this fall.
  Point latest_;
  std::vector<Point> peaks_;
};

}  // namespace

JudgeKind peaks_judge() {
  return {.measure = "peaks",
          .keys = {"body", "peaks", "y", "time"},
          .metrics = {{"peak_error", "peak error", "m",
                       "The largest error in a peak's height; the end of the run stands in for a "
                       "missing peak.",
                       Worse::Higher, 0.01},
                      {"peak_time_error", "peak time error", "s",
                       "The largest error in a peak's time.", Worse::Higher, 0.04}},
          .seat = seat<PeaksJudge>};
}

}  // namespace physbench
