// The file in which `recommend` leaves its choice, for --settings.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "scenarios/support/value.hpp"

namespace physbench {

struct ChosenSettings {
  std::string engine;                      ///< The label that runs when no engine is named.
  std::map<std::string, Values> settings;  ///< By label.
};

/// Throws InputError.
ChosenSettings read_settings_file(const std::filesystem::path& path);
void write_settings_file(const std::filesystem::path& path, const ChosenSettings& chosen);

}  // namespace physbench
