#include "preflight.hpp"

#include <fmt/core.h>

#include "context.hpp"
#include "judged_row.hpp"
#include "reports/record/provenance.hpp"

namespace physbench {
namespace {

CheckedEngine greet(const Contender& contender, const Conditions& conditions) {
  try {
    const Worker worker(contender.command, conditions.limits);
    effective_settings(worker.info(), conditions.profile, contender.overrides, contender.label);
    return {engine_record(contender, worker), worker.info()};
  } catch (const WorkerError& error) {
    return {{contender.label, contender.name}, {}, error};
  }
}

void check_settings(const Scene& scene, const RunPlan& plan,
                    const std::vector<CheckedEngine>& engines) {
  for (const auto& [name, settings] : scene.engine_settings) {
    try {
      find_engine(name);
    } catch (const InputError& error) {
      throw InputError({scene.about.origin, 0, "settings"}, error.what());
    }
  }
  for (std::size_t i = 0; i < engines.size(); ++i) {
    if (engines[i].failure) continue;
    settings_for(plan.contenders[i], engines[i].info, scene, plan.conditions.profile);
  }
}

// FNV-1a. It tells whether two shards belong to one run, on whatever machines they ran.
std::string digest(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

}  // namespace

CheckedPlan preflight(const RunPlan& plan) {
  CheckedPlan checked;
  checked.context = current_context();
  checked.context.command = plan.command;
  checked.context.seed = plan.conditions.seed;
  checked.context.shard = plan.shard;
  checked.context.shards = plan.shards;

  std::string selection =
      fmt::format("{} {}", static_cast<int>(plan.conditions.profile), plan.conditions.seed);
  for (const Contender& contender : plan.contenders) {
    checked.engines.push_back(greet(contender, plan.conditions));
    checked.context.engines.push_back(checked.engines.back().record);
    selection +=
        fmt::format("\n{} {} {}", contender.label, contender.name, to_text(contender.overrides));
  }
  derive_toolchains(checked.context);

  std::vector<CheckedScene> scenes;
  for (const Case& scene_case : plan.cases) {
    const Scene scene = scene_case.file.instantiate(scene_case.parameters, plan.conditions.seed);
    check_settings(scene, plan, checked.engines);
    if (scenes.empty() || scenes.back().about.name != scene.about.name)
      scenes.push_back({scene.about});
    scenes.back().variants.push_back(&scene_case);
    scenes.back().metrics.merge(validate(scene));
    selection += fmt::format("\n{} {}", scene.about.name, scene.hash);
  }
  checked.context.plan = digest(selection);

  // Whole scenes are dealt out in turn, so rivals and sweeps stay together.
  for (auto i = static_cast<std::size_t>(plan.shard - 1); i < scenes.size();
       i += static_cast<std::size_t>(plan.shards)) {
    checked.scenes.push_back(std::move(scenes[i]));
  }
  return checked;
}

}  // namespace physbench
