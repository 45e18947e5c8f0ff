#include "plan.hpp"

#include <algorithm>

#include "scenarios/format/size_check.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {

std::vector<Case> cases_of(const std::vector<SceneFile>& scenes, const Values& overrides,
                           bool any_size) {
  std::vector<std::string> known;
  for (const SceneFile& scene : scenes) {
    for (const std::string& name : scene.parameter_names()) {
      if (std::find(known.begin(), known.end(), name) == known.end()) known.push_back(name);
    }
  }
  for (const auto& [name, value] : overrides) {
    if (std::find(known.begin(), known.end(), name) != known.end()) continue;
    throw InputError({.key = "--param"}, unknown_name("parameter", name, known));
  }
  std::vector<Case> cases;
  for (const SceneFile& scene : scenes) {
    const std::vector<Values> own = overrides.empty() ? std::vector<Values>() : scene.variants();
    std::vector<Values> variants = scene.variants(overrides);
    check_size(scene, variants, any_size);
    for (Values& variant : variants) {
      const bool pinned = !overrides.empty() && std::ranges::count(own, variant) == 0;
      cases.push_back({.file = scene, .parameters = std::move(variant), .pinned = pinned});
    }
  }
  return cases;
}

Contender built_in_contender(const std::string& name) {
  const RegisteredEngine& engine = find_engine(name);
  if (!engine.missing.empty()) {
    throw MeasurementError("engine '" + engine.name + "' cannot start: " + engine.missing);
  }
  return {engine.name, engine.name, engine.command};
}

void ask_for_threads(Contender& contender, int threads, const WorkerLimits& limits) {
  EngineInfo info;
  try {
    info = Worker(contender.command, limits).info();
  } catch (const WorkerError&) {
    return;
  }
  if (std::any_of(info.settings.begin(), info.settings.end(),
                  [](const SettingInfo& setting) { return setting.key == kThreadsSetting; })) {
    contender.overrides.try_emplace(kThreadsSetting, static_cast<double>(threads));
  } else if (info.threads < threads) {
    contender.threads_asked = threads;
  }
}

Settings settings_for(const Contender& contender, const EngineInfo& info, const Scene& scene,
                      Profile profile) {
  Settings overrides = contender.overrides;
  const auto asked =
      scene.engine_settings.find(contender.name.empty() ? info.name : contender.name);
  if (asked != scene.engine_settings.end()) {
    try {
      effective_settings(info, profile, asked->second, asked->first);
    } catch (const InputError& error) {
      throw InputError({scene.about.origin, 0, "settings"}, error.what());
    }
    overrides.insert(asked->second.begin(), asked->second.end());
  }
  return effective_settings(info, profile, overrides, contender.label);
}

std::vector<std::string> arguments_for(const Contender& contender, const Conditions& conditions) {
  std::vector<std::string> words;
  if (contender.name.empty()) {
    words = {"--engine-cmd", contender.label + "=" + shell_join(contender.command)};
  } else if (contender.label == contender.name) {
    words = {"--engine", contender.name};
  } else {
    words = {"--engine", contender.label + "=" + contender.name};
  }
  for (const auto& [key, value] : contender.overrides) {
    words.insert(words.end(), {"--set", contender.label + "." + key + "=" + to_text(value)});
  }
  if (conditions.profile == Profile::Default) words.insert(words.end(), {"--profile", "default"});
  if (conditions.seed != 0) words.insert(words.end(), {"--seed", std::to_string(conditions.seed)});
  if (conditions.any_size) words.emplace_back("--any-size");
  return words;
}

}  // namespace physbench
