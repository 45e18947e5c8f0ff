// Conservation of momentum among bodies that only push each other.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"

namespace physbench {
namespace {

class MomentumJudge : public Judge {
 public:
  MomentumJudge(const Scene& scene, const Table& table) : bodies_(scene, table, "body") {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    Vec2 total;
    double magnitudes = 0;
    bodies_.for_each(moment, [&](const Body& body, const BodyState& state) {
      total += body.mass * state.velocity;
      magnitudes += body.mass * length(state.velocity);
    });
    if (moment.step == 0) start_ = total;
    scale_ = std::max(scale_, magnitudes);
    change_.offer(length(total - start_), moment.step);
  }

  Measurements conclude(const Moment& /*last*/) override {
    if (scale_ == 0) return {};
    return {{"momentum_error", {change_.value / scale_, change_.step}}};
  }

 private:
  Selection bodies_;
  Vec2 start_;
  double scale_ = 0;
  Largest change_;
};

}  // namespace

JudgeKind momentum_judge() {
  return {.measure = "momentum",
          .keys = {"body"},
          .metrics =
              {{"momentum_error", "momentum error", "share",
                "The largest change in total momentum, over the largest sum of mass times speed.",
                Worse::Higher, 0.001}},
          .seat = seat<MomentumJudge>};
}

}  // namespace physbench
