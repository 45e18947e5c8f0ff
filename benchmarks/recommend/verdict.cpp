#include "verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <tuple>

#include "features.hpp"
#include "reports/summary/summary.hpp"
#include "reports/summary/units.hpp"
#include "settings_search.hpp"

namespace physbench {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr double kNegligibleShare = 0.02;  // Of a frame.

void add_once(std::vector<std::string>& all, const std::string& text) {
  if (std::find(all.begin(), all.end(), text) == all.end()) all.push_back(text);
}

std::vector<std::string> limits_of(const Needs& needs) {
  std::vector<std::string> limits;
  if (needs.step_seconds) {
    limits.push_back(format_seconds(*needs.step_seconds) + " a step");
    if (needs.slowdown != 1)
      limits.back() += fmt::format(" on a device {}× slower", needs.slowdown);
  }
  if (needs.bytes) limits.push_back("at most " + format_bytes(static_cast<double>(*needs.bytes)));
  if (needs.platform != Platform::Any)
    limits.emplace_back(needs.platform == Platform::Web ? "web" : "native");
  for (std::string& name : needed_features(needs)) limits.push_back(std::move(name));
  return limits;
}

// Why the row puts its engine out; empty if it does not.
std::string objection_to(const Row& row, const Results& finals, const Needs& needs) {
  if (row.status != Status::Ok || row.verdict == Verdict::Fail) return outcome_of(finals, row);
  if (!row.warnings.empty()) return "has a time that cannot be trusted: " + row.warnings.front();
  if (!needs.step_seconds || !row.timing) return "";
  const double on_device = row.timing->ranked_seconds() * needs.slowdown;
  if (on_device <= *needs.step_seconds) return "";
  return fmt::format("is too slow: {} a step on the device, limit {}", format_seconds(on_device),
                     format_seconds(*needs.step_seconds));
}

void add_finals(EngineAdvice& advice, const Results& finals, const Needs& needs) {
  for (const Row& row : finals.rows) {
    if (row.engine != advice.engine) continue;
    advice.error = std::max(advice.error.value_or(0), row.status == Status::Ok ? 0 : error_of({}));
    for (const Check& check : row.checks) advice.error = std::max(*advice.error, error_of(check));
    if (row.timing)
      advice.step_seconds = advice.step_seconds.value_or(0) + row.timing->ranked_seconds();
    for (const std::string& how : row.approximations) add_once(advice.approximations, how);
    const std::string objection = objection_to(row, finals, needs);
    if (advice.reason.empty() && !objection.empty()) {
      advice.reason = fmt::format("on {}, {}", variant_title(row), objection);
    }
  }
  if (advice.reason.empty()) advice.placing = Placing::RunnerUp;
}

// The paired ratios of the engine's time over the winner's, one for each variant that was timed.
std::vector<Interval> ratios_to(const std::string& winner, const std::string& engine,
                                const Results& finals) {
  std::vector<Interval> ratios;
  for (const Row& row : finals.rows) {
    if (row.engine != engine || !row.timing) continue;
    for (const Ratio& rival : row.timing->ratios) {
      if (rival.engine == winner) ratios.push_back(rival.ratio);
    }
  }
  return ratios;
}

// Whether it passes, and takes so little of a frame in every scene that no player could tell.
bool is_negligible(const EngineAdvice& advice, const Results& finals, const Needs& needs) {
  return advice.placing != Placing::Out && advice.step_seconds &&
         std::none_of(finals.rows.begin(), finals.rows.end(), [&](const Row& row) {
           return row.engine == advice.engine && row.timing &&
                  row.timing->ranked_seconds() * needs.slowdown >
                      kNegligibleShare * needs.frame_seconds;
         });
}

std::string gap_to(const EngineAdvice& winner, const EngineAdvice& advice, const Results& finals,
                   const Needs& needs) {
  if (needs.smallest) {
    const double ratio = static_cast<double>(*advice.bytes) / static_cast<double>(*winner.bytes);
    return fmt::format("passes, at {} the size", format_ratio(ratio));
  }
  if (!advice.step_seconds || !winner.step_seconds) return "passes too";
  if (is_negligible(advice, finals, needs)) return "passes, and is equal for speed";
  const std::vector<Interval> ratios = ratios_to(winner.engine, advice.engine, finals);
  const auto is_tie = [](const Interval& ratio) { return ratio.low <= 1 && ratio.high >= 1; };
  if (std::all_of(ratios.begin(), ratios.end(), is_tie)) return "passes, and ties in time";
  return fmt::format(
      "passes, in {} the time",
      format_ratio(ratios.size() == 1 ? ratios.front().value
                                      : *advice.step_seconds / *winner.step_seconds));
}

std::string answer_for(const std::vector<EngineAdvice>& engines, const Results& finals,
                       const Needs& needs) {
  if (engines.empty() || !engines.front().error) return "No engine can run this within the limits.";
  const EngineAdvice& best = engines.front();
  const std::string settings = best.changes.empty() ? "" : " with " + to_text(best.changes);
  if (best.placing != Placing::Winner) {
    return fmt::format("Nothing passes. The closest is {}{}: {}.", best.engine, settings,
                       best.reason);
  }
  std::vector<std::string> equals;
  for (const EngineAdvice& advice : engines) {
    if (!needs.smallest && is_negligible(advice, finals, needs)) equals.push_back(advice.engine);
  }
  std::string answer =
      fmt::format("Use {}{}", best.engine, settings.empty() ? " with its own settings" : settings);
  if (equals.size() > 1) {
    answer += fmt::format(
        ", or whichever suits you of {}. Each passes in under {} of a frame, so they are equal for "
        "speed. They are listed by fewest approximations, then fewest changed settings, then size.",
        list_of(equals), format_quantity(kNegligibleShare, "share"));
  } else {
    answer += fmt::format(": it is the {} that passes", needs.smallest ? "smallest" : "fastest");
    answer += best.step_seconds ? ", at " + format_seconds(*best.step_seconds) + " a step." : ".";
  }
  if (!best.approximations.empty()) answer += " It approximates the scene.";
  if (!best.breaks.empty())
    answer += " Those settings are below its own, and may not suit another level.";
  return answer;
}

// What limits the worth of the answer, going by the engine that it names.
std::vector<std::string> notes_on(const EngineAdvice& best, const Results& finals) {
  std::vector<std::string> notes;
  for (const Row& row : finals.rows) {
    if (row.engine != best.engine) continue;
    for (const std::string& caveat : row_caveats(finals, row)) {
      add_once(notes, variant_title(row) + ": " + caveat);
    }
  }
  return notes;
}

}  // namespace

Recommendation decide(std::vector<EngineAdvice> engines, const Results& finals,
                      const Needs& needs) {
  for (EngineAdvice& advice : engines) add_finals(advice, finals, needs);
  const auto key = [&](const EngineAdvice& advice) {
    const double size = advice.bytes ? static_cast<double>(*advice.bytes) : kNever;
    const bool equal = is_negligible(advice, finals, needs);
    return std::tuple(advice.placing, std::max(1.0, advice.error.value_or(kNever)),
                      needs.smallest ? size : 0, equal ? 0 : advice.step_seconds.value_or(kNever),
                      advice.approximations.size(), advice.changes.size(), size);
  };
  std::stable_sort(engines.begin(), engines.end(),
                   [&](const EngineAdvice& a, const EngineAdvice& b) { return key(a) < key(b); });
  if (!engines.empty() && engines.front().placing == Placing::RunnerUp) {
    engines.front().placing = Placing::Winner;
    engines.front().reason = "passes on fresh seeds too";
  }
  for (EngineAdvice& advice : engines) {
    if (advice.placing != Placing::RunnerUp) continue;
    advice.reason = gap_to(engines.front(), advice, finals, needs);
  }
  Recommendation recommendation{answer_for(engines, finals, needs), limits_of(needs), engines};
  if (!engines.empty()) recommendation.notes = notes_on(engines.front(), finals);
  return recommendation;
}

}  // namespace physbench
