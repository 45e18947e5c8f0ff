#include "hunt.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <map>

#include "benchmarks/runner/judged_row.hpp"
#include "benchmarks/runner/parallel.hpp"
#include "random_scene.hpp"
#include "reports/summary/summary.hpp"
#include "reports/summary/units.hpp"
#include "symmetry.hpp"
#include "traits.hpp"

namespace physbench {
namespace {

constexpr std::size_t kBatch = 32;
constexpr int kShrinkTrials = 1500;
/// A scene that one engine just fails and another just passes tells nothing about either.
constexpr double kPlainExcess = 0.5;  // Of the limit.

// The engines of one thread.
struct Lane {
  explicit Lane(const HuntPlan& plan) : suspect(plan.suspect, plan.conditions) {
    for (const Contender& witness : plan.witnesses)
      witnesses.emplace_back(witness, plan.conditions);
  }
  Tester suspect;
  std::vector<Tester> witnesses;
};

// One random scene, and what came of it.
struct Lead {
  std::int64_t number = 0;
  bool tried = false;
  bool declined = false;
  bool failed = false;
  Draft draft;
  std::optional<Specimen> specimen;  // If a witness passes.
  std::optional<Symmetry> symmetry;  // If that is what it breaks.
  std::size_t witness = 0;
  std::optional<Reduction> reduction;

  // Before shrinking, only the check and the sort of body tell failures apart.
  std::string sort() const {
    const std::string& body = specimen->failure.check.body;
    return (symmetry ? breach_of(*symmetry) : specimen->failure.name()) + " " +
           body.substr(0, body.find('_'));
  }
};

bool is_plain(const Failure& failure) {
  return failure.excess() >= kPlainExcess * failure.check.max.value_or(0);
}

std::optional<Failure> plain_failure(const Row& row) {
  if (broke_down(row.status)) return failure_of(row);
  for (const Check& check : row.checks) {
    if (const Failure failure{Status::Ok, check}; !check.passed && is_plain(failure))
      return failure;
  }
  return std::nullopt;
}

class Hunt {
 public:
  Hunt(const HuntPlan& plan, const HuntObserver& observer)
      : plan_(plan), observer_(observer), metrics_(validate(parse_scene(""))) {
    for (int i = plan.jobs > 0 ? plan.jobs : usable_cores(); i > 0; --i) lanes_.emplace_back(plan);
  }

  HuntOutcome run() {
    std::int64_t number = plan_.shard - 1;
    while (!outcome_.interrupted && !is_late() && (plan_.count == 0 || number < plan_.count)) {
      std::vector<Lead> leads;
      for (; leads.size() < kBatch && (plan_.count == 0 || number < plan_.count);
           number += plan_.shards)
        leads.push_back({number});
      try {
        share(leads.size(), [&](Lane& lane, std::size_t i) { try_scene(lane, leads[i]); });
      } catch (const Interrupted&) {
        outcome_.interrupted = true;
      }
      leads.erase(std::ranges::find(leads, false, &Lead::tried), leads.end());
      shrink_new_sorts(leads);
      for (Lead& lead : leads) file(lead);
      if (observer_.progress) observer_.progress(outcome_);
    }
    return std::move(outcome_);
  }

 private:
  bool is_late() const { return std::chrono::steady_clock::now() >= plan_.deadline; }

  void share(std::size_t count, const std::function<void(Lane&, std::size_t)>& task) {
    for_each_in_parallel(lanes_.size(), static_cast<int>(lanes_.size()), [&](std::size_t lane) {
      for (std::size_t i = lane; i < count; i += lanes_.size()) task(lanes_[lane], i);
    });
  }

  void try_scene(Lane& lane, Lead& lead) const {
    if (is_late()) return;
    lead.draft = random_scene(plan_.seed, lead.number, plan_.bodies);
    const Case scene_case = case_of(lead.draft);
    const Row row = lane.suspect.judge(scene_case);
    lead.declined = row.status == Status::Unsupported;
    std::optional<Specimen> specimen;
    if (const std::optional<Failure> failure = plain_failure(row)) {
      specimen = {lead.draft, *failure};
    } else if (passes(row)) {
      lead.symmetry = static_cast<Symmetry>(lead.number % kSymmetries);
      specimen = asymmetry(*lead.symmetry, lane.suspect, nullptr)(lead.draft);
    }
    lead.failed = specimen.has_value();
    for (std::size_t i = 0; specimen && !lead.specimen && i < lane.witnesses.size(); ++i) {
      const Row other = lane.witnesses[i].judge(scene_case);
      if (!passes(other) || (!plan_.witness_chosen && !other.approximations.empty())) continue;
      lead.witness = i;
      lead.specimen = lead.symmetry
                          ? asymmetry(*lead.symmetry, lane.suspect, &lane.witnesses[i])(lead.draft)
                          : specimen;
    }
    lead.tried = true;
  }

  // Shrinking costs as much as hundreds of scenes, so only the 1st, 2nd, 4th, 8th... failure of
  // each sort is shrunk. The others are counted with the last that was.
  void shrink_new_sorts(std::vector<Lead>& leads) {
    std::vector<Lead*> chosen;
    for (Lead& lead : leads) {
      if (lead.specimen && std::has_single_bit(++sightings_[lead.sort()])) chosen.push_back(&lead);
    }
    share(chosen.size(), [&](Lane& lane, std::size_t i) {
      Lead& lead = *chosen[i];
      Tester* witness = &lane.witnesses[lead.witness];
      const FailureTest test =
          lead.symmetry ? asymmetry(*lead.symmetry, lane.suspect, witness)
                        : same_failure(lead.specimen->failure, lane.suspect, witness, true);
      lead.reduction =
          reduce(lead.draft, *lead.specimen, test, lane.suspect, {plan_.deadline, kShrinkTrials});
    });
  }

  std::string kind_of(const Lead& lead) const {
    const Specimen& best = lead.reduction->best;
    const auto metric = metrics_.find(best.failure.name());
    const std::string symptom = lead.symmetry              ? breach_of(*lead.symmetry)
                                : metric != metrics_.end() ? metric->second.label
                                                           : best.failure.name();
    std::vector<std::string> traits = traits_of(best.draft);
    if (traits.empty()) return symptom;
    return symptom + ", with " + traits.front();
  }

  void file(Lead& lead) {
    ++outcome_.scenes;
    outcome_.next_number = lead.number + 1;
    outcome_.declined += lead.declined ? 1 : 0;
    outcome_.unwitnessed += lead.failed && !lead.specimen ? 1 : 0;
    if (!lead.specimen) return;
    std::vector<Finding>& findings = outcome_.findings;
    if (!lead.reduction) {
      ++findings[filed_under_.at(lead.sort())].scenes;
      return;
    }
    const Ending ending = lead.reduction->ending;
    outcome_.interrupted |= ending == Ending::Interrupted;
    const bool shrunk = ending == Ending::Finished || lead.reduction->trials >= kShrinkTrials;
    if (!shrunk && filed_under_.contains(lead.sort())) {
      ++findings[filed_under_.at(lead.sort())].scenes;
      return;
    }
    const std::string kind = kind_of(lead);
    const auto known = std::ranges::find(findings, kind, &Finding::kind);
    filed_under_[lead.sort()] = static_cast<std::size_t>(known - findings.begin());
    if (known != findings.end()) {
      ++known->scenes;
      return;
    }
    Finding& finding =
        findings.emplace_back(Finding{kind, std::move(lead.reduction->best),
                                      plan_.witnesses[lead.witness], lead.number, 1, shrunk});
    finding.specimen.draft.scene.about.purpose = plan_.suspect.label + ": " + kind + ".";
    if (observer_.found) observer_.found(outcome_);
  }

  const HuntPlan& plan_;
  const HuntObserver& observer_;
  const std::map<std::string, MetricInfo> metrics_;
  std::deque<Lane> lanes_;
  std::map<std::string, unsigned> sightings_;       // By Lead::sort().
  std::map<std::string, std::size_t> filed_under_;  // Likewise: a place among the findings.
  HuntOutcome outcome_;
};

}  // namespace

HuntOutcome hunt(const HuntPlan& plan, const HuntObserver& observer) {
  return Hunt(plan, observer).run();
}

}  // namespace physbench
