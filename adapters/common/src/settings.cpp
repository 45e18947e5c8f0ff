#include "common/settings.hpp"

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

void describe_prebuilt(EngineInfo& info, bool assertions) {
  info.compiler = "unknown (prebuilt library)";
  info.flags = assertions ? "assertions on" : "assertions off";
  if (!assertions) info.build_type = "release";
}

}  // namespace physbench
