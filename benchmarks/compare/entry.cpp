#include "entry.hpp"

#include <fmt/core.h>

#include "reports/summary/summary.hpp"

namespace physbench {
namespace {

Build build_of(const Context& context, const EngineRecord& engine) {
  Build build{engine.name, engine.version, context.libraries, engine.countable};
  build.toolchain["architecture"] = context.architecture;
  build.toolchain["build_type"] = engine.build_type;
  build.toolchain["compiler"] = engine.compiler;
  build.toolchain["flags"] = engine.flags;
  build.toolchain["instruction_set"] = engine.instruction_set;
  build.toolchain["runtime"] = engine.runtime;
  // Of a prebuilt library, only the adapter's toolchain is known: that of the harness.
  if (engine.compiler.starts_with("unknown")) {
    build.toolchain["adapter"] = context.compiler + " " + context.flags;
  }
  if (!context.version.empty()) build.physbench = context.version;
  std::erase_if(build.toolchain, [](const auto& part) { return part.second.empty(); });
  return build;
}

}  // namespace

std::vector<Entry> entries_of(const Results& results) {
  std::map<std::string, SceneAbout> scenes;
  for (const SceneAbout& about : results.scenes) scenes[about.name] = about;
  std::vector<Entry> entries;
  for (const Row& row : results.rows) {
    const EngineRecord* engine = engine_record(results, row.engine);
    const SceneAbout& about = scenes[row.scenario];
    entries.push_back({row, build_of(results.context, engine != nullptr ? *engine : EngineRecord()),
                       about.suite, about.origin, about.ranked, results.context.seed});
  }
  return entries;
}

std::vector<std::string> toolchain_differences(const Build& before, const Build& after) {
  std::map<std::string, std::pair<std::string, std::string>> parts;
  for (const auto& [name, value] : before.toolchain) parts[name].first = value;
  for (const auto& [name, value] : after.toolchain) parts[name].second = value;
  const auto shown = [](const std::string& value) { return value.empty() ? "none" : value; };
  std::vector<std::string> differences;
  for (const auto& [name, values] : parts) {
    if (values.first == values.second) continue;
    differences.push_back(
        fmt::format("{}: {}, now {}", name, shown(values.first), shown(values.second)));
  }
  return differences;
}

}  // namespace physbench
