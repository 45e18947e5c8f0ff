// What --out DIR receives.
#pragma once

#include <filesystem>

#include "benchmarks/runner/run.hpp"
#include "reports/record/results.hpp"

namespace physbench {

/// Runs the plan with a progress line. With a folder, records replays into it, and keeps its
/// results.json current after each scene.
RunOutcome run_into(RunPlan plan, const std::filesystem::path& folder);

/// Writes results.json, report.md and report.html.
void write_reports(const Results& results, const std::filesystem::path& folder);

}  // namespace physbench
