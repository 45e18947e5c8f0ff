#include <memory>

#include "benchmarks/cli/simulation_options.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "benchmarks/gate/check.hpp"
#include "benchmarks/gate/divergence.hpp"
#include "benchmarks/runner/judged_row.hpp"

namespace physbench {
namespace {

struct DivergeOptions {
  std::string scene;
  SimulationOptions simulation;
  std::string against;
  double tolerance = 0;
};

ExitCode diverge(const DivergeOptions& options) {
  std::vector<Contender> sides = options.simulation.contenders();
  if (!options.simulation.names_engines() || sides.size() != (options.against.empty() ? 2U : 1U)) {
    throw InputError("diverge takes two engines, or one engine and --against");
  }
  if (!options.against.empty()) sides.push_back(in_other_build(sides[0], options.against));
  const Case scene_case = options.simulation.single_case(options.scene);
  const Conditions conditions = options.simulation.conditions();
  const Scene scene = scene_case.file.instantiate(scene_case.parameters, conditions.seed);
  validate(scene);
  const Divergence divergence =
      find_divergence(scene, sides[0], sides[1], conditions, options.tolerance);
  print(terminal_text(divergence_document(divergence), use_color()));
  return kDone;
}

}  // namespace

void define_diverge(CommandLine& line) {
  const auto options = std::make_shared<DivergeOptions>();
  line.describe("Find the first step and body at which two engines, settings or builds part",
                {"physbench diverge stacking_tower --engine box2d --engine chipmunk",
                 "physbench diverge stress_1000 --engine box2d --against old/bin/physbench"});
  line.required("SCENE", options->scene, "A built-in scene or a file");
  line.text("--against", options->against, "PROGRAM",
            "Another physbench, whose engine is the other side");
  line.number("--tolerance", options->tolerance, 0, 1e9, "NUMBER",
              "The difference to pass over, in m, rad, m/s and rad/s");
  options->simulation.add_to(line);
  line.on_run([options] { return diverge(*options); });
}

}  // namespace physbench
