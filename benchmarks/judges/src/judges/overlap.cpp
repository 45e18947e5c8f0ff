// How deep bodies that should collide lie in each other.
#include "judges/overlap.hpp"

#include "bodies.hpp"
#include "judge.hpp"
#include "overlap/convex.hpp"

namespace physbench {
namespace {

constexpr double kVisibleShare = 0.1;  // Of the smaller body's size.

class OverlapJudge : public Judge {
 public:
  explicit OverlapJudge(const Scene& scene) : finder_(scene.world.joints) {}

  void observe(const Moment& moment, FrameMarks& marks) override {
    while (sizes_.size() < moment.bodies.size()) {
      sizes_.push_back(size_of(moment.bodies[sizes_.size()].body));
    }
    latest_ = relative_ = {};
    std::vector<bool> visible(sizes_.size());
    finder_.find(moment, 0, [&](const Overlap& overlap) {
      // Most pairs of a pile are neither a record nor visible.
      const double most_relative = overlap.depth / std::min(sizes_[overlap.a], sizes_[overlap.b]);
      if (overlap.depth <= latest_.value &&
          most_relative <= std::min(relative_.value, kVisibleShare)) {
        return;
      }
      const double size_a = moving_size(moment, overlap.a);
      const double size_b = moving_size(moment, overlap.b);
      const BodyId smaller = size_a < size_b ? overlap.a : overlap.b;
      const double relative = overlap.depth / std::min(size_a, size_b);
      latest_.offer(overlap.depth, moment.step, smaller);
      relative_.offer(relative, moment.step, smaller);
      if (relative > kVisibleShare) {
        if (size_a < kInfinity) visible[overlap.a] = true;
        if (size_b < kInfinity) visible[overlap.b] = true;
      }
    });
    // An overlap at step 0 is the scene's doing.
    if (moment.step > 0) worst_.offer(latest_.value, moment.step, latest_.body);
    marks.worst_overlap = latest_.value;
    for (BodyId id = 0; id < visible.size(); ++id) {
      if (visible[id]) marks.overlapping.push_back(id);
    }
  }

  Measurements conclude(const Moment& /*last*/) override {
    return {{"end_overlap", latest_}, {"worst_overlap", worst_}, {"relative_overlap", relative_}};
  }

 private:
  /// Scenery counts as endless: a thin wall makes an overlap no easier to see.
  double moving_size(const Moment& moment, BodyId id) const {
    return moment.bodies[id].body.type == BodyType::Dynamic ? sizes_[id] : kInfinity;
  }

  OverlapFinder finder_;
  std::vector<double> sizes_;
  Largest latest_;
  Largest relative_;
  Largest worst_;
};

}  // namespace

JudgeKind overlap_judge() {
  return {.metrics = {{"end_overlap", "overlap", "m",
                       "The deepest overlap of two shapes that should collide, at the end.",
                       Worse::Higher, 0.003},
                      {"worst_overlap", "worst overlap", "m",
                       "The deepest overlap of two shapes that should collide, after any step.",
                       Worse::Higher, 0.01},
                      {"relative_overlap", "overlap by size", "share",
                       "The largest overlap at the end, over the smaller dynamic body's size.",
                       Worse::Higher, 0.01}},
          .seat = seat<OverlapJudge>};
}

}  // namespace physbench
