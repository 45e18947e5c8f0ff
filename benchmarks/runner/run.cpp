#include "run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "parallel.hpp"
#include "pass_forecast.hpp"
#include "preflight.hpp"
#include "recordings.hpp"
#include "row_costs.hpp"

namespace physbench {
namespace {

// Rows that one thread judges in order: one, or under a time budget all of an engine's variants.
struct Task {
  std::size_t scene = 0;
  std::size_t contender = 0;
  std::vector<std::size_t> variants;
};

class Run {
 public:
  Run(const RunPlan& plan, const RunObserver& observer)
      : plan_(plan), observer_(observer), checked_(preflight(plan)) {
    for (const CheckedScene& scene : checked_.scenes) {
      const std::size_t rows = scene.variants.size() * plan.contenders.size();
      progress_.push_back({std::vector<JudgedRow>(rows), rows});
      total_ += static_cast<int>(rows + (is_timed(scene) ? scene.variants.size() : 0));
    }
    for (const CheckedEngine& engine : checked_.engines) {
      if (engine.failure)
        problems_.push_back(
            {engine.record.label, EngineProblem::CannotStart, engine.failure->what()});
    }
  }

  RunOutcome finish() {
    RunOutcome outcome;
    try {
      // Timing needs a quiet machine, so it ends each batch. Rows that wait to be followed up hold
      // their replays and are not yet saved, so only enough are gathered to keep the cores busy.
      const std::size_t enough = 16 * static_cast<std::size_t>(usable_cores());
      std::vector<Task> batch;
      for (std::size_t first = 0, scene = 0; scene < checked_.scenes.size(); ++scene) {
        add_tasks(scene, batch);
        const bool is_full = plan_.follow_up && batch.size() >= enough;
        if (!is_timed(checked_.scenes[scene]) && !is_full && scene + 1 < checked_.scenes.size())
          continue;
        for_each_in_parallel(batch.size(), plan_.jobs, [&](std::size_t i) { judge(batch[i]); });
        batch.clear();
        if (plan_.follow_up) follow_up(first, scene);
        if (is_timed(checked_.scenes[scene])) time(scene);
        first = scene + 1;
      }
    } catch (const Interrupted&) {
      outcome.interrupted = true;
    }
    outcome.results = results_so_far();
    outcome.results.complete = !outcome.interrupted;
    outcome.problems = problems_;
    return outcome;
  }

 private:
  struct SceneProgress {
    std::vector<JudgedRow> rows;  // By variant, then contender.
    std::size_t unjudged = 0;
    bool finished = false;
  };

  bool is_timed(const CheckedScene& scene) const { return plan_.timing && scene.about.ranked; }

  JudgedContender entry_of(std::size_t scene, std::size_t variant, std::size_t contender) {
    return {&plan_.contenders[contender],
            &progress_[scene].rows[variant * plan_.contenders.size() + contender]};
  }

  void add_tasks(std::size_t scene, std::vector<Task>& tasks) const {
    const CheckedScene& checked = checked_.scenes[scene];
    for (std::size_t contender = 0; contender < plan_.contenders.size(); ++contender) {
      for (std::size_t variant = 0; variant < checked.variants.size(); ++variant) {
        if (variant == 0 || !checked.about.time_budget) tasks.push_back({scene, contender});
        tasks.back().variants.push_back(variant);
      }
    }
  }

  void judge(const Task& task) {
    const CheckedScene& scene = checked_.scenes[task.scene];
    const CheckedEngine& engine = checked_.engines[task.contender];
    PassForecast forecast;
    for (const std::size_t variant : task.variants) {
      const Case& scene_case = *scene.variants[variant];
      const JudgedContender entry = entry_of(task.scene, variant, task.contender);
      JudgedRow& judged = *entry.judged;
      announce(fmt::format("{} on {}", scene.about.name, entry.contender->label));

      const Scene first = scene_case.file.instantiate(scene_case.parameters, plan_.conditions.seed);
      judged.row = blank_row(first, *entry.contender, plan_.conditions);
      const double expected = forecast.seconds_for(judged.row.bodies);
      if (engine.failure) {
        record_fault(judged.row, *engine.failure);
      } else if (scene.about.time_budget && expected > *scene.about.time_budget) {
        judged.row.status = Status::Skipped;
        judged.row.reason = fmt::format("a pass would take about {:.2g} s; the budget is {} s",
                                        expected, *scene.about.time_budget);
      } else {
        judged =
            judge_row(scene_case, *entry.contender, plan_.conditions,
                      {.record = !plan_.record_into.empty(), .weigh_memory = plan_.weigh_memory});
        if (!scene_case.waypoints.empty()) judged.row.command += " --reference";
        forecast.add(judged.row.bodies, judged.step_seconds * judged.row.steps);
      }
      judged.row.pinned = scene_case.pinned;
      if (!judged.recording.empty()) {
        judged.row.recording =
            store_recording(plan_.record_into, std::exchange(judged.recording, {}));
      }
      if (!plan_.follow_up) drop_replays(scene, judged);

      const std::scoped_lock lock(lock_);
      ++done_;
      if (--progress_[task.scene].unjudged == 0 && !is_timed(scene) && !plan_.follow_up)
        publish(task.scene);
    }
  }

  // Timing needs only that of the first start.
  void drop_replays(const CheckedScene& scene, JudgedRow& judged) const {
    judged.replays.resize(is_timed(scene) && !judged.replays.empty() ? 1 : 0);
  }

  void follow_up(std::size_t first_scene, std::size_t last_scene) {
    struct Job {
      JudgedContender entry;
      const Case* scene_case = nullptr;
      FollowUp wanted;
    };
    std::vector<Job> jobs;
    const std::size_t contenders = plan_.contenders.size();
    for (std::size_t scene = first_scene; scene <= last_scene; ++scene) {
      Results judged{.context = checked_.context};
      add_scene(scene, judged);
      for (std::size_t i = 0; i < judged.rows.size(); ++i) {
        const FollowUp wanted = plan_.follow_up(judged, judged.rows[i]);
        if (wanted == FollowUp()) continue;
        jobs.push_back({entry_of(scene, i / contenders, i % contenders),
                        checked_.scenes[scene].variants[i / contenders], wanted});
      }
    }
    // The longest first, so that no core is left with a long one at the end.
    std::ranges::stable_sort(jobs, std::greater(), [](const Job& job) {
      const JudgedRow& judged = *job.entry.judged;
      return judged.step_seconds * judged.row.steps * static_cast<double>(judged.replays.size());
    });
    total_ += static_cast<int>(jobs.size());
    for_each_in_parallel(jobs.size(), plan_.jobs, [&](std::size_t i) {
      const Row& row = jobs[i].entry.judged->row;
      announce(fmt::format("examining {} on {}", row.scenario, row.engine));
      const std::optional<std::string> failure =
          examine(jobs[i].entry, *jobs[i].scene_case, jobs[i].wanted, plan_.conditions);
      const std::scoped_lock lock(lock_);
      ++done_;
      if (failure && std::ranges::count(problems_, row.engine, &EngineProblem::label) == 0)
        problems_.push_back({row.engine, EngineProblem::NotCounted, *failure});
    });
    for (std::size_t scene = first_scene; scene <= last_scene; ++scene) {
      for (JudgedRow& judged : progress_[scene].rows) drop_replays(checked_.scenes[scene], judged);
      if (!is_timed(checked_.scenes[scene])) publish(scene);
    }
  }

  void time(std::size_t scene) {
    const CheckedScene& checked = checked_.scenes[scene];
    for (std::size_t variant = 0; variant < checked.variants.size(); ++variant) {
      announce("timing " + checked.about.name);
      std::vector<JudgedContender> contenders;
      for (std::size_t contender = 0; contender < plan_.contenders.size(); ++contender) {
        contenders.push_back(entry_of(scene, variant, contender));
      }
      add_timings(contenders, plan_.conditions.limits, plan_.rounds);
      for (const JudgedContender& entry : contenders) entry.judged->replays.clear();
      ++done_;
    }
    publish(scene);
  }

  void announce(const std::string& activity) {
    const std::scoped_lock lock(lock_);
    if (observer_.progress) observer_.progress(done_, total_, activity);
  }

  void publish(std::size_t scene) {
    progress_[scene].finished = true;
    if (observer_.scene_finished) observer_.scene_finished([this] { return results_so_far(); });
  }

  void add_scene(std::size_t scene, Results& results) const {
    const CheckedScene& checked = checked_.scenes[scene];
    results.scenes.push_back(checked.about);
    results.metrics.insert(checked.metrics.begin(), checked.metrics.end());
    for (const JudgedRow& judged : progress_[scene].rows) results.rows.push_back(judged.row);
  }

  Results results_so_far() const {
    Results results{.context = checked_.context};
    for (std::size_t scene = 0; scene < progress_.size(); ++scene) {
      if (progress_[scene].finished) add_scene(scene, results);
    }
    return results;
  }

  const RunPlan& plan_;
  const RunObserver& observer_;
  const CheckedPlan checked_;
  std::vector<SceneProgress> progress_;
  std::vector<EngineProblem> problems_;
  std::mutex lock_;
  int done_ = 0;
  int total_ = 0;
};

}  // namespace

RunOutcome run(const RunPlan& plan, const RunObserver& observer) {
  return Run(plan, observer).finish();
}

}  // namespace physbench
