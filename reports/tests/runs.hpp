// Results whose every figure is known from a formula.
#pragma once

#include <string>

#include "reports/record/results.hpp"
#include "scenarios/testing/support.hpp"
#include "thrown_balls.hpp"

namespace physbench::testing {

/// On the scene `pile`: `sloppy` takes 1 ms a step and fails with 271 mm of overlap, `steady` takes
/// 2 ms and `slow` 4 ms. `suffix` is added to every text.
inline Results three_rivals(const std::string& suffix = "") {
  const std::string metric = "end_overlap" + suffix;
  Results results{
      .complete = true,
      .context = {suffix, suffix, suffix, suffix, 2, suffix, suffix, suffix, suffix, suffix}};
  results.scenes = {{"pile" + suffix, suffix, suffix, suffix, suffix}};
  results.metrics[metric] = {metric, "overlap" + suffix, "m", suffix};
  double seconds = 1e-3;
  for (const std::string engine : {"sloppy", "steady", "slow"}) {
    const bool passed = engine != "sloppy";
    const double overlap = passed ? 0.005 : 0.271;
    results.context.engines.push_back(
        {engine + suffix, suffix, suffix, suffix, suffix, suffix, suffix, suffix});
    Row& row =
        results.rows.emplace_back(Row{"pile" + suffix, {}, engine + suffix, "matched" + suffix});
    row.verdict = passed ? Verdict::Pass : Verdict::Fail;
    row.metrics[metric] = overlap;
    row.checks = {{metric, overlap, {}, 0.05, passed, suffix, 5, suffix}};
    row.timing = Timing{{seconds, 0.9 * seconds, 1.1 * seconds}};
    row.command = "physbench run pile --engine " + row.engine;
    if (!suffix.empty()) {
      row.parameters = row.settings = {{suffix, suffix}};
      row.approximations = {suffix};
      row.state_hash = suffix;
    }
    seconds *= 2;
  }
  return results;
}

/// Gives every row a file of these bytes.
inline void store_recordings(Results& results, const ScratchDir& dir, const std::string& bytes) {
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    results.rows[i].recording = std::to_string(i) + ".replay";
    dir.write(results.rows[i].recording, bytes);
  }
}

}  // namespace physbench::testing
