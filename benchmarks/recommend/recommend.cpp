#include "recommend.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>

#include "benchmarks/reference/reference.hpp"
#include "benchmarks/runner/judged_row.hpp"
#include "benchmarks/runner/parallel.hpp"
#include "candidate.hpp"
#include "verdict.hpp"

namespace physbench {
namespace {

constexpr double kLeastSearchShare = 0.4;  // Of the budget, however long the closing runs take.
constexpr double kTimedPasses = 7;         // The fewest rounds, and the pass for single steps.
constexpr int kGrantedConfirmations = 3;   // Even when the budget is spent.
constexpr double kReferenceShare = 1.0 / 3;

// A variant that nothing can fail says nothing about quality.
std::vector<Case> judged_cases(const RunPlan& plan) {
  std::vector<Case> cases;
  for (const Case& scene_case : plan.cases) {
    const Scene scene = scene_case.file.instantiate(scene_case.parameters, plan.conditions.seed);
    validate(scene);
    if (scene.is_judged()) cases.push_back(scene_case);
  }
  if (cases.empty())
    throw InputError("there is nothing to recommend by: no scene has an expectation or a law");
  return cases;
}

// For the scenes that say nothing of their own, or for all if that was asked for.
void add_needed_references(RunPlan& plan, const Needs& needs, double seconds,
                           const RunObserver& observer) {
  std::vector<Case*> cases;
  for (Case& scene_case : plan.cases) {
    const Scene scene = scene_case.file.instantiate(scene_case.parameters, plan.conditions.seed);
    if (needs.reference || scene.expectations.empty()) cases.push_back(&scene_case);
  }
  if (observer.progress && !cases.empty()) observer.progress(0, 1, "making the reference");
  const auto count = static_cast<double>(cases.size());
  const double at_once = std::min<double>(count, plan.jobs > 0 ? plan.jobs : usable_cores());
  for_each_in_parallel(cases.size(), plan.jobs, [&](std::size_t i) {
    add_reference(*cases[i], plan.conditions, seconds * at_once / count);
  });
}

// Shares the wall time among the engines: whichever has had the least goes next.
class Search {
 public:
  Search(const RunPlan& plan, const Needs& needs, double budget, const RunObserver& observer)
      : plan_(plan),
        budget_(budget),
        observer_(observer),
        jobs_(plan.jobs > 0 ? plan.jobs : usable_cores()) {
    for (const Contender& contender : plan.contenders) {
      Candidate candidate(contender, plan, needs);
      if (candidate.is_of_the_platform()) entries_.push_back({std::move(candidate)});
    }
  }

  std::vector<Candidate> finish() {
    for_each_in_parallel(static_cast<std::size_t>(jobs_), jobs_, [&](std::size_t) { explore(); });
    for_each_in_parallel(entries_.size(), jobs_, [&](std::size_t i) {
      Candidate& candidate = entries_[i].candidate;
      {
        const std::scoped_lock lock(lock_);
        announce("confirming " + candidate.finalist().label + " on fresh seeds");
      }
      for (int tries = 1; candidate.confirm_next(); ++tries) {
        if (tries >= kGrantedConfirmations && elapsed() > budget_) break;
        // Its own settings may have ended the search, and failed only now.
        while (!candidate.has_a_pass() && elapsed() < budget_ && candidate.try_next()) continue;
      }
    });
    std::vector<Candidate> candidates;
    for (Entry& entry : entries_) candidates.push_back(std::move(entry.candidate));
    return candidates;
  }

 private:
  struct Entry {
    Candidate candidate;
    bool available = true;  // Neither busy nor done.
    double spent = 0;
    double closing = 0;  // What its confirmation and final run will take, in seconds.
  };

  double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  void announce(const std::string& activity) const {
    if (!observer_.progress) return;
    observer_.progress(static_cast<int>(elapsed()), static_cast<int>(budget_), activity);
  }

  Entry* take_entry() {
    const std::scoped_lock lock(lock_);
    Entry* next = nullptr;
    double closing = plan_.rounds.seconds * static_cast<double>(plan_.cases.size());
    for (Entry& entry : entries_) {
      closing += entry.closing;
      if (entry.available && (next == nullptr || entry.spent < next->spent)) next = &entry;
    }
    const double deadline = std::max(kLeastSearchShare * budget_, budget_ - closing);
    if (next == nullptr || (next->spent > 0 && elapsed() > deadline)) return nullptr;
    next->available = false;
    announce("trying settings of " + next->candidate.finalist().label);
    return next;
  }

  void explore() {
    while (Entry* entry = take_entry()) {
      Candidate& candidate = entry->candidate;
      const bool more = candidate.try_next();
      const std::scoped_lock lock(lock_);
      entry->available = more;
      entry->spent = candidate.seconds_spent();
      entry->closing =
          2 * candidate.ensemble_seconds() / jobs_ + kTimedPasses * candidate.pass_seconds();
    }
  }

  const RunPlan& plan_;
  double budget_;
  const RunObserver& observer_;
  int jobs_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::vector<Entry> entries_;
  std::mutex lock_;
};

}  // namespace

RunOutcome recommend(const RunPlan& plan, Needs needs, double budget_seconds,
                     const RunObserver& observer) {
  RunPlan searched = plan;
  searched.cases = judged_cases(plan);
  searched.rounds.seconds = std::min(plan.rounds.seconds, budget_seconds / 30);
  needs.frame_seconds = std::numeric_limits<double>::infinity();
  for (const Case& scene_case : searched.cases) {
    const double dt = scene_case.file.instantiate(scene_case.parameters).world.dt;
    needs.frame_seconds = std::min(needs.frame_seconds, dt);
  }
  const auto start = std::chrono::steady_clock::now();
  add_needed_references(searched, needs, kReferenceShare * budget_seconds, observer);
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  budget_seconds = std::max(budget_seconds - spent.count(), budget_seconds / 2);

  RunPlan finals = searched;
  finals.conditions.seed = fresh_seed(plan);
  finals.contenders.clear();
  std::vector<EngineAdvice> engines;
  for (const Candidate& candidate : Search(searched, needs, budget_seconds, observer).finish()) {
    engines.push_back(candidate.advice());
    if (!candidate.is_out()) finals.contenders.push_back(candidate.finalist());
  }
  if (finals.contenders.empty()) finals.cases.clear();

  RunOutcome outcome = run(finals, {observer.progress});
  if (outcome.interrupted) throw Interrupted();
  outcome.results.recommendation = decide(std::move(engines), outcome.results, needs);
  return outcome;
}

}  // namespace physbench
