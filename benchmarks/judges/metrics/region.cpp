// Bodies that leave a rectangle, such as a room whose walls are bodies of the scene.
#include <set>

#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/window.hpp"

namespace physbench {
namespace {

Bounds read_bounds(const Table& table, const Units& units) {
  const std::vector<double> sides = table.numbers("bounds");
  if (sides.size() != 4 || sides[0] >= sides[2] || sides[1] == sides[3]) {
    table.fail("bounds", "must be [left, bottom, right, top] and have an area");
  }
  const Vec2 first = units.vector({sides[0], sides[1]});
  const Vec2 second = units.vector({sides[2], sides[3]});
  return {first.x, std::min(first.y, second.y), second.x, std::max(first.y, second.y)};
}

class RegionJudge : public Judge {
 public:
  RegionJudge(const Scene& scene, const Table& table)
      : bodies_(scene, table, "body"),
        window_(scene, table),
        bounds_(read_bounds(table, scene.units)) {}

  void observe(const Moment& moment, FrameMarks& marks) override {
    if (!window_.contains(moment.step)) return;
    bodies_.for_each(moment, [&](const Body& body, const BodyState& state) {
      if (!first_) first_.emplace();
      if (contains(bounds_, center_of(body, state))) return;
      if (outside_.empty()) first_ = {0, moment.step, state.id};
      outside_.insert(state.id);
      marks.escaped.push_back(state.id);
    });
  }

  Measurements conclude(const Moment& /*last*/) override {
    if (!first_) return {};
    return {{"outside", {static_cast<double>(outside_.size()), first_->step, first_->body}}};
  }

 private:
  Selection bodies_;
  Window window_;
  Bounds bounds_;
  std::set<BodyId> outside_;
  std::optional<Measurement> first_;  ///< Where the first left; absent until a body was seen.
};

}  // namespace

JudgeKind region_judge() {
  return {.measure = "region",
          .keys = {"body", "bounds", "from", "until"},
          .metrics = {{"outside", "outside", "",
                       "Bodies whose center was ever outside the rectangle."}},
          .seat = seat<RegionJudge>};
}

}  // namespace physbench
