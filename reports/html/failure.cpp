#include "failure.hpp"

#include <algorithm>
#include <tuple>

#include "reports/summary/fairness.hpp"
#include "reports/svg/drawing.hpp"

namespace physbench::html {
namespace {

const Check* check_to_show(const Row& row) {
  if (const Check* failed = failed_check(row)) return failed;
  for (const Check& warning : row.law_warnings) {
    if (warning.start == row.deciding_start) return &warning;
  }
  return row.highlight ? &*row.highlight : nullptr;
}

/// The take to stand beside a failure: in a comparison the engine's other self, and otherwise one
/// that does it right, if possible from the same start, without approximation, and not ours. Null
/// if none.
const Take* witness_for(const Lineup& lineup, const Take& take, const std::vector<Take>& takes) {
  const auto is_twin = [&](const Take& other) {
    return lineup.look(*other.row).number == lineup.look(*take.row).number;
  };
  const auto merit = [&](const Take& other) {
    const EngineRecord* engine = engine_record(lineup.results, other.row->engine);
    return std::tuple(is_twin(other), other.recording->start == take.recording->start,
                      other.row->approximations.empty(), engine == nullptr || !engine->ours);
  };
  const Take* best = nullptr;
  for (const Take& other : takes) {
    if (&other == &take || (failure_of(other) && !is_twin(other))) continue;
    if (best == nullptr || merit(other) > merit(*best)) best = &other;
  }
  return best;
}

std::string story_of(const Results& results, const Row& row, const Failure& failure) {
  if (failure.check == nullptr) return outcome_of(results, row);
  if (row.highlight && failure.check == &*row.highlight) {
    return fmt::format("{}, which is not judged here; this is its worst start",
                       check_value(results, *failure.check));
  }
  const std::string caveat = approximation_caveat(row);
  return (fails(row) ? "fails: " : "passes, with a warning: ") +
         check_story(results, *failure.check) +
         (failure.place != failure.check ? "; " + check_story(results, *failure.place) : "") +
         (caveat.empty() ? "" : "; " + caveat);
}

// "Beside it, tuned passes: stretch 5.6 mm."
std::string comparison_with(const Results& results, const Take& take, const Failure& failure,
                            const Take* witness) {
  if (witness == nullptr) return "No engine in this run does it right.";
  const Row& row = *witness->row;
  std::string text = "Beside it, " + row.engine +
                     (passes(row)  ? " passes"
                      : fails(row) ? " fails"
                                   : "");
  if (const Check* check = failure.check) {
    if (const std::optional<double> value = shown_value(row, check->metric))
      text +=
          ": " + check_value(results, {.metric = check->metric, .value = value, .passed = true});
  }
  const bool other_start = witness->recording->start != take.recording->start;
  return text + (other_start ? ", shown from another start." : ".");
}

Markup place_attributes(const Results& results, const Check& check) {
  Markup attributes = markup(R"( data-body="{}" data-other="{}")", check.body, check.other);
  if (!check.joint.empty()) attributes.add(" data-joint");
  if (check.right_place)
    attributes.add(R"( data-place="{} {}")", check.right_place->x, check.right_place->y);
  const std::string unit = metric_info(results, check.metric).unit;
  if (unit == "m/s" || check.metric == "speed_capped" || check.metric == "snags" ||
      check.metric.starts_with("steps_to_"))
    attributes.add(" data-speed");
  if (unit == "m" && check.max) {
    attributes.add(R"( data-leeway="{}")", check.min ? (*check.max - *check.min) / 2 : *check.max);
  }
  return attributes;
}

}  // namespace

std::optional<Failure> failure_of(const Take& take) {
  const Row& row = *take.row;
  const int last = take.recording->frames.back().step;
  if (broke_down(row.status)) return Failure{last};
  const Check* check = check_to_show(row);
  if (check == nullptr) return fails(row) ? std::optional(Failure{last}) : std::nullopt;
  const Check* place = check;
  for (const Check& other : row.checks) {
    if (!place->step && !other.passed && other.step && other.start == check->start) place = &other;
  }
  return Failure{std::clamp(place->step.value_or(last), 0, last), check, place};
}

Markup failure_caption(const Lineup& lineup, const Take& take, const std::vector<Take>& takes) {
  const std::optional<Failure> failure = failure_of(take);
  if (!failure) return {};
  const Row& row = *take.row;
  const Take* witness = witness_for(lineup, take, takes);
  Markup attributes = markup(R"( data-engine="{}" data-step="{}")", row.engine, failure->step);
  if (witness != nullptr) attributes.add(R"( data-witness="{}")", witness->row->engine);
  if (failure->place != nullptr) attributes += place_attributes(lineup.results, *failure->place);
  return markup(
      R"(<div class="failure{}" hidden{}><p><b>{}</b> {}. <span class="beside">{}</span></p>)"
      R"(<p class="note">{}</p></div>)",
      fails(row) ? "" : " mild", attributes, engine_name(lineup.look(row)),
      story_of(lineup.results, row, *failure),
      takes.size() > 1 ? comparison_with(lineup.results, take, *failure, witness) : "",
      failure->check != nullptr ? failure->check->reason : "");
}

}  // namespace physbench::html
