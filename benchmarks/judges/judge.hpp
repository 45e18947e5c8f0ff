// What a file in judges/ implements. The file judges/NAME.cpp defines `JudgeKind NAME_judge()`, and
// is registered by existing.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "evidence.hpp"
#include "scenarios/model/metric.hpp"
#include "scenarios/model/moment.hpp"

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
  std::function<std::unique_ptr<Judge>(const Scene&, const Table&, const Evidence&)> seat;
  bool needs_contacts = false;
};

/// For JudgeKind::seat: passes the judge's constructor what it takes.
template <typename T>
std::unique_ptr<Judge> seat(const Scene& scene, const Table& table, const Evidence& evidence) {
  if constexpr (std::is_constructible_v<T, const Scene&, const Table&, const Evidence&>) {
    return std::make_unique<T>(scene, table, evidence);
  } else if constexpr (std::is_constructible_v<T, const Scene&, const Evidence&>) {
    return std::make_unique<T>(scene, evidence);
  } else if constexpr (std::is_constructible_v<T, const Scene&, const Table&>) {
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
  /// Says the same of every moment.
  void explain(const std::string& text) {
    detail = text;
    for (Measurement& earlier : history) earlier.detail = text;
  }
  /// As a share of `whole`.
  Measurement over(double whole) const {
    Measurement share = *this;
    share.value /= whole;
    for (Measurement& earlier : share.history) earlier.value /= whole;
    return share;
  }
};

}  // namespace physbench
