// What a file in judges/ implements. The file judges/NAME.cpp defines `JudgeKind NAME_judge()`, and
// is registered by existing.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "scenarios/metric.hpp"
#include "scenarios/moment.hpp"

namespace physbench {

/// Watches one run.
class Judge {
 public:
  virtual ~Judge() = default;

  /// Called for step 0 and after every step.
  virtual void observe(const Moment& /*moment*/, FrameMarks& /*marks*/) {}
  /// Leaves out what it could not measure.
  virtual Measurements conclude(const Moment& last) = 0;
  /// See Jury::remark.
  virtual void remark(const Moment& /*last*/, std::vector<std::string>& /*remarks*/) const {}
  /// Of its kind's metrics, keeps those that this judge can report.
  virtual bool reports(const MetricInfo& /*metric*/) const { return true; }
};

struct JudgeKind {
  /// The `kind` of the [[measure]] that seats it; empty if it sits in every run.
  std::string measure;
  std::vector<std::string> keys;  ///< Of that table, beside `kind` and `name`.
  std::vector<MetricInfo> metrics;
  std::function<std::unique_ptr<Judge>(const Scene&, const Table&)> seat;
  bool needs_contacts = false;
};

/// For JudgeKind::seat: passes the judge's constructor what it takes.
template <typename T>
std::unique_ptr<Judge> seat(const Scene& scene, const Table& table) {
  if constexpr (std::is_constructible_v<T, const Scene&, const Table&>) {
    return std::make_unique<T>(scene, table);
  } else {
    return std::make_unique<T>(scene);
  }
}

/// The largest of the values offered, 0 if none is positive, with where it was first seen.
struct Largest : Measurement {
  void offer(double candidate, int at_step, std::optional<BodyId> culprit = {}) {
    if (candidate > value) offer({candidate, at_step, culprit});
  }
  void offer(Measurement candidate) {
    if (!(candidate.value > value)) return;
    if (!history.empty() && history.back().step == candidate.step) history.pop_back();
    history.push_back(candidate);
    candidate.history = std::move(history);
    static_cast<Measurement&>(*this) = std::move(candidate);
  }
};

}  // namespace physbench
