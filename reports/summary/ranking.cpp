// Who wins a scene, and the sentence that says so.
#include <fmt/core.h>

#include <algorithm>

#include "grouping.hpp"
#include "scenarios/support/text.hpp"
#include "summary.hpp"
#include "units.hpp"

namespace physbench {
namespace {

using Labels = std::vector<std::string>;

std::optional<Interval> ratio_over(const Row& row, const Row& rival) {
  if (!row.timing || &row == &rival) return std::nullopt;
  for (const Ratio& ratio : row.timing->ratios) {
    if (ratio.engine == rival.engine) return ratio.ratio;
  }
  return std::nullopt;
}

// Rows that were not timed together have no paired ratio; their own intervals decide.
bool is_slower(const Row& row, const Row& rival) {
  if (const std::optional<Interval> ratio = ratio_over(row, rival)) return ratio->low > 1;
  return ranked_time(*row.timing).low > ranked_time(*rival.timing).high;
}

std::string with_verb(const Labels& names, std::string_view one, std::string_view several) {
  return fmt::format("{} {}", list_of(names), names.size() == 1 ? one : several);
}

// One engine over all the variants of a scene.
struct Tally {
  std::string engine;
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t declined = 0;
  std::size_t fastest = 0;
  const Row* first_failure = nullptr;
  const Contest* failed_in = nullptr;
};

std::string lead_clause(const SceneRows& scene, const std::vector<Tally>& tallies,
                        std::size_t ranked_contests) {
  Labels passing;
  Labels fastest;
  Labels slower;
  bool judged = false;
  for (const Tally& tally : tallies) {
    judged = judged || tally.passed + tally.failed > 0;
    if (tally.passed == 0 || tally.failed > 0) continue;
    passing.push_back(tally.engine);
    (ranked_contests > 0 && tally.fastest == ranked_contests ? fastest : slower)
        .push_back(tally.engine);
  }
  if (!judged) return "Nothing here is judged";
  if (passing.empty())
    return scene.contests.size() > 1 ? "No engine passes throughout" : "No engine passes";
  if (passing.size() == 1) return (tallies.size() > 1 ? "Only " : "") + passing[0] + " passes";
  if (fastest.empty()) return list_of(passing) + " pass";
  if (slower.empty()) return list_of(fastest) + " pass and tie for speed";
  if (fastest.size() > 1) {
    return fmt::format("{} tie as the fastest of the {} that pass", list_of(fastest),
                       passing.size());
  }
  std::string clause =
      fmt::format("{} is the fastest of the {} that pass", fastest[0], passing.size());
  const std::vector<Standing> order = standings(scene.about, scene.contests[0]);
  if (scene.contests.size() == 1 && order[1].rank > 0 && order[1].ratio) {
    clause += fmt::format(", {} as fast as {}", format_ratio(order[1].ratio->value),
                          order[1].row->engine);
  }
  return clause;
}

// " (overlap)", " with shift=0.01 (overlap)", " (crashed)".
std::string failure_in_brief(const Results& results, const Tally& tally) {
  const Row& row = *tally.first_failure;
  std::string brief;
  if (row.status != Status::Ok) {
    brief = " (" + outcome_word(row) + ")";
  } else if (const Check* failed = failed_check(row)) {
    // Without the figure, so that engines with one fault share a clause.
    const std::string value = check_value(results, *failed);
    const bool has_figure = value.find_first_of("0123456789") != std::string::npos;
    brief = " (" + (has_figure ? metric_info(results, failed->metric).label : value) + ")";
  }
  if (!brief.empty() && !row.approximations.empty()) brief.insert(brief.size() - 1, ", approx.");
  if (tally.passed == 0) return brief;
  if (tally.failed == 1) return " with " + tally.failed_in->name + brief;
  return fmt::format(" in {} of {} variants{}", tally.failed, tally.failed + tally.passed, brief);
}

}  // namespace

std::vector<Standing> standings(const SceneAbout& scene, const Contest& contest) {
  std::vector<Standing> order;
  for (const Row* row : contest.rows) order.push_back({row});
  const auto unranked =
      std::stable_partition(order.begin(), order.end(), [&](const Standing& entry) {
        return scene.ranked && passes(*entry.row) && entry.row->timing &&
               entry.row->warnings.empty();
      });
  if (unranked == order.begin()) return order;
  std::stable_sort(order.begin(), unranked, [](const Standing& a, const Standing& b) {
    return a.row->timing->ranked_seconds() < b.row->timing->ranked_seconds();
  });
  auto first_of_rank = order.begin();
  for (auto entry = order.begin(); entry != unranked; ++entry) {
    if (is_slower(*entry->row, *first_of_rank->row)) first_of_rank = entry;
    if (entry != first_of_rank) entry->tied = first_of_rank->tied = true;
    entry->rank = static_cast<int>(first_of_rank - order.begin()) + 1;
  }
  for (Standing& entry : order) entry.ratio = ratio_over(*entry.row, *order[0].row);
  return order;
}

std::string scene_sentence(const Results& results, const SceneRows& scene) {
  Groups<Tally> by_engine;
  std::size_t ranked_contests = 0;
  for (const Contest& contest : scene.contests) {
    for (const Row* row : contest.rows) {
      Tally& tally = by_engine[row->engine];
      tally.engine = row->engine;
      tally.passed += passes(*row) ? 1 : 0;
      tally.declined += row->status == Status::Unsupported ? 1 : 0;
      if (fails(*row) && tally.failed++ == 0) {
        tally.first_failure = row;
        tally.failed_in = &contest;
      }
    }
    const std::vector<Standing> order = standings(scene.about, contest);
    ranked_contests += order[0].rank == 1 ? 1 : 0;
    for (const Standing& entry : order)
      by_engine[entry.row->engine].fastest += entry.rank == 1 ? 1 : 0;
  }
  const std::vector<Tally> tallies = by_engine.take();

  Groups<std::pair<std::string, Labels>> failures;
  Labels declining;
  for (const Tally& tally : tallies) {
    if (tally.failed > 0) {
      const std::string brief = failure_in_brief(results, tally);
      failures[brief].first = brief;
      failures[brief].second.push_back(tally.engine);
    } else if (tally.declined > 0 && tally.passed == 0) {
      declining.push_back(tally.engine);
    }
  }
  if (declining.size() == tallies.size()) return list_of(declining) + " cannot run it.";
  Labels clauses = {lead_clause(scene, tallies, ranked_contests)};
  for (const auto& [brief, names] : failures.take()) {
    clauses.push_back(with_verb(names, "fails", "fail") + brief);
  }
  if (!declining.empty()) clauses.push_back(list_of(declining) + " cannot run it");
  return join(clauses, "; ") + ".";
}

}  // namespace physbench
