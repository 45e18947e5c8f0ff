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

// How far a search goes, for every engine alike.
constexpr int kMostSubsteps = 32;
constexpr int kMostIterations = 128;
/// For an engine with substeps of its own, the calls of its step in each step of the scene.
constexpr int kMostStepCalls = 8;

/// A whole number from 1 up.
SettingInfo count_setting(SettingText text, int shipped, const std::vector<int>& candidates);
/// The same for a measure of effort. A search tries it as shipped, and each power of 2 up to
/// `most`.
SettingInfo effort_setting(SettingText text, int shipped, int most);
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

/// A setting's line of code is shown only if it is not as shipped. For a line that declares
/// `variable`, this is how Differences::setup spells the value: by that name, or else as a number.
std::string spelled(const Settings& settings, const std::string& key, int shipped,
                    const std::string& variable);
/// A line of setup that takes a step in as many calls as the setting `key` says, whose own line
/// declares `stepCalls`. The time step goes between `before` and `after`.
std::string step_line(const Settings& settings, const std::string& key, const std::string& before,
                      const std::string& after);
/// A rule as an expression of C over two values.
std::string formula_of(Mixing rule, const std::string& a, const std::string& b);

/// Describes a library that someone else compiled. Without assertions it is a release build.
void describe_prebuilt(EngineInfo& info, bool assertions, const char* instruction_set);

}  // namespace physbench
