#include "api_lines.hpp"

#include <algorithm>

#include "scenarios/support/value.hpp"

namespace physbench {
namespace {

// Of "int steps = {};" it is "steps". Empty for a line that declares nothing.
std::string declared_name(const std::string& code) {
  const std::size_t end = code.find(" = {}");
  const std::size_t space = end == std::string::npos ? end : code.rfind(' ', end - 1);
  return space == std::string::npos ? "" : code.substr(space + 1, end - space - 1);
}

}  // namespace

std::vector<std::string> api_lines(const EngineInfo& info, const Settings& settings,
                                   const std::vector<std::string>& setup) {
  std::vector<std::string> lines;
  for (const SettingInfo& setting : info.settings) {
    const Value& value = settings.at(setting.key);
    const std::string name = declared_name(setting.code);
    const bool is_used =
        !name.empty() && std::any_of(setup.begin(), setup.end(), [&](const auto& line) {
          return line.find(name) != std::string::npos;
        });
    // An engine that names no call to step it may do so in the line of any setting.
    if (setting.code.empty() || (value == setting.shipped && !is_used && !setup.empty())) continue;
    std::string& line = lines.emplace_back(setting.code);
    const std::string text = to_text(value);
    for (std::size_t slot = 0; (slot = line.find("{}", slot)) != std::string::npos;
         slot += text.size()) {
      line.replace(slot, 2, text);
    }
  }
  lines.insert(lines.end(), setup.begin(), setup.end());
  return lines;
}

}  // namespace physbench
