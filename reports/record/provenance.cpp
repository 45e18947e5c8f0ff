#include "provenance.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace physbench {
namespace {

template <class Record>
const Record& named(const std::vector<Record>& records, std::string Record::*name,
                    const std::string& wanted) {
  static const Record kBlank;
  const auto found = std::ranges::find(records, wanted, name);
  return found != records.end() ? *found : kBlank;
}

}  // namespace

void derive_toolchains(Context& context) {
  for (EngineRecord& engine : context.engines) {
    std::map<std::string, std::string>& parts = engine.toolchain = context.libraries;
    parts["architecture"] = context.architecture;
    parts["build_type"] = engine.build_type;
    parts["compiler"] = engine.compiler;
    parts["flags"] = engine.flags;
    parts["instruction_set"] = engine.instruction_set;
    parts["runtime"] = engine.runtime;
    // Of a prebuilt library, only the adapter's toolchain is known: that of the harness.
    if (engine.compiler.starts_with("unknown"))
      parts["adapter"] = context.compiler + " " + context.flags;
    std::erase_if(parts, [](const auto& part) { return part.second.empty(); });
    if (!context.version.empty()) engine.physbench = context.version;
  }
}

std::vector<std::string> toolchain_differences(const EngineRecord& before,
                                               const EngineRecord& after) {
  std::map<std::string, std::pair<std::string, std::string>> parts;
  for (const auto& [name, value] : before.toolchain) parts[name].first = value;
  for (const auto& [name, value] : after.toolchain) parts[name].second = value;
  const auto shown = [](const std::string& value) { return value.empty() ? "none" : value; };
  std::vector<std::string> differences;
  for (const auto& [name, values] : parts) {
    if (values.first == values.second) continue;
    // Version 1.0 did not record this of a prebuilt library.
    if (name == "instruction_set" && values.first.empty()) continue;
    differences.push_back(
        fmt::format("{}: {}, now {}", name, shown(values.first), shown(values.second)));
  }
  return differences;
}

RowView::RowView(const Results& results, const Row& viewed)
    : row(viewed),
      build(named(results.context.engines, &EngineRecord::label,
                  viewed.build.empty() ? viewed.engine : viewed.build)),
      scene(named(results.scenes, &SceneAbout::name, viewed.scenario)) {}

}  // namespace physbench
