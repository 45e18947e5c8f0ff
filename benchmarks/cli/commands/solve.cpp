#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "benchmarks/cli/command.hpp"
#include "benchmarks/cli/simulation_options.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "benchmarks/runner/parallel.hpp"
#include "benchmarks/solver/solver.hpp"

namespace physbench {
namespace {

struct SolveOptions {
  SimulationOptions simulation;
  std::string level;
  SearchLimits limits{.max_shots = 0, .jobs = 0};
};

/// The engine that searches, then those that check: the ones named, or else the general ones.
std::vector<Contender> engines_of(const SimulationOptions& options) {
  std::vector<Contender> engines = options.contenders();
  if (!options.names_engines()) {
    std::stable_partition(engines.begin(), engines.end(),
                          [](const Contender& engine) { return engine.name == "tuned"; });
  } else if (engines.size() == 1) {
    for (const Contender& other : SimulationOptions().contenders()) {
      if (other.label != engines[0].label) engines.push_back(other);
    }
  }
  return engines;
}

ExitCode solve(const SolveOptions& options) {
  const Conditions conditions = options.simulation.conditions();
  const Case chosen = options.simulation.single_case(options.level);
  const Scene level = chosen.file.instantiate(chosen.parameters, conditions.seed);
  SearchLimits limits = options.limits;
  if (limits.jobs == 0) limits.jobs = usable_cores();

  const Solution solution = [&] {
    const ProgressLine line;
    return solve_level(level, engines_of(options.simulation), conditions, limits,
                       [&](int round, int done, int total) {
                         line.show(done, total, fmt::format("searching for shot {}", round));
                       });
  }();
  print(describe(solution));
  if (!solution.search.solved()) return kRegression;
  return solution.confirmed ? kDone : kNotMeasured;
}

}  // namespace

void define_solve(CommandLine& line) {
  const auto options = std::make_shared<SolveOptions>();
  line.describe("Search a cannon level for the fewest shots that knock over all targets",
                {"physbench solve level_seesaw",
                 "physbench solve my_level.toml --engine box2d --max-shots 2"});
  line.required("LEVEL", options->level, "A scene with a cannon: a built-in name or a file");
  line.integer("--angles", options->limits.angles, 1, 1000, "Angles to try for each shot");
  line.integer("--powers", options->limits.powers, 1, 1000, "Powers to try at each angle");
  line.integer("--max-shots", options->limits.max_shots, 0, 100,
               "The longest solution to look for; 0 for the level's max_shots");
  line.integer("--beam", options->limits.beam, 1, 1000,
               "How many of the best attempts to follow with a further shot");
  line.integer("--budget", options->limits.budget, 1, 100'000'000, "The most shots to simulate");
  line.integer("--jobs", options->limits.jobs, 0, 256,
               "Shots simulated at once; 0 for one on each core");
  options->simulation.add_to(line);
  line.on_run([options] { return solve(*options); });
}

}  // namespace physbench
