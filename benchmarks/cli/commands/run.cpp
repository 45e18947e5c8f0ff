#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "benchmarks/cli/out_folder.hpp"
#include "benchmarks/cli/run_files.hpp"
#include "benchmarks/cli/simulation_options.hpp"
#include "benchmarks/cli/suspect_options.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "benchmarks/cures/cures.hpp"
#include "benchmarks/reference/reference.hpp"
#include "benchmarks/runner/parallel.hpp"
#include "benchmarks/timing/benchmark_flags.hpp"
#include "benchmarks/timing/instructions.hpp"
#include "reports/formats/formats.hpp"
#include "reports/record/provenance.hpp"
#include "reports/summary/summary.hpp"

namespace physbench {
namespace {

struct RunOptions {
  std::vector<std::string> scenes;
  SimulationOptions simulation;
  bool no_timing = false;
  bool instructions = false;
  bool reference = false;
  bool cures = false;
  double cure_seconds = kUsualCureSeconds;
  int threads = 1;
  std::string out = "physbench-out";
};

void use_threads(int threads, RunPlan& plan) {
  for (Contender& contender : plan.contenders) {
    ask_for_threads(contender, threads, plan.conditions.limits);
    if (contender.threads_asked == 0) continue;
    tell(fmt::format("{} cannot use {} threads", contender.label, threads));
  }
  if (threads > usable_cores()) {
    tell(fmt::format("{} threads will share {} cores, which slows them", threads, usable_cores()));
  }
  if (plan.jobs == 0) plan.jobs = std::max(1, usable_cores() / threads);
}

void add_cures(const RunPlan& plan, double seconds, RunOutcome& outcome) {
  const ProgressLine line;
  try {
    search_cures(plan, seconds, outcome.results,
                 [&](int done, int total, const std::string& row) { line.show(done, total, row); });
  } catch (const Interrupted&) {
    outcome.interrupted = true;
    outcome.results.complete = false;
  }
}

ExitCode run_scenes(const RunOptions& options) {
  if (options.out.empty()) throw InputError({.key = "--out"}, "name a folder");
  RunPlan plan = options.simulation.plan(options.scenes);
  plan.timing = !options.no_timing;
  if (options.instructions) {
    require_valgrind();
    plan.weigh_memory = true;
    plan.follow_up = [](const Results& scene, const Row& row) {
      return FollowUp{RowView(scene, row).build.countable ? Counting::FirstStart : Counting::Off};
    };
  }
  if (options.threads > 1) use_threads(options.threads, plan);
  claim_out_folder(options.out);
  if (options.reference) {
    const ProgressLine line;
    add_references(plan, {[&](int done, int total, const std::string& what) {
                     line.show(done, total, what);
                   }});
  }

  RunOutcome outcome = run_into(plan, options.out);
  if (options.cures && !outcome.interrupted) add_cures(plan, options.cure_seconds, outcome);
  const Results& results = outcome.results;
  if (outcome.interrupted && results.rows.empty()) throw Interrupted();
  print(benchmark_display().value_or(render(results, "text", {.color = use_color()})));
  write_reports(results, options.out);
  save_benchmark_output();
  tell(
      (outcome.interrupted ? "interrupted; the finished scenes are in " : "replays and details: ") +
      (std::filesystem::path(options.out) / "report.html").string());

  std::vector<const Row*> failing;
  for (const Row& row : results.rows) {
    if (fails(row) && outcome.problems.empty()) failing.push_back(&row);
  }
  suggest_shrinking(failing);
  for (const EngineProblem& problem : outcome.problems) {
    tell((problem.kind == EngineProblem::CannotStart ? "cannot start " : "cannot count ") +
         problem.label + ": " + problem.reason);
  }
  if (outcome.interrupted) return kInterrupted;
  return outcome.problems.empty() ? kDone : kNotMeasured;
}

}  // namespace

void define_run(CommandLine& line) {
  const auto options = std::make_shared<RunOptions>();
  line.describe("Run scenes on engines, and report speed and behavior",
                {"physbench run", "physbench run all --no-timing --cures",
                 "physbench run level.toml --engine box2d --engine cheap=box2d \\\n"
                 "    --set cheap.velocity_iterations=3",
                 "physbench run falling_circles --benchmark_out=native.json"});
  line.texts("SCENE", options->scenes, "",
             "A built-in scene, suite, file or folder (default: core)");
  options->simulation.add_to(line);
  options->simulation.add_batch_options(line);
  line.flag("--no-timing", options->no_timing, "Judge behavior only");
  line.flag("--instructions", options->instructions, "Also count instructions, under callgrind");
  line.flag("--reference", options->reference,
            "Also judge where bodies go, against unrelated engines at far higher effort");
  line.flag("--cures", options->cures, "For each failure, search the engine's settings for a cure");
  line.number("--cure-budget", options->cure_seconds, 0.1, 1e6, "SECONDS",
              "The time for the search of one failing row");
  line.integer("--threads", options->threads, 1, 64,
               "Threads for each engine that can use them; above 1, times are wall time");
  line.text("--out", options->out, "DIR", "Gets results.json, report.md and report.html");
  line.allow_benchmark_flags();
  line.on_run([options] { return run_scenes(*options); });
}

}  // namespace physbench
