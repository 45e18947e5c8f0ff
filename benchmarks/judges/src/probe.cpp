#include "probe.hpp"

#include <fmt/core.h>

#include "quantity.hpp"

namespace physbench {
namespace {

class ProbeJudge : public Judge {
 public:
  ProbeJudge(std::string metric, Probe probe)
      : metric_(std::move(metric)), probe_(std::move(probe)) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    if (moment.step != probe_.step) return;
    for (const BodyState& state : moment.frame) {
      if (moment.bodies[state.id].label.name != probe_.body) continue;
      found_[metric_] = {value_of(probe_.quantity, state), moment.step, state.id};
    }
  }

  Measurements conclude(const Moment& /*last*/) override { return found_; }

 private:
  std::string metric_;
  Probe probe_;
  Measurements found_;
};

}  // namespace

JudgeKind probe_judge(const Expectation& expectation) {
  const Probe& probe = *expectation.probe;
  const QuantityInfo& info = info_of(probe.quantity);
  return {
      .metrics = {{expectation.metric, fmt::format("{} {}", probe.body, info.label), info.unit,
                   fmt::format("The {} of {} at step {}.", info.label, probe.body, probe.step),
                   Worse::Either, info.resolution}},
      .seat = [metric = expectation.metric, probe](const Scene&, const Table&, const Evidence&) {
        return std::make_unique<ProbeJudge>(metric, probe);
      }};
}

}  // namespace physbench
