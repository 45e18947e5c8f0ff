#include "member_count.hpp"

#include "benchmarks/judges/jury.hpp"
#include "benchmarks/runner/simulation.hpp"
#include "benchmarks/timing/instructions.hpp"

namespace physbench {
namespace {

// Up to the end of the counted window.
Replay replay_of(const Scene& scene, const Contender& contender, const Conditions& conditions) {
  Worker worker(contender.command, conditions.limits);
  Simulation simulation(worker, scene,
                        settings_for(contender, worker.info(), scene, conditions.profile),
                        {.contacts = Jury(scene).needs_contacts()});
  const int last = scene.count_to > 0 ? std::min(scene.count_to, scene.steps) : scene.steps;
  while (simulation.now().step < last) simulation.advance(last - simulation.now().step);
  return simulation.replay();
}

}  // namespace

Cost count_start(const Case& scene_case, int start, const Contender& contender,
                 const Conditions& conditions) {
  const Scene scene = scene_case.file.instantiate(scene_case.parameters, conditions.seed, start);
  return count_instructions(contender.command, replay_of(scene, contender, conditions),
                            scene.count_from, scene.count_to, conditions.limits);
}

}  // namespace physbench
