// How much a structure moves that should stand still.
#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"
#include "scenarios/geometry/convex.hpp"

namespace physbench {
namespace {

class WobbleJudge : public Judge {
 public:
  WobbleJudge(const Scene& scene, const Table& table) : selection_(scene, table, "bodies") {}

  void observe(const Moment& moment, FrameMarks& /*marks*/) override {
    if (moment.step == 0) start_ = moment.frame;
    selection_.for_each(moment, [&](const Body& body, const BodyState& state) {
      const BodyState* start = find_body(start_, state.id);
      if (start == nullptr) return;
      const auto follow = [&](Vec2 point) {
        const double moved = length(to_world(state, point) - to_world(*start, point));
        if (moved > wobble_.value)
          wobble_.offer({moved, moment.step, state.id, {}, {}, start->position});
      };
      for (const Shape& shape : body.shapes) {
        for_each_part(shape, [&](const Convex& part) {
          for (const Vec2 point : part.points) follow(point);
        });
      }
    });
  }

  Measurements conclude(const Moment& /*last*/) override { return {{"wobble", wobble_}}; }

 private:
  Selection selection_;
  Frame start_;
  Largest wobble_;
};

}  // namespace

JudgeKind wobble_judge() {
  return {.measure = "wobble",
          .keys = {"bodies"},
          .metrics = {{"wobble", "wobble", "m",
                       "The farthest that any corner or circle ever gets from its place at step 0.",
                       Worse::Higher, 0.01}},
          .seat = seat<WobbleJudge>};
}

}  // namespace physbench
