// How deep bodies that should collide lie in each other.
#include <fmt/core.h>

#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/overlap/convex.hpp"

namespace physbench {
namespace {

constexpr double kVisibleShare = 0.1;     // Of the smaller body's size.
constexpr double kSmallestSeen = 0.1;     // m: a fifth of less is within an engine's slop and skin.
constexpr double kLastingSeconds = 0.25;  // Long enough to see, and to push an impact back out.

class OverlapJudge : public Judge {
 public:
  OverlapJudge(const Scene& /*scene*/, const Evidence& evidence) : evidence_(evidence) {}

  void observe(const Moment& moment, FrameMarks& marks) override {
    latest_ = relative_ = {};
    Measurement own{.step = moment.step};
    for (const Overlap& pair : evidence_.near()) {
      if (pair.depth <= 0 || pair.one_way) continue;
      const Trace& a = evidence_[pair.a];
      const Trace& b = evidence_[pair.b];
      // Scenery counts as endless: a thin wall makes an overlap no easier to see.
      const double size_a = a.is_dynamic() ? a.size : kInfinity;
      const double size_b = b.is_dynamic() ? b.size : kInfinity;
      const double size = std::min(size_a, size_b);
      const auto raise = [&](Measurement& largest, double meters, double per) {
        if (meters <= largest.value * per) return;
        largest.value = meters / per;
        largest.step = moment.step;
        largest.body = size_a < size_b ? pair.a : pair.b;
        largest.other = size_a < size_b ? pair.b : pair.a;
      };
      raise(latest_, pair.depth, 1);
      raise(relative_, pair.depth, size);
      raise(own,
            pair.depth -
                std::max({a.given_overlap, b.given_overlap, a.shared_overlap, b.shared_overlap}),
            std::max(size, kSmallestSeen));
      if (pair.depth <= kVisibleShare * size) continue;
      if (a.is_dynamic()) marks.overlapping.push_back(pair.a);
      if (b.is_dynamic()) marks.overlapping.push_back(pair.b);
    }
    // An overlap at step 0 is the scene's doing.
    if (moment.step > 0) worst_.offer(latest_);
    if (moment.step == 0 && !evidence_.given_depths().empty()) given_ = latest_;
    marks.worst_overlap = latest_.value;

    for (; !streaks_.empty() && streaks_.back().value >= own.value; streaks_.pop_back()) {
      own.step = streaks_.back().step;
    }
    streaks_.push_back(own);
  }

  Measurements conclude(const Moment& last) override {
    const int steps = last.dt > 0 ? static_cast<int>(kLastingSeconds / last.dt) : 0;
    Largest lasting;
    for (const Measurement& streak : streaks_) {
      if (*streak.step <= std::max(last.step - steps, 1)) lasting.offer(streak);
    }
    return {{"end_overlap", latest_},
            {"worst_overlap", worst_},
            {"relative_overlap", relative_},
            {"lasting_overlap", lasting}};
  }

  void remark(const Moment& last, std::vector<std::string>& remarks) const override {
    if (given_.value <= Evidence::kSkin) return;
    remarks.push_back(fmt::format(
        "the scene starts with {} and {} {:.3g} m inside each other; that overlap, and the height "
        "needed to undo it, count as the scene's",
        last.bodies[*given_.body].label.name, last.bodies[*given_.other].label.name, given_.value));
  }

 private:
  const Evidence& evidence_;
  Measurement latest_;
  Measurement relative_;
  Measurement given_;
  Largest worst_;
  /// Rising: the engine's own overlap has been at least `value` ever since `step`.
  std::vector<Measurement> streaks_;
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
                       Worse::Higher, 0.01},
                      {"lasting_overlap", "lasting overlap", "share",
                       "The overlap by size that lasts through the final quarter second, less what "
                       "the scene began with.",
                       Worse::Higher, 0.02}},
          .seat = seat<OverlapJudge>};
}

}  // namespace physbench
