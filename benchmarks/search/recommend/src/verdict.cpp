#include "recommend/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <tuple>

#include "recommend/settings_search.hpp"
#include "reports/summary.hpp"
#include "reports/units.hpp"

namespace physbench {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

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
  if (needs.features.joints) limits.emplace_back("joints");
  if (needs.features.bullets) limits.emplace_back("bullets");
  if (needs.features.snapshots) limits.emplace_back("snapshots");
  if (needs.features.contacts) limits.emplace_back("contacts");
  return limits;
}

// Why the row puts its engine out; empty if it does not.
std::string objection_to(const Row& row, const Results& finals, const Needs& needs) {
  if (row.status != Status::Ok || row.verdict == Verdict::Fail) return outcome_of(finals, row);
  if (!row.warnings.empty()) return "has a time that cannot be trusted: " + row.warnings.front();
  if (!needs.step_seconds || !row.timing) return "";
  const double on_device = row.timing->step_seconds.value * needs.slowdown;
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
      advice.step_seconds = advice.step_seconds.value_or(0) + row.timing->step_seconds.value;
    for (const std::string& difference : row.approximations) {
      std::vector<std::string>& all = advice.approximations;
      if (std::find(all.begin(), all.end(), difference) == all.end()) all.push_back(difference);
    }
    const std::string objection = objection_to(row, finals, needs);
    if (advice.reason.empty() && !objection.empty()) {
      advice.reason = fmt::format("on {}, {}", variant_title(row), objection);
    }
  }
  if (advice.reason.empty()) advice.placing = Placing::RunnerUp;
}

// Whether no scene's paired rounds can tell the two apart.
bool ties(const std::string& engine, const std::string& winner, const Results& finals) {
  for (const Row& row : finals.rows) {
    if (row.engine != engine || !row.timing) continue;
    for (const Ratio& rival : row.timing->ratios) {
      if (rival.engine == winner && (rival.ratio.low > 1 || rival.ratio.high < 1)) return false;
    }
  }
  return true;
}

std::string gap_to(const EngineAdvice& winner, const EngineAdvice& advice, const Results& finals,
                   const Needs& needs) {
  if (needs.smallest) {
    const double ratio = static_cast<double>(*advice.bytes) / static_cast<double>(*winner.bytes);
    return fmt::format("passes, at {} the size", format_ratio(ratio));
  }
  if (!advice.step_seconds || !winner.step_seconds) return "passes too";
  if (ties(advice.engine, winner.engine, finals)) return "passes, and ties in time";
  return fmt::format("passes, in {} the time",
                     format_ratio(*advice.step_seconds / *winner.step_seconds));
}

std::string answer_for(const EngineAdvice& best, const Needs& needs) {
  const std::string settings = best.changes.empty() ? "" : " with " + to_text(best.changes);
  if (best.placing != Placing::Winner) {
    if (!best.error) return "No engine can run this within the limits.";
    return fmt::format("Nothing passes. The closest is {}{}: {}.", best.engine, settings,
                       best.reason);
  }
  std::string answer = fmt::format("Use {}{}: of the settings tried, it is the {} that passes",
                                   best.engine, settings, needs.smallest ? "smallest" : "fastest");
  if (best.step_seconds)
    answer += fmt::format(", at {} a step", format_seconds(*best.step_seconds));
  return answer + (best.approximations.empty() ? "." : ". It approximates the scene.");
}

}  // namespace

Recommendation decide(std::vector<EngineAdvice> engines, const Results& finals,
                      const Needs& needs) {
  for (EngineAdvice& advice : engines) add_finals(advice, finals, needs);
  const auto key = [&](const EngineAdvice& advice) {
    const double size = advice.bytes ? static_cast<double>(*advice.bytes) : kNever;
    return std::tuple(advice.placing, std::max(1.0, advice.error.value_or(kNever)),
                      needs.smallest ? size : 0, advice.step_seconds.value_or(kNever), size);
  };
  std::stable_sort(engines.begin(), engines.end(),
                   [&](const EngineAdvice& a, const EngineAdvice& b) { return key(a) < key(b); });

  EngineAdvice& best = engines.front();
  if (best.placing == Placing::RunnerUp) {
    best.placing = Placing::Winner;
    best.reason = "passes on fresh seeds too";
  }
  for (EngineAdvice& advice : engines) {
    if (advice.placing == Placing::RunnerUp) advice.reason = gap_to(best, advice, finals, needs);
  }
  return {answer_for(best, needs), limits_of(needs), engines};
}

}  // namespace physbench
