// Short ways to declare and read an engine's settings.
#pragma once

#include <string>
#include <vector>

#include "physbench/engine.hpp"

namespace physbench {

/// What every setting has. In `code`, "{}" stands for the value.
struct SettingText {
  std::string key;
  std::string description;
  std::string code;
};

/// A whole number from 1 up.
SettingInfo count_setting(SettingText text, int shipped, const std::vector<int>& candidates);
/// A number from 0 up.
SettingInfo number_setting(SettingText text, double shipped,
                           const std::vector<double>& candidates = {});
SettingInfo flag_setting(SettingText text, bool shipped, bool searched);
/// The first choice is the shipped one.
SettingInfo choice_setting(SettingText text, const std::vector<std::string>& choices,
                           bool searched);

inline double number_of(const Settings& settings, const std::string& key) {
  return std::get<double>(settings.at(key));
}
inline int count_of(const Settings& settings, const std::string& key) {
  return static_cast<int>(number_of(settings, key));
}
inline bool flag_of(const Settings& settings, const std::string& key) {
  return std::get<bool>(settings.at(key));
}
inline const std::string& choice_of(const Settings& settings, const std::string& key) {
  return std::get<std::string>(settings.at(key));
}

/// Describes a library that someone else compiled. Without assertions it is a release build.
void describe_prebuilt(EngineInfo& info, bool assertions);

}  // namespace physbench
