#include <memory>

#include "reports/formats.hpp"
#include "run_files.hpp"
#include "simulation_options.hpp"
#include "terminal.hpp"
#include "timing/benchmark_flags.hpp"

namespace physbench {
namespace {

struct RunOptions {
  std::vector<std::string> scenes;
  SimulationOptions simulation;
  bool no_timing = false;
  bool instructions = false;
  std::string out = "physbench-out";
};

ExitCode run_scenes(const RunOptions& options) {
  if (options.out.empty()) throw InputError({.key = "--out"}, "name a folder");
  RunPlan plan = options.simulation.plan(options.scenes);
  plan.timing = !options.no_timing;
  plan.counting = options.instructions ? Counting::FirstMember : Counting::Off;

  const RunOutcome outcome = run_into(plan, options.out);
  const Results& results = outcome.results;
  if (outcome.interrupted && results.rows.empty()) throw Interrupted();
  print(benchmark_display().value_or(render(results, "text", {.color = use_color()})));
  write_reports(results, options.out);
  save_benchmark_output();
  tell(
      (outcome.interrupted ? "interrupted; the finished scenes are in " : "replays and details: ") +
      (std::filesystem::path(options.out) / "report.html").string());

  for (const std::string& failure : outcome.start_failures) tell("cannot start " + failure);
  if (outcome.interrupted) return kInterrupted;
  return outcome.start_failures.empty() ? kDone : kNotMeasured;
}

}  // namespace

void define_run(CommandLine& line) {
  const auto options = std::make_shared<RunOptions>();
  line.describe("Run scenes on engines, and report speed and behavior",
                {"physbench run", "physbench run all --no-timing",
                 "physbench run level.toml --engine box2d --engine cheap=box2d \\\n"
                 "    --set cheap.velocity_iterations=3",
                 "physbench run falling_circles --benchmark_out=native.json"});
  line.texts("SCENE", options->scenes, "",
             "A built-in scene, suite, file or folder (default: core)");
  options->simulation.add_to(line);
  options->simulation.add_batch_options(line);
  line.flag("--no-timing", options->no_timing, "Judge behavior only");
  line.flag("--instructions", options->instructions, "Also count instructions, under callgrind");
  line.text("--out", options->out, "DIR", "Gets results.json, report.md and report.html");
  line.allow_benchmark_flags();
  line.on_run([options] { return run_scenes(*options); });
}

}  // namespace physbench
