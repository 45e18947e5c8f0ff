// The rule of Shape::one_way, for an engine's pre-solve callback.
#pragma once

#include <compare>
#include <set>

#include "physbench/world.hpp"

namespace physbench {

class OneWayGate {
 public:
  struct Passage {
    BodyId platform = 0;
    ShapeIndex shape = 0;
    BodyId visitor = 0;
    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 in the generated code for a pointer.
    friend auto operator<=>(const Passage&, const Passage&) = default;
  };

  /// `slop` is the overlap that the engine leaves between resting bodies, m.
  explicit OneWayGate(double slop) : entry_depth_(slop + kMargin) {}

  /// Whether a contact is solid. `upward` is the y of its normal, out of the platform and in the
  /// platform's frame, and `depth` the overlap in m. The order of a step's calls plays no part.
  bool blocks(const Passage& passage, double upward, double depth) {
    const bool passing = passing_.contains(passage);
    if (!passing && upward >= kLeastUpward) return true;
    // A body that slides on from a level floor grazes the side, and must not fall through.
    if (depth > (passing ? 0 : entry_depth_)) renewed_.insert(passage);
    return false;
  }

  /// Call after each step of the engine, which makes no callbacks for a sleeping visitor.
  template <class Test>
  void end_step(Test is_asleep) {
    if (passing_.empty() && renewed_.empty()) return;
    std::erase_if(passing_, [&](const Passage& passage) { return !is_asleep(passage.visitor); });
    passing_.merge(renewed_);
    renewed_.clear();
  }

 private:
  /// A surface that is steeper than 60° is a side.
  static constexpr double kLeastUpward = 0.5;
  static constexpr double kMargin = 0.015;

  double entry_depth_;
  std::set<Passage> passing_;  ///< As of the last step.
  std::set<Passage> renewed_;  ///< Seen to overlap in this one.
};

}  // namespace physbench
