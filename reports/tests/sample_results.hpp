// Made-up results whose right summaries are known.
#pragma once

#include <string>

#include "reports/record/results.hpp"

namespace physbench::testing {

/// A row of the scene "pile" that is judged on its overlap, whose limit is 50 mm.
inline Row judged_row(const std::string& engine, double overlap, const Values& parameters = {}) {
  Row row{"pile", parameters, engine, "matched"};
  row.verdict = overlap <= 0.05 ? Verdict::Pass : Verdict::Fail;
  row.metrics = {{"end_overlap", overlap}};
  row.checks = {{"end_overlap", overlap, {}, 0.05, overlap <= 0.05}};
  row.bodies = 100;
  row.steps = 600;
  row.state_hash = "0123456789abcdef";
  row.command = "physbench run pile --engine " + engine;
  return row;
}

/// To within 1%.
inline Row timed(Row row, double seconds) {
  row.timing = {{seconds, 0.99 * seconds, 1.01 * seconds},
                {seconds},
                2 * seconds,
                3 * seconds,
                {},
                1e-4,
                4'200'000};
  return row;
}

/// Gives timed rivals their ratios, to within 2%.
inline Results results_of(std::vector<Row> rows) {
  Results results{.complete = true};
  results.metrics["end_overlap"] = {"end_overlap", "overlap", "m", "", Worse::Higher, 0.003};
  for (Row& row : rows) {
    for (const Row& rival : rows) {
      if (&rival == &row || !row.timing || !rival.timing || rival.parameters != row.parameters)
        continue;
      const double ratio = row.timing->step_seconds.value / rival.timing->step_seconds.value;
      row.timing->ratios.push_back({rival.engine, {ratio, 0.98 * ratio, 1.02 * ratio}});
    }
  }
  results.scenes = {{.name = "pile"}};
  results.rows = std::move(rows);
  return results;
}

}  // namespace physbench::testing
