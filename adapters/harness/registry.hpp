// The engines that physbench knows by name, and their settings.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "physbench/engine.hpp"

namespace physbench {

enum class EngineRole {
  General,    ///< Runs when no engine is named.
  Optional,   ///< A general engine that runs only when named, or with "all".
  Dedicated,  ///< Made for one job; declines other scenes.
};

struct RegisteredEngine {
  std::string name;
  std::string description;
  EngineRole role = EngineRole::General;
  std::vector<std::string> command;  ///< Starts its worker.
  std::string missing;               ///< What is lacking and how to get it; empty if it can run.
  bool ours = false;
};

/// Where the workers are: ../libexec/physbench from the running program.
const std::filesystem::path& worker_folder();

/// In the order of tables.
const std::vector<RegisteredEngine>& registered_engines();
/// Throws InputError, suggesting the nearest name.
const RegisteredEngine& find_engine(std::string_view name);

enum class Profile { Matched, Default };

/// Every setting's value: the profile's, then the overrides. Throws InputError, naming `label`, for
/// an unknown key or a value of the wrong type or range.
Settings effective_settings(const EngineInfo& info, Profile profile, const Settings& overrides,
                            std::string_view label);

/// The setting that --threads gives, on any engine that has it.
inline constexpr const char* kThreadsSetting = "threads";
/// How many threads a world that is built with these settings runs on.
int threads_of(const EngineInfo& info, const Settings& settings);

/// Splits a command into words by a shell's quoting rules, expanding nothing. Throws InputError.
std::vector<std::string> split_command(std::string_view command);

}  // namespace physbench
