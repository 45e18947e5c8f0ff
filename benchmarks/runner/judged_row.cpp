#include "judged_row.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "adapters/harness/declaration.hpp"
#include "benchmarks/judges/jury.hpp"
#include "benchmarks/timing/replay.hpp"
#include "ensemble.hpp"
#include "reports/recording/recorder.hpp"
#include "scenarios/format/jitter.hpp"
#include "scenarios/support/state_hash.hpp"
#include "scenarios/support/text.hpp"
#include "simulation.hpp"

namespace physbench {
namespace {

// Steps 1, 2, 4, 8...: runs that part do so early, and a baseline stays short.
bool is_checkpoint(int step, int steps) { return (step & (step - 1)) == 0 || step == steps; }

Status status_of(Fault fault) {
  switch (fault) {
    case Fault::Timeout:
      return Status::Timeout;
    case Fault::OutOfMemory:
      return Status::OutOfMemory;
    case Fault::Protocol:
      return Status::ProtocolError;
    case Fault::Overload:
      return Status::Skipped;
    default:
      return Status::Crashed;
  }
}

bool expects_repeatability(const Scene& scene) {
  return std::any_of(scene.expectations.begin(), scene.expectations.end(),
                     [](const Expectation& one) { return one.metric == repeatable_metric().name; });
}

// A kinematic body that moves keeps an engine at work too.
bool has_awake_body(const Moment& moment) {
  return std::any_of(moment.frame.begin(), moment.frame.end(), [&](const BodyState& state) {
    const BodyType type = moment.bodies[state.id].body.type;
    return type == BodyType::Dynamic ? state.awake
                                     : state.velocity != Vec2{} || state.angular_velocity != 0;
  });
}

Expectation reference_expectation() {
  return {.metric = "reference_error",
          .max = 1,
          .reason = "Unrelated engines, run at far higher effort, agree on where this body goes.",
          .law = "reference"};
}

std::unique_ptr<Recorder> start_recorder(const Scene& scene, const Differences& differences) {
  std::map<BodyId, std::vector<Shape>> stand_ins;
  for (const StandIn& stand_in : differences.stand_ins) stand_ins[stand_in.body] = stand_in.shapes;
  return std::make_unique<Recorder>(scene, stand_ins);
}

// No engine fails on impulses that it lacks, or a test of them on its adapter's estimate.
void require_own_impulses(const Scene& scene, const std::vector<std::string>& approximations) {
  const auto declares = [&](std::string_view start) {
    return std::ranges::any_of(approximations,
                               [&](const std::string& text) { return text.starts_with(start); });
  };
  const auto expects = [&](std::string_view metric) {
    return std::ranges::any_of(
        scene.expectations, [&](const Expectation& one) { return one.metric.ends_with(metric); });
  };
  const bool lacking = declares("contacts: no impulses");
  const bool estimated = declares("contacts: impulses are estimated");
  if (((lacking || estimated) && expects("impulse_error")) ||
      (lacking && expects("contact_force"))) {
    throw Unsupported("gives no total of a contact's impulses");
  }
}

// Runs the starts one after another on one worker.
class EnsembleRun {
 public:
  EnsembleRun(const Case& scene_case, const Conditions& conditions, const JudgeOptions& options)
      : case_(scene_case), conditions_(conditions), options_(options) {}

  JudgedRow judge(const Contender& contender) {
    const Scene& first = instantiate(0);
    Row& row = judged_.row;
    row = blank_row(first, contender, conditions_);
    const MetricTable metrics = validate(first);
    try {
      std::optional<Worker> own;
      Worker& worker = options_.worker != nullptr
                           ? *options_.worker
                           : own.emplace(contender.command, conditions_.limits);
      row.settings = settings_for(contender, worker.info(), first, conditions_.profile);
      run_start(worker, first);
      if (!options_.first_start_only || expects_repeatability(first)) check_repeatability(worker);
      judged_.starts_left_out = options_.first_start_only && first.ensemble_size > 1;
      for (int start = 1; start < first.ensemble_size && !judged_.starts_left_out; ++start) {
        run_start(worker, instantiate(start));
      }
      decide(first, metrics);
    } catch (const Unsupported& refusal) {
      row.status = Status::Unsupported;
      row.reason = refusal.what();
      recorders_.clear();
    } catch (const Diverged& divergence) {
      row.status = Status::Diverged;
      row.reason = divergence.what();
      row.verdict = Verdict::Fail;
    } catch (const WorkerError& error) {
      record_fault(row, error);
    }
    if (row.status != Status::Ok) abandon();
    const auto shown = static_cast<std::size_t>(row.deciding_start);
    if (shown < recorders_.size()) judged_.recording = recorders_[shown]->finish();
    return std::move(judged_);
  }

 private:
  const Scene& instantiate(int start) {
    Scene& scene =
        scenes_.emplace_back(case_.file.instantiate(case_.parameters, conditions_.seed, start));
    scene.waypoints = case_.waypoints;
    if (options_.nudge > 0) nudge(scene.world, options_.nudge);
    return scene;
  }

  void run_start(Worker& worker, const Scene& scene) {
    Row& row = judged_.row;
    const bool first = scene.start == 0;
    Jury jury(scene);
    Simulation simulation(worker, scene, row.settings, {.contacts = jury.needs_contacts()});
    const Moment& now = simulation.now();
    for (const std::string& text : simulation.built().differences.approximations) {
      if (first) row.approximations.push_back(read_declaration(text).how);
    }
    require_own_impulses(scene, row.approximations);
    if (first && options_.weigh_memory) memory_when_built_ = worker.resident_memory();
    if (first) judged_.setup = simulation.built().differences.setup;
    if (options_.record)
      recorders_.push_back(start_recorder(scene, simulation.built().differences));

    while (true) {
      jury.observe(now);
      if (options_.record) recorders_.back()->observe(now, jury.marks(), simulation.step_seconds());
      if (first) judged_.step_seconds += simulation.step_seconds() / std::max(1, scene.steps);
      if (first && now.step > 0) judged_.awake.push_back(has_awake_body(now));
      if (first && is_checkpoint(now.step, scene.steps)) {
        row.checkpoints.push_back({now.step, simulation.state_hash()});
      }
      if (simulation.finished()) break;
      simulation.advance(scene.steps - now.step);
    }

    const Replay& replay = judged_.replays.emplace_back(simulation.replay());
    Measurements measurements = jury.conclude(now);
    measurements.merge(simulation.rules().conclude(now, worker, replay));
    StartOutcome outcome = outcome_of(std::move(measurements), now);
    Start start{scene.seed, {}, replay.state_hash};
    for (const auto& [name, measurement] : outcome.measurements) {
      start.metrics[name] = measurement.value;
    }
    if (first) row.remarks = case_.remarks;
    // A built-in scene in which nothing touches was written that way.
    if (first && scene.about.suite.empty()) jury.remark(now, row.remarks);
    if (first) row.state_hash = replay.state_hash;
    row.starts.push_back(std::move(start));
    outcomes_.push_back(std::move(outcome));
  }

  void check_repeatability(Worker& worker) {
    const Replay& replay = judged_.replays.front();
    begin_replay(worker, replay);
    if (!replay.script.empty()) worker.step(replay.script, StepMode::Timed);
    judged_.row.repeatable = state_hash(worker.read()) == replay.state_hash;
    if (!options_.weigh_memory) return;
    const std::size_t resident = std::max(worker.resident_memory(), memory_when_built_);
    judged_.row.memory = {worker.peak_memory(), resident - memory_when_built_};
  }

  void decide(const Scene& scene, const MetricTable& metrics) {
    Row& row = judged_.row;
    for (StartOutcome& outcome : outcomes_) {
      if (row.repeatable)
        outcome.measurements[repeatable_metric().name] = {*row.repeatable ? 1.0 : 0.0};
    }
    row.metrics = combine_metrics(outcomes_, metrics);
    row.verdict = scene.is_judged() ? Verdict::Pass : Verdict::None;
    const auto check = [&](const Expectation& expectation) {
      return check_expectation(expectation, outcomes_, metrics.at(expectation.metric)).check;
    };
    StartTally tally(outcomes_);
    const auto bind = [&](const Expectation& expectation) {
      add_check(check(expectation));
      tally.add(expectation, metrics.at(expectation.metric), row.checks.back().passed);
    };
    for (const Expectation& expectation : scene.expectations) bind(expectation);
    for (const Expectation& law : scene.laws) {
      // A law with nothing to hold to it, such as that of joints, is not measured.
      if (!row.metrics.contains(law.metric)) continue;
      const Check decided = check(law);
      if (!decided.value) continue;
      if (scene.laws_bind) {
        bind(law);
      } else if (!decided.passed) {
        row.law_warnings.push_back(decided);
      }
    }
    if (!scene.waypoints.empty()) bind(reference_expectation());
    if (!scene.starts_listed) row.borderline = tally.borderline();
    if (row.verdict != Verdict::Fail) choose_start_to_show(scene, metrics);
  }

  // Where nothing fails: the start of a warning, or else the worst for a threshold study.
  void choose_start_to_show(const Scene& scene, const MetricTable& metrics) {
    Row& row = judged_.row;
    for (const Study& study : scene.about.studies) {
      if (study.kind != "threshold" || !metrics.contains(study.metric)) continue;
      const Check worst =
          check_expectation({.metric = study.metric, .max = 0}, outcomes_, metrics.at(study.metric))
              .check;
      if (worst.value && !worst.passed) row.highlight = worst;
    }
    if (row.highlight) row.deciding_start = row.highlight->start;
    if (!row.law_warnings.empty()) row.deciding_start = row.law_warnings[0].start;
  }

  // The first that fails decides which start is shown.
  void add_check(const Check& check) {
    Row& row = judged_.row;
    row.checks.push_back(check);
    if (check.passed || row.verdict == Verdict::Fail) return;
    row.verdict = Verdict::Fail;
    row.deciding_start = check.start;
  }

  // The start that went wrong decides, and what was recorded of it is shown.
  void abandon() {
    Row& row = judged_.row;
    judged_.replays.clear();
    row.deciding_start = scenes_.back().start;
    if (row.deciding_start > 0) {
      row.reason = fmt::format("in start {} of {}: {}", row.deciding_start + 1,
                               scenes_.back().ensemble_size, row.reason);
    }
  }

  const Case& case_;
  const Conditions& conditions_;
  JudgeOptions options_;
  JudgedRow judged_;
  std::size_t memory_when_built_ = 0;
  std::deque<Scene> scenes_;  // A deque, since recorders refer to them.
  std::vector<std::unique_ptr<Recorder>> recorders_;
  std::vector<StartOutcome> outcomes_;
};

}  // namespace

const MetricInfo& repeatable_metric() {
  static const MetricInfo kMetric{
      "repeatable", "repeatability", "",
      "1 if the same steps in a fresh world end in the same state, bit for bit; otherwise 0.",
      Worse::Lower};
  return kMetric;
}

Row blank_row(const Scene& scene, const Contender& contender, const Conditions& conditions) {
  Row row{scene.about.name, scene.parameters, contender.label,
          conditions.profile == Profile::Matched ? "matched" : "default"};
  row.seed = conditions.seed;
  row.scene_hash = scene.hash;
  if (scene.plain_hash != scene.hash) row.plain_hash = scene.plain_hash;
  row.source_hash = scene.source_hash;
  row.steps = scene.steps;
  row.bodies = static_cast<int>(std::count_if(scene.world.bodies.begin(), scene.world.bodies.end(),
                                              [](const Body& body) { return !body.wall; }));
  std::vector<std::string> words{"physbench", "run", scene.about.origin};
  for (const auto& [key, value] : scene.parameters) {
    words.insert(words.end(), {"--param", key + "=" + to_text(value)});
  }
  const std::vector<std::string> flags = arguments_for(contender, conditions);
  words.insert(words.end(), flags.begin(), flags.end());
  row.command = shell_join(words);
  return row;
}

void record_fault(Row& row, const WorkerError& error) {
  row.status = status_of(error.fault());
  row.reason = error.what();
  row.verdict = row.status == Status::Skipped ? Verdict::None : Verdict::Fail;
  row.timing.reset();
}

JudgedRow judge_row(const Case& scene_case, const Contender& contender,
                    const Conditions& conditions, const JudgeOptions& options) {
  return EnsembleRun(scene_case, conditions, options).judge(contender);
}

std::map<std::string, MetricInfo> validate(const Scene& scene) {
  MetricTable metrics{{repeatable_metric().name, repeatable_metric()}};
  for (const MetricInfo& metric : Jury(scene).metrics()) metrics[metric.name] = metric;
  for (const MetricInfo& metric : RuleSet(scene).metrics()) metrics[metric.name] = metric;
  std::vector<std::string> names;
  for (const auto& entry : metrics) names.push_back(entry.first);
  for (const Expectation& expectation : scene.expectations) {
    if (metrics.contains(expectation.metric)) continue;
    throw InputError(expectation.place, unknown_name("metric", expectation.metric, names));
  }
  return metrics;
}

}  // namespace physbench
