// A body's state against the formula that it should follow.
#include <fmt/core.h>

#include "benchmarks/judges/bodies.hpp"
#include "benchmarks/judges/judge.hpp"
#include "benchmarks/judges/quantity.hpp"
#include "benchmarks/judges/window.hpp"

namespace physbench {
namespace {

std::string metric_name(const QuantityInfo& info) { return info.name + "_error"; }

class FormulaJudge : public Judge {
 public:
  FormulaJudge(const Scene& scene, const Table& table)
      : scene_(scene), table_(table), bodies_(scene, table, "body"), window_(scene, table) {
    const std::vector<std::string> variables = {"t",  "clock",  "index", "x0",
                                                "y0", "angle0", "vx0",   "vy0"};
    for (const QuantityInfo& info : quantities()) {
      if (table.has(info.name)) laws_.push_back({&info, table.formula(info.name, variables)});
    }
    if (laws_.empty()) {
      table.fail("kind", "needs a formula for x, y, angle, vx, vy, angular_velocity or speed");
    }
  }

  bool reports(const MetricInfo& metric) const override {
    return std::any_of(laws_.begin(), laws_.end(),
                       [&](const Law& law) { return metric_name(*law.info) == metric.name; });
  }

  void observe(const Moment& moment, FrameMarks& marks) override {
    const bool clamped = moment.step > 0 && !scene_.frame_lengths.empty();
    clock_ += clamped ? scene_.frame_lengths[static_cast<std::size_t>(moment.step) - 1] : moment.dt;
    if (!window_.contains(moment.step)) return;
    int index = 0;
    for (const BodyId id : bodies_.ids(moment)) {
      if (const BodyState* state = find_body(moment.frame, id))
        compare(moment, index, *state, marks);
      ++index;
    }
  }

  Measurements conclude(const Moment& /*last*/) override {
    Measurements found;
    if (!compared_) return found;
    for (const Law& law : laws_) found[metric_name(*law.info)] = law.error;
    return found;
  }

 private:
  struct Law {
    const QuantityInfo* info = nullptr;
    Formula right_value;
    Largest error;
  };

  void compare(const Moment& moment, int index, const BodyState& state, FrameMarks& marks) {
    const BodyState start = initial_state(moment.bodies[state.id].body);
    const auto written = [&](Quantity quantity) {
      return value_of(quantity, start) / file_scale(quantity, scene_.units);
    };
    const double values[] = {moment.time,
                             clock_,
                             static_cast<double>(index),
                             written(Quantity::X),
                             written(Quantity::Y),
                             written(Quantity::Angle),
                             written(Quantity::Vx),
                             written(Quantity::Vy)};
    for (Law& law : laws_) {
      const Quantity quantity = law.info->quantity;
      const double right = law.right_value(values) * file_scale(quantity, scene_.units);
      if (!std::isfinite(right)) {
        table_.fail(law.info->name, fmt::format("has no finite value at step {}", moment.step));
      }
      if (quantity == Quantity::X || quantity == Quantity::Y) {
        Vec2& place = marks.right_places.try_emplace(state.id, state.position).first->second;
        (quantity == Quantity::X ? place.x : place.y) = right;
      }
      law.error.offer(std::abs(value_of(quantity, state) - right), moment.step, state.id);
    }
    compared_ = true;
  }

  const Scene& scene_;
  Table table_;
  Selection bodies_;
  Window window_;
  std::vector<Law> laws_;
  double clock_ = 0;  ///< The time that really passed, before any clamp.
  bool compared_ = false;
};

}  // namespace

JudgeKind formula_judge() {
  JudgeKind kind{
      .measure = "formula", .keys = {"body", "from", "until"}, .seat = seat<FormulaJudge>};
  for (const QuantityInfo& info : quantities()) {
    kind.keys.push_back(info.name);
    kind.metrics.push_back(
        {metric_name(info), info.label + " error", info.unit,
         fmt::format("The most that a body's {} strayed from its formula.", info.label),
         Worse::Higher, info.resolution});
  }
  return kind;
}

}  // namespace physbench
