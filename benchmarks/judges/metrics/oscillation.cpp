// The period and the swing of something that should repeat forever.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/overlap/convex.hpp"
#include "benchmarks/judges/quantity.hpp"

namespace physbench {
namespace {

Quantity read_quantity(const Table& table) {
  std::vector<std::string> names;
  for (const QuantityInfo& info : quantities()) names.push_back(info.name);
  return quantities()[table.choice("quantity", names)].quantity;
}

class OscillationJudge : public Judge {
 public:
  OscillationJudge(const Scene& scene, const Table& table)
      : body_(read_body_id(scene, table, "body")),
        quantity_(read_quantity(table)),
        center_(table.number("center", 0) * file_scale(quantity_, scene.units)),
        amplitude_(table.positive("amplitude") * std::abs(file_scale(quantity_, scene.units))),
        period_(table.positive("period")) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    const BodyState* state = find_body(moment.frame, body_);
    if (state == nullptr) return;
    const double offset = value_of(quantity_, *state) - center_;
    if (!samples_.empty() && samples_.back().offset < 0 && offset >= 0) {
      const double overshoot = offset / (offset - samples_.back().offset);
      crossings_.push_back(moment.time - overshoot * moment.dt);
    }
    samples_.push_back({moment.time, offset});
  }

  Measurements conclude(const Moment& last) override {
    if (samples_.empty() || samples_.back().time < last.time) return {};
    Measurements found;
    double period = period_;
    if (crossings_.size() >= 2) {
      period =
          (crossings_.back() - crossings_.front()) / static_cast<double>(crossings_.size() - 1);
      found["period_error"] = {period / period_ - 1, last.step, body_};
    }
    double lowest = kInfinity;
    double highest = -kInfinity;
    for (const Sample& sample : samples_) {
      if (sample.time < last.time - std::max(period, period_)) continue;
      lowest = std::min(lowest, sample.offset);
      highest = std::max(highest, sample.offset);
    }
    found["amplitude_error"] = {(highest - lowest) / (2 * amplitude_) - 1, last.step, body_};
    return found;
  }

 private:
  struct Sample {
    double time = 0;
    double offset = 0;
  };

  BodyId body_;
  Quantity quantity_;
  double center_;
  double amplitude_;
  double period_;
  std::vector<Sample> samples_;
  std::vector<double> crossings_;  ///< The times at which it rose through the center.
};

}  // namespace

JudgeKind oscillation_judge() {
  return {.measure = "oscillation",
          .keys = {"body", "quantity", "center", "amplitude", "period"},
          .metrics = {{"period_error", "period error", "share",
                       "How much too long the mean period is; absent without one whole period.",
                       Worse::Either, 0.002},
                      {"amplitude_error", "amplitude error", "share",
                       "How much too wide the last swing is; negative if it has died down.",
                       Worse::Either, 0.01}},
          .seat = seat<OscillationJudge>};
}

}  // namespace physbench
