#include "tester.hpp"

#include "benchmarks/judges/jury.hpp"
#include "benchmarks/runner/judged_row.hpp"
#include "benchmarks/runner/simulation.hpp"
#include "reports/summary/summary.hpp"

namespace physbench {

Case case_of(const Draft& draft) { return {SceneFile::parse(to_toml(draft), "scene.toml")}; }

Scene Tester::start_of(const Case& scene_case, int start) const {
  return scene_case.file.instantiate(scene_case.parameters, conditions_.seed, start);
}

Worker& Tester::worker() {
  if (!worker_) worker_ = std::make_unique<Worker>(contender_.command, conditions_.limits);
  return *worker_;
}

Row Tester::judge(const Case& scene_case) {
  // Most scenes here have one start, and the quick look spares them a replay.
  JudgeOptions options{.first_start_only = true, .worker = &worker()};
  JudgedRow judged = judge_row(scene_case, contender_, conditions_, options);
  if (judged.starts_left_out && judged.row.status == Status::Ok) {
    options.first_start_only = false;
    judged = judge_row(scene_case, contender_, conditions_, options);
  }
  if (broke_down(judged.row.status)) worker_.reset();
  return std::move(judged.row);
}

bool Tester::watch(const Scene& scene, const std::function<void(const Moment&)>& see) {
  const Settings settings = settings_for(contender_, worker().info(), scene, conditions_.profile);
  try {
    const bool contacts = !scene.measures.empty() && Jury(scene).needs_contacts();
    Simulation simulation(worker(), scene, settings, {.contacts = contacts});
    for (const Moment& now = simulation.now();; simulation.advance(scene.steps - now.step)) {
      see(now);
      if (simulation.finished()) return true;
    }
  } catch (const Unsupported&) {
  } catch (const Diverged&) {
  } catch (const WorkerError&) {
    worker_.reset();
  }
  return false;
}

Frame Tester::frame_at(const Scene& scene, int step) {
  Frame frame;
  watch(scene, [&](const Moment& now) {
    if (now.step == step) frame = now.frame;
  });
  return frame;
}

std::vector<Contender> possible_witnesses(const Contender& suspect) {
  std::vector<Contender> witnesses;
  for (const bool ours : {false, true}) {
    for (const RegisteredEngine& engine : registered_engines()) {
      if (engine.ours != ours || engine.role != EngineRole::General || !engine.missing.empty() ||
          engine.name == suspect.name || engine.name == suspect.label) {
        continue;
      }
      witnesses.push_back(built_in_contender(engine.name));
    }
  }
  return witnesses;
}

}  // namespace physbench
