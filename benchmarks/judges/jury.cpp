#include "jury.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge.hpp"
#include "probe.hpp"

namespace physbench {

#define PHYSBENCH_ENTRY(stem) JudgeKind stem##_judge();
#include "judges.inc"
#undef PHYSBENCH_ENTRY

namespace {

const std::vector<JudgeKind>& judge_kinds() {
  static const std::vector<JudgeKind> kKinds = {
#define PHYSBENCH_ENTRY(stem) stem##_judge(),
#include "judges.inc"
#undef PHYSBENCH_ENTRY
  };
  return kKinds;
}

const JudgeKind& kind_of(const Table& measure) {
  const std::string wanted = measure.text("kind");
  std::vector<std::string> known;
  for (const JudgeKind& kind : judge_kinds()) {
    if (kind.measure.empty()) continue;
    if (kind.measure == wanted) return kind;
    known.push_back(kind.measure);
  }
  measure.fail("kind", unknown_name("kind of measure", wanted, known));
}

/// The metric of a measure called "far_ball" is "far_ball.y_error", and reads "far ball y error".
MetricInfo named(MetricInfo metric, std::string name) {
  if (name.empty()) return metric;
  metric.name = name + "." + metric.name;
  std::replace(name.begin(), name.end(), '_', ' ');
  metric.label = name + " " + metric.label;
  return metric;
}

}  // namespace

struct Jury::State {
  explicit State(const Scene& scene) : evidence(scene) {}

  struct Seat {
    std::unique_ptr<Judge> judge;
    std::string prefix;  ///< Of its metrics' names.
  };

  bool has_metric(const std::string& name) const {
    return std::any_of(metrics.begin(), metrics.end(),
                       [&](const MetricInfo& metric) { return metric.name == name; });
  }

  void add(const JudgeKind& kind, const Scene& scene, const Table& table) {
    const std::string name = table.text("name", "");
    std::unique_ptr<Judge> judge = kind.seat(scene, table, evidence);
    for (const MetricInfo& plain : kind.metrics) {
      if (!judge->reports(plain)) continue;
      MetricInfo metric = named(plain, name);
      if (has_metric(metric.name)) {
        table.fail("name", fmt::format("an earlier measure gives '{}' too; give this one {} name",
                                       metric.name, name.empty() ? "a" : "another"));
      }
      metrics.push_back(std::move(metric));
    }
    seats.push_back({std::move(judge), name.empty() ? "" : name + "."});
    needs_contacts |= kind.needs_contacts;
  }

  Evidence evidence;
  std::vector<Seat> seats;
  std::vector<MetricInfo> metrics;
  bool needs_contacts = false;
  FrameMarks marks;
};

Jury::Jury(const Scene& scene) : state_(std::make_unique<State>(scene)) {
  for (const JudgeKind& kind : judge_kinds()) {
    if (kind.measure.empty()) state_->add(kind, scene, {});
  }
  for (const Table& measure : scene.measures) {
    const JudgeKind& kind = kind_of(measure);
    std::vector<std::string> keys = kind.keys;
    keys.insert(keys.end(), {"kind", "name"});
    measure.allow_only(keys);
    state_->add(kind, scene, measure);
  }
  for (const Expectation& expectation : scene.expectations) {
    if (expectation.probe && !state_->has_metric(expectation.metric)) {
      state_->add(probe_judge(expectation), scene, {});
    }
  }
}

Jury::~Jury() = default;

std::vector<MetricInfo> Jury::metrics() const { return state_->metrics; }

bool Jury::needs_contacts() const { return state_->needs_contacts; }

void Jury::observe(const Moment& moment) {
  state_->marks = {};
  state_->evidence.update(moment);
  for (const State::Seat& seat : state_->seats) seat.judge->observe(moment, state_->marks);
  // A body may be marked several times.
  for (std::vector<BodyId>* marked : {&state_->marks.escaped, &state_->marks.overlapping}) {
    std::sort(marked->begin(), marked->end());
    marked->erase(std::unique(marked->begin(), marked->end()), marked->end());
  }
}

const FrameMarks& Jury::marks() const { return state_->marks; }

Measurements Jury::conclude(const Moment& last) {
  Measurements all;
  for (const State::Seat& seat : state_->seats) {
    for (const auto& [name, measurement] : seat.judge->conclude(last)) {
      if (std::isfinite(measurement.value)) all[seat.prefix + name] = measurement;
    }
  }
  return all;
}

void Jury::remark(const Moment& last, std::vector<std::string>& remarks) const {
  for (const State::Seat& seat : state_->seats) seat.judge->remark(last, remarks);
}

std::vector<MetricInfo> judge_metrics() {
  std::vector<MetricInfo> all;
  for (const bool needs_measure : {false, true}) {
    for (const JudgeKind& kind : judge_kinds()) {
      if (kind.measure.empty() == needs_measure) continue;
      for (MetricInfo metric : kind.metrics) {
        if (needs_measure)
          metric.description += fmt::format(" Needs the measure '{}'.", kind.measure);
        all.push_back(std::move(metric));
      }
    }
  }
  return all;
}

}  // namespace physbench
