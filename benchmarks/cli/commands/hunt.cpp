#include "benchmarks/hunt/hunt.hpp"

#include <fmt/core.h>

#include <memory>

#include "benchmarks/cli/out_folder.hpp"
#include "benchmarks/cli/run_files.hpp"
#include "benchmarks/cli/suspect_options.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "benchmarks/hunt/random_scene.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/support/files.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

constexpr double kUsualHuntSeconds = 60;

struct HuntOptions {
  SuspectOptions simulation;
  std::uint64_t seed = 0;
  double budget = -1;
  int count = 0;
  int bodies = 0;
  bool scenes_only = false;
  std::string out = "physbench-hunt";
  bool force = false;
};

// Under --force, takes away what an earlier hunt wrote, and nothing else.
void clear_hunt_folder(const HuntOptions& options) {
  namespace fs = std::filesystem;
  if (options.out.empty()) throw InputError({.key = "--out"}, "name a folder");
  claim_out_folder(options.out);
  if (!fs::exists(options.out) || fs::is_empty(options.out)) return;
  if (!options.force)
    throw InputError({options.out}, "the folder is not empty; --force writes into it");
  if (options.scenes_only) return;
  for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(options.out), {})) {
    const std::string name = entry.filename().string();
    const bool numbered = name.find_first_not_of("0123456789") == name.find('-') && name[0] != '-';
    if (!numbered || !fs::exists(entry / "scene.toml")) continue;
    for (const char* file :
         {"scene.toml", "program.cpp", "program.mjs", "filmstrip.svg", "report.md"})
      fs::remove(entry / file);
    if (fs::is_empty(entry)) fs::remove(entry);
  }
}

ExitCode write_random_scenes(const HuntOptions& options, const RunPlan& batch) {
  if (options.count == 0) throw InputError("--scenes-only needs --count");
  clear_hunt_folder(options);
  for (int number = batch.shard - 1; number < options.count; number += batch.shards) {
    const Draft draft = random_scene(options.seed, number, options.bodies);
    write_atomically(std::filesystem::path(options.out) / (draft.scene.about.name + ".toml"),
                     to_toml(draft));
  }
  tell("wrote the scenes; next: " + shell_join({"physbench", "run", options.out}));
  return kDone;
}

HuntOutcome hunt_into(const HuntPlan& plan, const std::filesystem::path& folder) {
  const ProgressLine line;
  HuntObserver observer;
  observer.progress = [&](const HuntOutcome& so_far) {
    line.show(static_cast<int>(so_far.next_number), static_cast<int>(plan.count),
              physbench::count_of(so_far.findings.size(), "kind") + " of failure");
  };
  observer.found = [&](const HuntOutcome& so_far) {
    const Finding& finding = so_far.findings.back();
    try {
      write_finding(finding, plan, folder / folder_name(finding, so_far.findings.size() - 1));
    } catch (const Interrupted&) {
      // Its scene is written, and the hunt ends at its next run.
    }
    write_atomically(folder / "README.md", hunt_summary(so_far, plan, true));
  };
  return hunt(plan, observer);
}

ExitCode hunt_engine(const HuntOptions& options) {
  RunPlan batch;
  options.simulation.apply_batch_options(batch);
  if (options.scenes_only) return write_random_scenes(options, batch);
  const Suspects engines = options.simulation.suspects();
  HuntPlan plan{.suspect = engines.suspect,
                .witnesses = engines.witness ? std::vector{*engines.witness}
                                             : possible_witnesses(engines.suspect),
                .witness_chosen = engines.witness.has_value(),
                .conditions = options.simulation.conditions(),
                .seed = options.seed,
                .count = options.count,
                .bodies = options.bodies,
                .shard = batch.shard,
                .shards = batch.shards,
                .jobs = batch.jobs};
  if (plan.witnesses.empty())
    throw MeasurementError(
        "a finding needs a second engine that passes; name one with --passes-on");
  if (options.budget >= 0 || options.count == 0)
    plan.deadline = deadline_after(options.budget >= 0 ? options.budget : kUsualHuntSeconds);
  // A wrong command or setting must not cost the findings of an earlier hunt.
  for (const Contender& engine : {plan.suspect, plan.witnesses.front()})
    Tester(engine, plan.conditions).judge(case_of(empty_draft()));
  clear_hunt_folder(options);

  const HuntOutcome outcome = hunt_into(plan, options.out);
  write_atomically(std::filesystem::path(options.out) / "README.md",
                   hunt_summary(outcome, plan, true));
  print(hunt_summary(outcome, plan, false));
  tell((outcome.interrupted ? "interrupted; the findings so far are in " : "the findings are in ") +
       options.out);
  return outcome.interrupted ? kInterrupted : kDone;
}

}  // namespace

void define_hunt(CommandLine& line) {
  const auto options = std::make_shared<HuntOptions>();
  line.describe("Look for an engine's faults in random scenes, and shrink what is found",
                {"physbench hunt --engine box2d --budget 60 --out found",
                 "physbench hunt --engine-cmd new=./v2 --engine-cmd old=./v1 --passes-on old",
                 "physbench hunt --scenes-only --count 20 --bodies 2000 --out scenes"});
  options->simulation.default_to_timeout(10);
  options->simulation.add_engine_options(line);
  options->simulation.add_passes_on(line, "The one engine that must pass a scene for it to count");
  options->simulation.add_batch_options(line);
  line.seed("--seed", options->seed, "Chooses the series of scenes");
  line.number("--budget", options->budget, 0, 1e7, "SECONDS",
              "When to stop (default: 60, unless --count is given)");
  line.integer("--count", options->count, 1, 2'000'000'000,
               "How many scenes to try, over all shards");
  line.integer("--bodies", options->bodies, 1, 20'000,
               "About so many in each scene (default: a few)");
  line.flag("--scenes-only", options->scenes_only, "Write the random scenes, and run nothing");
  line.text("--out", options->out, "DIR", "Gets a folder for each finding");
  line.flag("--force", options->force, "Replace an earlier hunt's findings in that folder");
  line.on_run([options] { return hunt_engine(*options); });
}

}  // namespace physbench
