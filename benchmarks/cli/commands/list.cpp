#include <fmt/core.h>

#include <memory>
#include <utility>

#include "adapters/harness/registry.hpp"
#include "benchmarks/cli/command.hpp"
#include "benchmarks/cli/terminal.hpp"
#include "benchmarks/judges/jury.hpp"
#include "benchmarks/rules/rule_set.hpp"
#include "benchmarks/runner/judged_row.hpp"
#include "reports/document/document.hpp"
#include "scenarios/support/text.hpp"

namespace physbench {
namespace {

std::string build_of(const EngineInfo& info) {
  std::vector<std::string> facts{info.version, info.runtime};
  if (info.float_bits > 0) facts.push_back(fmt::format("{}-bit floats", info.float_bits));
  if (info.build_type == "debug") facts.emplace_back("debug build");
  std::erase(facts, "");
  return join(facts, ", ");
}

Item engine_item(const RegisteredEngine& engine) {
  Item item{engine.name, engine.description};
  std::string problem = engine.missing.empty() ? "" : "Not installed: " + engine.missing;
  try {
    if (problem.empty()) item.details = {build_of(Worker(engine.command, {}).info())};
  } catch (const WorkerError& error) {
    problem = std::string("Cannot start: ") + error.what();
  }
  if (!problem.empty()) item = {engine.name, engine.description, Tone::Caution, {problem}};
  return item;
}

Document engines() {
  const std::pair<EngineRole, Heading> kGroups[] = {
      {EngineRole::General, {"General engines", "run when none is named"}},
      {EngineRole::Optional, {"Further engines", "run when named, or with --engine all"}},
      {EngineRole::Dedicated, {"Dedicated code", "for one kind of scene each; run when named"}}};
  Document document;
  for (const auto& [role, heading] : kGroups) {
    List list;
    for (const RegisteredEngine& engine : registered_engines()) {
      if (engine.role == role) list.items.push_back(engine_item(engine));
    }
    if (!list.items.empty()) document.insert(document.end(), {heading, list});
  }
  return document;
}

Document settings() {
  Document document;
  for (const RegisteredEngine& engine : registered_engines()) {
    if (!engine.missing.empty()) continue;
    const Worker worker(engine.command, {});
    List list;
    for (const SettingInfo& setting : worker.info().settings) {
      std::string values = to_text(setting.matched.value_or(setting.shipped));
      if (setting.matched) values += "; as shipped " + to_text(setting.shipped);
      if (!setting.choices.empty()) values += "; one of " + join(setting.choices, ", ");
      list.items.push_back({setting.key, fmt::format("{} ({})", setting.description, values)});
    }
    if (!list.items.empty()) document.insert(document.end(), {Heading{engine.name}, list});
  }
  return document;
}

Document scenarios() {
  Document document;
  std::string suite;
  for (const SceneFile& scene : built_in_scenes()) {
    const SceneAbout& about = scene.about();
    if (std::exchange(suite, about.suite) != about.suite) {
      document.insert(document.end(), {Heading{about.suite, "suite"}, List()});
    }
    std::get<List>(document.back()).items.push_back({about.name, about.purpose});
  }
  return document;
}

Document metrics() {
  std::map<std::string, MetricInfo> by_name{{repeatable_metric().name, repeatable_metric()}};
  for (const MetricInfo& metric : judge_metrics()) by_name[metric.name] = metric;
  for (const MetricInfo& metric : rule_metrics()) by_name[metric.name] = metric;
  constexpr const char* kWorse[] = {"higher is worse", "lower is worse", "has a right value"};
  List list;
  for (const auto& [name, metric] : by_name) {
    const std::string unit = metric.unit.empty() ? "" : metric.unit + "; ";
    list.items.push_back({name, fmt::format("{} ({}{})", metric.description, unit,
                                            kWorse[static_cast<int>(metric.worse)])});
  }
  return {list};
}

}  // namespace

void define_list(CommandLine& line) {
  static const std::map<std::string, Document (*)()> kLists{
      {"engines", engines}, {"scenarios", scenarios}, {"metrics", metrics}, {"settings", settings}};
  std::vector<std::string> names;
  for (const auto& entry : kLists) names.push_back(entry.first);

  const auto subject = std::make_shared<std::string>();
  line.describe("List the engines, their settings, the built-in scenes or the metrics",
                {"physbench list engines", "physbench list scenarios"});
  line.choice("SUBJECT", *subject, names, "What to list");
  line.on_run([subject] {
    print(terminal_text(kLists.at(*subject)(), use_color()));
    return kDone;
  });
}

}  // namespace physbench
