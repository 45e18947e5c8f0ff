#include "breakage.hpp"

#include <fmt/core.h>

#include "benchmarks/runner/judged_row.hpp"
#include "reports/summary/summary.hpp"
#include "settings_search.hpp"

namespace physbench {
namespace {

constexpr double kMuchWorse = 2;  // For a scene that the usual settings fail too.

double worst_error(const Row& row) {
  double error = row.status == Status::Ok ? 0 : error_of({});
  for (const Check& check : row.checks) error = std::max(error, error_of(check));
  return error;
}

}  // namespace

std::vector<std::string> what_it_breaks(const Contender& usual, const Contender& cheap,
                                        const Conditions& conditions) {
  constexpr std::pair<const char*, const char*> kStandards[] = {{"stacking_tower", "a tower"},
                                                                {"thin_wall", "a shot at a wall"},
                                                                {"rope_stretch", "a loaded chain"}};
  std::vector<std::string> broken;
  for (const auto& [name, what] : kStandards) {
    const Case standard = cases_of(find_scenes({name}), {}).front();
    const JudgeOptions quick{.first_start_only = true};
    const Row before = judge_row(standard, usual, conditions, quick).row;
    const Row after = judge_row(standard, cheap, conditions, quick).row;
    if (!fails(after) || (fails(before) && worst_error(after) < kMuchWorse * worst_error(before))) {
      continue;
    }
    const Results described{.metrics = validate(standard.file.instantiate(standard.parameters))};
    broken.push_back(fmt::format("these settings {} {}: {} {}",
                                 fails(before) ? "do far worse with" : "break", what, name,
                                 outcome_of(described, after)));
  }
  if (broken.empty()) {
    broken.emplace_back(
        "these settings are below its own, but break nothing more in a tower, a shot at a wall "
        "or a loaded chain");
  }
  return broken;
}

}  // namespace physbench
