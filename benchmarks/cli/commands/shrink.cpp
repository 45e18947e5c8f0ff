#include "benchmarks/shrink/shrink.hpp"

#include <fmt/core.h>

#include <memory>

#include "benchmarks/cli/scene_output.hpp"
#include "benchmarks/cli/suspect_options.hpp"
#include "benchmarks/cli/terminal.hpp"

namespace physbench {
namespace {

struct ShrinkOptions {
  std::string scene;
  SuspectOptions simulation;
  SceneOutput output;
  std::string check;
  double budget = 300;
};

Shrunk shrink_with_progress(ShrinkRequest request) {
  const ProgressLine line;
  request.limits.progress = [&](const Specimen& best, int trials) {
    line.show(trials, 0, size_in_words(best.draft));
  };
  return shrink(request);
}

ExitCode shrink_scene(const ShrinkOptions& options) {
  options.output.require_free();
  const Suspects engines = options.simulation.suspects();
  const Conditions conditions = options.simulation.conditions();
  const Shrunk shrunk = shrink_with_progress({options.simulation.single_case(options.scene),
                                              engines.suspect,
                                              engines.witness,
                                              conditions,
                                              options.check,
                                              options.output.stem("small"),
                                              {deadline_after(options.budget)}});
  const Reduction& reduction = shrunk.reduction;
  if (reduction.ending != Ending::Finished) {
    tell(fmt::format("{}; this is the smallest so far",
                     reduction.ending == Ending::Interrupted ? "interrupted" : "out of --budget"));
  }
  tell("before: " + shrunk.size_before);
  tell(fmt::format("after {} trials: {}", reduction.trials, size_in_words(reduction.best.draft)));
  tell(engines.suspect.label + " fails: " + shrunk.story);
  tell(shrunk.witness.empty() ? "no other engine passes it, so see that the scene is still fair"
                              : shrunk.witness + " passes");
  if (reduction.best.draft.starts.size > 1 && conditions.seed != 0)
    tell(fmt::format("it needs its ensemble, so run it with --seed {}", conditions.seed));
  options.output.write(to_toml(reduction.best.draft));
  return reduction.ending == Ending::Interrupted ? kInterrupted : kDone;
}

}  // namespace

void define_shrink(CommandLine& line) {
  const auto options = std::make_shared<ShrinkOptions>();
  line.describe("Cut a failing scene down to a small one that fails in the same way",
                {"physbench shrink level.tmx --engine chipmunk --out small.toml",
                 "physbench shrink level.toml --engine-cmd new=./v2 --engine-cmd old=./v1 \\\n"
                 "    --passes-on old --out regression.toml"});
  line.required("SCENE", options->scene, "A built-in scene, a file or a level");
  options->simulation.add_to(line);
  options->simulation.add_passes_on(line, "An engine that must go on passing");
  line.text("--check", options->check, "METRIC", "The failure to keep; by default, the first");
  line.number("--budget", options->budget, 0, 1e7, "SECONDS", "When to stop with the best so far");
  options->output.add_to(line);
  line.on_run([options] { return shrink_scene(*options); });
}

}  // namespace physbench
