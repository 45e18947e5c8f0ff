// All the judges of one run. They see body states and the scene's geometry, never an engine.
#pragma once

#include <memory>
#include <vector>

#include "scenarios/model/metric.hpp"
#include "scenarios/model/moment.hpp"

namespace physbench {

class Jury {
 public:
  /// Seats the judges that apply to every scene, those of its [[measure]] tables, and one for each
  /// expectation's probe. Throws InputError for a bad table. `scene` must outlive the jury.
  explicit Jury(const Scene& scene);
  ~Jury();

  /// Every metric that this jury may report, or that any scene may name without a [[measure]].
  std::vector<MetricInfo> metrics() const;
  bool needs_contacts() const;

  /// Called for step 0 and after every step, with finite states.
  void observe(const Moment& moment);
  /// Of the last moment observed.
  const FrameMarks& marks() const;
  /// Called once, after the last step. Every value is finite.
  Measurements conclude(const Moment& last);
  /// After conclude(): adds why a pass would prove little, and what is the scene's own doing.
  void remark(const Moment& last, std::vector<std::string>& remarks) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// For `physbench list metrics`: the metrics of every judge.
std::vector<MetricInfo> judge_metrics();

}  // namespace physbench
