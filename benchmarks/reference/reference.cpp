#include "reference.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>

#include "benchmarks/runner/judged_row.hpp"
#include "benchmarks/runner/parallel.hpp"
#include "benchmarks/runner/simulation.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/format/jitter.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/support/text.hpp"
#include "tracking.hpp"
#include "voters.hpp"

namespace physbench {
namespace {

constexpr int kVoters = 2;
constexpr int kStarts = 3;
// The starts differ by about an engine's slop, so that they part wherever an honest engine might.
constexpr double kJitter = 0.0025;      // m
constexpr double kJitterShare = 0.005;  // Of the thinnest body, if that is less.
constexpr double kSlowdown = 10;        // On the timeout, for the higher effort.

// The first is the scene as written. The others also differ as its ensemble and its seed make them.
Scene start_of(const Case& scene_case, const Conditions& conditions, int start) {
  Scene scene = scene_case.file.instantiate(scene_case.parameters, conditions.seed);
  if (start == 0) return scene;
  scene = scene_case.file.instantiate(scene_case.parameters, conditions.seed + start - 1,
                                      scene.ensemble_size * start / kStarts);
  double jitter = kJitter;
  for (const Body& body : scene.world.bodies) {
    for (const Shape& shape : body.shapes) {
      if (body.type != BodyType::Dynamic) break;
      for_each_part(shape, [&](const Convex& part) {
        jitter = std::min(jitter, kJitterShare * width_of(part));
      });
    }
  }
  shake(scene.world, jitter, conditions.seed + start);
  return scene;
}

class Election {
 public:
  Election(const Case& scene_case, const Conditions& conditions, double seconds)
      : conditions_(conditions),
        deadline_(Deadline(std::chrono::steady_clock::now()) + Deadline::duration(seconds)) {
    for (int start = 0; start < kStarts; ++start) {
      starts_.push_back(start_of(scene_case, conditions, start));
    }
    validate(starts_.front());
    last_step_ = starts_.front().steps;
    conditions_.limits.timeout_seconds *= kSlowdown;
  }

  void decide(Case& scene_case) {
    std::set<std::string> families;
    for (const Voter& voter : installed_voters()) {
      if (voters_.size() == kVoters || families.contains(voter.family)) continue;
      const std::string& label = voter.contender.label;
      if (const std::string objection = hear(voter.contender); objection.empty()) {
        families.insert(voter.family);
        voters_.push_back(label);
      } else {
        objections_.push_back(label + " " + objection);
      }
    }
    if (voters_.size() < kVoters) {
      scene_case.remarks = {fmt::format(
          "no reference, so paths are not judged: it takes two unrelated engines, and even at high "
          "effort {}",
          objections_.empty() ? "there are too few" : list_of(objections_))};
      return;
    }
    const Consensus consensus = consensus_of(tracks_, starts_.front().world.dt);
    scene_case.waypoints = consensus.waypoints;
    scene_case.remarks = {summary_of(consensus)};
  }

 private:
  // Adds its runs, or says why they are no evidence.
  std::string hear(const Contender& contender) {
    std::vector<Track> own;
    int last_step = last_step_;
    try {
      Worker worker(contender.command, conditions_.limits);
      for (const Scene& scene : starts_) {
        const Deadline now = std::chrono::steady_clock::now();
        const auto runs_left = static_cast<double>(kVoters * kStarts - tracks_.size() - own.size());
        TrackedRun run = track_run(
            worker, scene, settings_for(contender, worker.info(), scene, Profile::Matched),
            std::min(last_step, scene.steps), now + (deadline_ - now) / runs_left);
        if (!run.broken_law.empty()) return "breaks the law of " + run.broken_law;
        last_step = run.track.back().step;
        own.push_back(std::move(run.track));
      }
    } catch (const Unsupported&) {
      return "cannot run it";
    } catch (const Diverged&) {
      return "diverges";
    } catch (const WorkerError&) {
      return "breaks down";
    }
    last_step_ = last_step;
    std::move(own.begin(), own.end(), std::back_inserter(tracks_));
    return "";
  }

  std::string summary_of(const Consensus& consensus) const {
    std::string text = fmt::format("the reference is {} at high effort, from {} starts each",
                                   list_of(voters_), kStarts);
    if (consensus.last_step < starts_.front().steps) {
      text += fmt::format(", for the {} steps that there was time for", consensus.last_step);
    }
    if (!consensus.parted_step) return text + "; they agree on every path";
    text += fmt::format("; they part by step {}, first over {}", *consensus.parted_step,
                        consensus.parted_body);
    if (consensus.waypoints.empty()) return text + ", so no path is judged";
    return text + fmt::format(
                      ", so {} of {} bodies are judged at the end, and the rest only until "
                      "their paths are in doubt",
                      consensus.judged_at_end, consensus.bodies);
  }

  Conditions conditions_;
  Deadline deadline_;
  std::vector<Scene> starts_;
  int last_step_ = 0;
  std::vector<Track> tracks_;
  std::vector<std::string> voters_;
  std::vector<std::string> objections_;
};

}  // namespace

void add_reference(Case& scene_case, const Conditions& conditions, double seconds) {
  Election(scene_case, conditions, seconds).decide(scene_case);
}

void add_references(RunPlan& plan, const RunObserver& observer) {
  std::mutex lock;
  int begun = 0;
  for_each_in_parallel(plan.cases.size(), plan.jobs, [&](std::size_t i) {
    Case& scene_case = plan.cases[i];
    if (const std::scoped_lock guard(lock); observer.progress) {
      observer.progress(begun++, static_cast<int>(plan.cases.size()),
                        "the reference for " + scene_case.file.about().name);
    }
    const Scene scene = scene_case.file.instantiate(scene_case.parameters, plan.conditions.seed);
    // A variant that waives every law and expects nothing is only there to be looked at.
    if (scene.is_judged() || !scene.laws_bind) add_reference(scene_case, plan.conditions);
  });
}

}  // namespace physbench
