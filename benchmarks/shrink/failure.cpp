#include "failure.hpp"

#include <algorithm>
#include <cmath>

#include "reports/summary/summary.hpp"

namespace physbench {
namespace {

// −1 below its limits, 1 above, and 0 if not measured.
int side_of(const Check& check) {
  if (!check.value) return 0;
  return check.min && *check.value < *check.min ? -1 : 1;
}

// Each cut weakens a failure a little, and would end with one that rounding decides. So it must
// stay half as far out as it was, or else as far out as the limit is wide.
double least_excess(const Failure& first) {
  const Check& check = first.check;
  const double width = check.min && check.max ? (*check.max - *check.min) / 2
                                              : std::abs(check.max.value_or(check.min.value_or(0)));
  return std::min(first.excess() / 2, width);
}

}  // namespace

std::string Failure::name() const {
  return status == Status::Ok ? check.metric : outcome_word({.status = status});
}

double Failure::excess() const {
  if (!check.value) return 0;
  return side_of(check) < 0 ? *check.min - *check.value : *check.value - check.max.value_or(0);
}

std::optional<Failure> failure_of(const Row& row, const std::string& name) {
  if (broke_down(row.status)) {
    const Failure failure{row.status};
    return name.empty() || name == failure.name() ? std::optional(failure) : std::nullopt;
  }
  for (const Check& check : row.checks) {
    if (!check.passed && (name.empty() || name == check.metric)) return Failure{Status::Ok, check};
  }
  // A law that is only a warning fails nothing, so it must be asked for.
  for (const Check& check : row.law_warnings) {
    if (name == check.metric) return Failure{Status::Ok, check};
  }
  return std::nullopt;
}

bool clears(const Row& row, const Failure& failure) {
  return row.status == Status::Ok && !failure_of(row, failure.name());
}

FailureTest same_failure(const Failure& first, Tester& suspect, Tester* witness, bool wholly) {
  return [=, &suspect](const Draft& draft) -> std::optional<Specimen> {
    const Case scene_case = case_of(draft);
    const std::optional<Failure> now = failure_of(suspect.judge(scene_case), first.name());
    if (!now || side_of(now->check) != side_of(first.check) || now->excess() < least_excess(first))
      return std::nullopt;
    if (witness != nullptr) {
      const Row row = witness->judge(scene_case);
      if (!clears(row, first) || (wholly && !passes(row))) return std::nullopt;
    }
    return Specimen{draft, *now};
  };
}

}  // namespace physbench
