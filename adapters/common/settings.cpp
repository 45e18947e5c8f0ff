#include "settings.hpp"

#include <set>
#include <utility>

namespace physbench {
namespace {

SettingInfo setting(SettingText text, SettingValue shipped) {
  SettingInfo info;
  info.key = std::move(text.key);
  info.description = std::move(text.description);
  info.code = std::move(text.code);
  info.shipped = std::move(shipped);
  return info;
}

}  // namespace

SettingInfo count_setting(SettingText text, int shipped, const std::vector<int>& candidates) {
  SettingInfo info =
      number_setting(std::move(text), shipped, {candidates.begin(), candidates.end()});
  info.min = 1;
  info.max = 10000;
  info.whole = true;
  return info;
}

SettingInfo effort_setting(SettingText text, int shipped, int most) {
  std::set candidates{shipped};
  for (int count = 1; count <= most; count *= 2) candidates.insert(count);
  return count_setting(std::move(text), shipped, {candidates.begin(), candidates.end()});
}

SettingInfo number_setting(SettingText text, double shipped,
                           const std::vector<double>& candidates) {
  SettingInfo info = setting(std::move(text), shipped);
  info.min = 0;
  info.max = 1e9;
  info.candidates.assign(candidates.begin(), candidates.end());
  return info;
}

SettingInfo flag_setting(SettingText text, bool shipped, bool searched) {
  SettingInfo info = setting(std::move(text), shipped);
  if (searched) info.candidates = {false, true};
  return info;
}

SettingInfo choice_setting(SettingText text, const std::vector<std::string>& choices,
                           bool searched) {
  SettingInfo info = setting(std::move(text), choices.front());
  info.choices = choices;
  if (searched) info.candidates.assign(choices.begin(), choices.end());
  return info;
}

std::string spelled(const Settings& settings, const std::string& key, int shipped,
                    const std::string& variable) {
  return count_of(settings, key) == shipped ? std::to_string(shipped) : variable;
}

std::string step_line(const Settings& settings, const std::string& key, const std::string& before,
                      const std::string& after) {
  if (count_of(settings, key) == 1) return before + "dt" + after;
  return "for (int i = 0; i < stepCalls; ++i) " + before + "dt / stepCalls" + after;
}

std::string formula_of(Mixing rule, const std::string& a, const std::string& b) {
  switch (rule) {
    case Mixing::GeometricMean:
      return "sqrt(" + a + " * " + b + ")";
    case Mixing::Min:
      return "fmin(" + a + ", " + b + ")";
    case Mixing::Max:
      return "fmax(" + a + ", " + b + ")";
    case Mixing::Multiply:
      return a + " * " + b;
    case Mixing::Average:
      break;
  }
  return "(" + a + " + " + b + ") / 2";
}

void describe_prebuilt(EngineInfo& info, bool assertions, const char* instruction_set) {
  info.instruction_set = instruction_set;
  info.compiler = "unknown (prebuilt library)";
  info.flags = assertions ? "assertions on" : "assertions off";
  if (!assertions) info.build_type = "release";
}

}  // namespace physbench
