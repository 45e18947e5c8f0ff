#include "probe.hpp"

#include <fmt/core.h>

#include "quantity.hpp"

namespace physbench {
namespace {

class ProbeJudge : public Judge {
 public:
  ProbeJudge(std::string metric, Probe probe, std::optional<double> right)
      : metric_(std::move(metric)), probe_(std::move(probe)), right_(right) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    if (moment.step != probe_.step) return;
    for (const BodyState& state : moment.frame) {
      if (moment.bodies[state.id].label.name != probe_.body) continue;
      Measurement& found = found_[metric_];
      found = {value_of(probe_.quantity, state), moment.step, state.id};
      if (right_ && probe_.quantity == Quantity::X)
        found.right_place = Vec2{*right_, state.position.y};
      if (right_ && probe_.quantity == Quantity::Y)
        found.right_place = Vec2{state.position.x, *right_};
    }
  }

  Measurements conclude(const Moment& /*last*/) override { return found_; }

 private:
  std::string metric_;
  Probe probe_;
  std::optional<double> right_;  ///< The middle of the limits, if there are two.
  Measurements found_;
};

}  // namespace

JudgeKind probe_judge(const Expectation& expectation) {
  const Probe& probe = *expectation.probe;
  const QuantityInfo& info = info_of(probe.quantity);
  std::optional<double> right;
  if (expectation.min && expectation.max) right = (*expectation.min + *expectation.max) / 2;
  return {.metrics = {{expectation.metric, fmt::format("{} {}", probe.body, info.label), info.unit,
                       fmt::format("The {} of {} at step {}.", info.label, probe.body, probe.step),
                       Worse::Either, info.resolution}},
          .seat = [metric = expectation.metric, probe, right](const Scene&, const Table&,
                                                              const Evidence&) {
            return std::make_unique<ProbeJudge>(metric, probe, right);
          }};
}

}  // namespace physbench
