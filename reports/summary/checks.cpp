// Checks in words.
#include <fmt/core.h>

#include <algorithm>

#include "scenarios/support/text.hpp"
#include "summary.hpp"
#include "units.hpp"

namespace physbench {
namespace {

// Failures that a label and a figure do not tell: flags, counts, and events that never came.
struct Phrase {
  std::string_view metric;
  const char* of_one = nullptr;   // If the value is 1, and for any other if there is no `of_many`.
  const char* of_many = nullptr;  // {} stands for the figure.
  const char* absent = nullptr;
};

constexpr Phrase kPhrases[] = {
    {"blocks_broken", "1 block broken", "{} blocks broken"},
    {"broken_joints", "1 joint broke", "{} joints broke"},
    {"contact_count", "1 contact", "{} contacts"},
    {"double_merges", "1 double merge", "{} double merges"},
    {"escaped", "1 body escaped", "{} bodies escaped"},
    {"ghost_contacts", "1 ghost contact", "{} ghost contacts"},
    {"hops", "1 hop downhill", "{} hops downhill"},
    {"merges", "1 merge", "{} merges"},
    {"missed_merges", "1 missed merge", "{} missed merges"},
    {"outside", "1 body left its area", "{} bodies left their area"},
    {"passed_through", "1 body went through a solid", "{} bodies went through a solid"},
    {"reached_share", nullptr, "only {} reached the wall"},
    {"removed", "1 body removed", "{} bodies removed"},
    {"repeatable", "not repeatable"},
    {"rollback_identical", "rollback differs"},
    {"rollback_mismatches", "1 replay differs", "{} replays differ"},
    {"snags", "1 snag", "{} snags"},
    {"snapshot_faults", "snapshot is not exact"},
    {"speed_capped", "speed capped"},
    {"steps_to_speed", "1 step to full speed", "{} steps to full speed"},
    {"steps_to_stop", "1 step to stop", "{} steps to stop"},
    {"targets_standing", "1 target standing", "{} targets standing"},
    {"tunneled_share", nullptr, "{} tunneled"},
    {"wrong_answers", "1 wrong answer to a query", "{} wrong answers to queries"},
    {"settle_step", nullptr, "{} steps to rest", "never rests"},
    {"sleep_step", nullptr, "{} steps to sleep", "never sleeps"},
    {.metric = "break_time", .absent = "no joint breaks"},
    {.metric = "hit_distance", .absent = "hits nothing"},
    {.metric = "downhill_speed", .absent = "never goes downhill"},
    {.metric = "uphill_speed", .absent = "never goes uphill"},
    {.metric = "first_rebound", .absent = "never rebounds"},
    {.metric = "period_error", .absent = "no whole swing"},
    {.metric = "removal_step", .absent = "never removed"},
    {.metric = "contact_force", .absent = "gives no impulses"},
    {.metric = "impulse_error", .absent = "gives no impulses"},
};

// Null if its label and figure serve.
const char* phrase_for(const Check& check) {
  const auto* phrase =
      std::find_if(std::begin(kPhrases), std::end(kPhrases),
                   [&](const Phrase& each) { return each.metric == check.metric; });
  if (phrase == std::end(kPhrases)) return nullptr;
  const bool is_count = phrase->of_one != nullptr && phrase->of_many != nullptr;
  if (check.passed && !is_count) return nullptr;
  if (!check.value) return phrase->absent;
  if (phrase->of_many != nullptr)
    return *check.value == 1 && phrase->of_one != nullptr ? phrase->of_one : phrase->of_many;
  return phrase->of_one;
}

bool is_flag(const Check& check) {
  return std::any_of(std::begin(kPhrases), std::end(kPhrases), [&](const Phrase& each) {
    return each.metric == check.metric && each.of_one != nullptr && each.of_many == nullptr;
  });
}

// With enough digits that a near miss does not read "50 mm, limit 50 mm".
std::string shown(const Results& results, const Check& check, double value) {
  const std::string unit = metric_info(results, check.metric).unit;
  int digits = 3;
  for (const std::optional<double>& limit : {check.min, check.max}) {
    if (check.passed || !check.value || !limit) continue;
    digits = std::max(digits, digits_to_tell_apart(*check.value, *limit, unit));
  }
  return format_quantity(value, unit, digits);
}

}  // namespace

const Check* failed_check(const Row& row) {
  if (row.status != Status::Ok) return nullptr;
  for (const Check& check : row.checks) {
    if (!check.passed) return &check;
  }
  return nullptr;
}

std::string check_figure(const Results& results, const Check& check) {
  if (!check.value) return "not measured";
  if (is_flag(check)) return *check.value != 0 ? "yes" : "no";
  return shown(results, check, *check.value);
}

std::string check_value(const Results& results, const Check& check) {
  const std::string figure = check_figure(results, check);
  if (const char* phrase = phrase_for(check)) return fmt::format(fmt::runtime(phrase), figure);
  return metric_info(results, check.metric).label + " " + figure;
}

std::string check_limit(const Results& results, const Check& check) {
  if (is_flag(check)) return check.min.value_or(0) > 0 ? "expected yes" : "expected no";
  const std::string min = check.min ? shown(results, check, *check.min) : "";
  const std::string max = check.max ? shown(results, check, *check.max) : "";
  if (!check.min) return check.max ? "limit " + max : "no limit";
  if (!check.max) return "at least " + min;
  return *check.min == *check.max ? "expected " + min : fmt::format("expected {} to {}", min, max);
}

std::string check_cause(const Results& results, const Check& check) {
  const bool says_all = !check.value || (is_flag(check) && !check.passed);
  return check_value(results, check) + (says_all ? "" : ", " + check_limit(results, check));
}

std::string check_culprit(const Check& check) {
  const std::string bodies = check.other.empty() ? check.body : check.body + " and " + check.other;
  if (check.joint.empty() || bodies.empty()) return check.joint + bodies;
  return check.joint + (check.other.empty() ? ", on " : ", between ") + bodies;
}

std::string check_story(const Results& results, const Check& check) {
  if (check.passed) return check_cause(results, check);
  std::vector<std::string> facts = {check_culprit(check)};
  if (check.step) facts.push_back(fmt::format("shows at step {}", format_number(*check.step)));
  if (const std::optional<Vec2>& place = check.right_place) {
    facts.push_back(fmt::format("should be at x = {} m, y = {} m", format_number(place->x, 4),
                                format_number(place->y, 4)));
  }
  if (!check.law.empty())
    facts.push_back(check.law == "reference" ? "against the reference" : "law: " + check.law);
  std::erase(facts, "");
  return check_cause(results, check) + (check.detail.empty() ? "" : ": " + check.detail) +
         (facts.empty() ? "" : " (" + join(facts, "; ") + ")");
}

}  // namespace physbench
