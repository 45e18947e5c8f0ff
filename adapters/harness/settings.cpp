#include "settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "registry.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/support/text.hpp"
#include "scenarios/support/value.hpp"

namespace physbench {
namespace {

/// What the value must be, if it is not; otherwise empty.
std::string requirement(const SettingInfo& setting, const SettingValue& value) {
  if (std::holds_alternative<bool>(setting.shipped)) {
    return std::holds_alternative<bool>(value) ? "" : "true or false";
  }
  if (std::holds_alternative<std::string>(setting.shipped)) {
    const std::string* text = std::get_if<std::string>(&value);
    const std::vector<std::string>& choices = setting.choices;
    if (choices.empty()) return text != nullptr ? "" : "a text";
    const bool listed = text != nullptr && std::count(choices.begin(), choices.end(), *text) > 0;
    return listed ? "" : "one of " + join(choices, ", ");
  }
  const double* number = std::get_if<double>(&value);
  if (number == nullptr || !std::isfinite(*number)) return "a number";
  if (setting.whole && *number != std::floor(*number)) return "a whole number";
  if (setting.min && *number < *setting.min) return fmt::format("at least {}", *setting.min);
  if (setting.max && *number > *setting.max) return fmt::format("at most {}", *setting.max);
  return "";
}

/// A text setting takes "4" and "true", which the command line has typed, and a choice in any case.
SettingValue as_meant(const SettingInfo& setting, const SettingValue& value) {
  if (!std::holds_alternative<std::string>(setting.shipped)) return value;
  const std::string text = to_text(value);
  const std::vector<std::string>& choices = setting.choices;
  if (std::count(choices.begin(), choices.end(), text) > 0) return text;
  for (const std::string& choice : choices) {
    if (lowercase(choice) == lowercase(text)) return choice;
  }
  return text;
}

}  // namespace

std::string declaration_problem(const SettingInfo& setting) {
  if (setting.key.empty() || printable(setting.key) != setting.key ||
      setting.key.find_first_of("= ") != std::string::npos) {
    return "needs a key without spaces or '='";
  }
  std::vector<SettingValue> values = setting.candidates;
  values.push_back(setting.shipped);
  if (setting.matched) values.push_back(*setting.matched);
  for (const SettingValue& value : values) {
    if (const std::string wanted = requirement(setting, value); !wanted.empty()) {
      return fmt::format("offers {}, but must be {}", to_text(value), wanted);
    }
  }
  return "";
}

Settings effective_settings(const EngineInfo& info, Profile profile, const Settings& overrides,
                            std::string_view label) {
  Settings settings;
  std::vector<std::string> keys;
  for (const SettingInfo& setting : info.settings) {
    keys.push_back(setting.key);
    SettingValue& value = settings[setting.key];
    value = profile == Profile::Matched && setting.matched ? *setting.matched : setting.shipped;
    const auto given = overrides.find(setting.key);
    if (given == overrides.end()) continue;
    value = as_meant(setting, given->second);
    if (const std::string wanted = requirement(setting, value); !wanted.empty()) {
      throw InputError(
          fmt::format("{}.{}: must be {}, not {}", label, setting.key, wanted, to_text(value)));
    }
  }
  for (const auto& given : overrides) {
    const std::string& key = given.first;
    if (settings.contains(key)) continue;
    throw InputError(fmt::format("{}: {}", label,
                                 keys.empty() ? "unknown setting '" + key + "'; it has none"
                                              : unknown_name("setting", key, keys)));
  }
  return settings;
}

}  // namespace physbench
