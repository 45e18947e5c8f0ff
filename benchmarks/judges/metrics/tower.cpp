// Where the top of a stack ends up.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"

namespace physbench {
namespace {

constexpr double kDropTime = 1;  // s

class TowerJudge : public Judge {
 public:
  TowerJudge(const Scene& scene, const Table& table)
      : top_(read_body_id(scene, table, "body")),
        start_(scene.world.bodies[top_].position),
        ideal_(table.has("ideal") ? scene.units.vector(table.vec2("ideal")) : start_) {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    const BodyState* state = find_body(moment.frame, top_);
    if (state != nullptr && moment.time <= kDropTime) {
      drop_.offer(start_.y - state->position.y, moment.step, top_);
    }
  }

  Measurements conclude(const Moment& last) override {
    const BodyState* state = find_body(last.frame, top_);
    if (state == nullptr) return {};
    const Vec2 error = state->position - ideal_;
    return {{"tower_drift", {std::abs(error.x), last.step, top_, {}, {}, ideal_}},
            {"tower_height_error", {error.y, last.step, top_, {}, {}, ideal_}},
            {"tower_drop", drop_}};
  }

 private:
  BodyId top_;
  Vec2 start_;
  Vec2 ideal_;
  Largest drop_;
};

}  // namespace

JudgeKind tower_judge() {
  return {.measure = "tower",
          .keys = {"body", "ideal"},
          .metrics =
              {{"tower_drift", "drift", "m",
                "How far the top body ends to the side of its ideal place.", Worse::Higher, 0.03},
               {"tower_height_error", "height error", "m",
                "How far it ends above its ideal place; negative if below.", Worse::Either, 0.02},
               {"tower_drop", "first drop", "m",
                "How far it came below its start in the first second.", Worse::Either, 0.02}},
          .seat = seat<TowerJudge>};
}

}  // namespace physbench
