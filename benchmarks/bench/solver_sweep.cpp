// Times a sweep of 400 first shots on the castle of 40 blocks. Exits 1 if the tuned engine is over
// its target.
#include <fmt/core.h>

#include "benchmarks/runner/parallel.hpp"
#include "benchmarks/solver/solver.hpp"

int main() {
  using namespace physbench;
  constexpr double kTargetSeconds = 10;
  const SceneFile file = find_scenes({"level_castle"}).front();
  const Scene level = file.instantiate(file.variants().front());
  bool met = true;
  for (const std::string name : {"tuned", "box2d", "chipmunk"}) {
    const Solution solution = solve_level(level, {built_in_contender(name)}, {},
                                          {.max_shots = 1, .jobs = usable_cores()});
    fmt::print("{:9} {} shots in {:.1f} s on {} cores, {}\n", name, solution.search.simulated,
               solution.seconds, solution.limits.jobs,
               solution.rewind == Rewind::Snapshot ? "from snapshots" : "by replay");
    if (name == "tuned") met = solution.seconds <= kTargetSeconds;
  }
  return met ? 0 : 1;
}
