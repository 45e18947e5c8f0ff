// How high a pile stands.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"

namespace physbench {
namespace {

class HeightJudge : public Judge {
 public:
  explicit HeightJudge(const Scene& scene) : floor_(scene.world.bounds.value_or(Bounds{}).bottom) {}

  Measurements conclude(const Moment& last) override {
    double sum = 0;
    int count = 0;
    for_each_dynamic(last, [&](const Body& body, const BodyState& state) {
      sum += center_of(body, state).y - floor_;
      ++count;
    });
    if (count == 0) return {};
    return {{"mean_height", {sum / count, last.step}}};
  }

 private:
  double floor_;
};

}  // namespace

JudgeKind height_judge() {
  return {.metrics = {{"mean_height", "mean height", "m",
                       "The mean height of the dynamic bodies at the end, above the container's "
                       "floor or else y = 0.",
                       Worse::Either, 0.03}},
          .seat = seat<HeightJudge>};
}

}  // namespace physbench
