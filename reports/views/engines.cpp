// What ran under each label.
#include <fmt/core.h>

#include <algorithm>

#include "reports/summary/grouping.hpp"
#include "reports/summary/units.hpp"
#include "scenarios/support/text.hpp"
#include "views.hpp"

namespace physbench {
namespace {

// What an engine did over the whole run, each thing once.
struct EngineUse {
  std::string label;
  Groups<std::pair<std::string, const Row*>> approximations;  // With the first row that has it.
  Groups<std::vector<const Row*>> settings;
};

std::vector<std::string> settings_lines(std::vector<std::vector<const Row*>> uses) {
  if (uses.empty()) return {};
  std::stable_sort(uses.begin(), uses.end(),
                   [](const auto& a, const auto& b) { return a.size() > b.size(); });
  const Values& usual = uses[0][0]->settings;
  std::vector<std::string> lines = {"settings: " + to_text(usual)};
  for (std::size_t i = 1; i < uses.size(); ++i) {
    Values apart = uses[i][0]->settings;
    std::erase_if(apart, [&](const auto& entry) {
      return usual.contains(entry.first) && usual.at(entry.first) == entry.second;
    });
    if (apart.empty()) continue;
    lines.push_back(fmt::format("in {}, first on {}: {}", count_of(uses[i].size(), "row"),
                                uses[i][0]->scenario, to_text(apart)));
  }
  return lines;
}

Item item_for(const Results& results, EngineUse& use, Depth depth) {
  constexpr std::size_t kMostInBrief = 2;
  const EngineRecord* record = engine_record(results, use.label);
  Item item = engine_item(use.label, record != nullptr ? engine_summary(*record) : "");
  const auto approximations = use.approximations.take();
  if (depth == Depth::Brief) {
    std::vector<std::string> some;
    for (const auto& entry : approximations) {
      if (some.size() < kMostInBrief) some.push_back(entry.first);
    }
    if (approximations.size() > some.size())
      some.push_back(
          fmt::format("{} more in the full report", approximations.size() - some.size()));
    if (!some.empty()) item.details.push_back("approximates " + join(some, "; "));
    return item;
  }
  item.details = settings_lines(use.settings.take());
  if (record != nullptr) {
    std::vector<std::string> build = {record->build_type, record->compiler, record->flags,
                                      record->instruction_set};
    std::erase(build, "");
    if (!build.empty()) item.details.insert(item.details.begin(), "build: " + join(build, ", "));
  }
  for (const auto& [how, row] : approximations)
    item.details.push_back(fmt::format("approximates {} (first on {})", how, row->scenario));
  return item;
}

}  // namespace

List engines_list(const Results& results, Depth depth) {
  Groups<EngineUse> uses;
  for (const Row& row : results.rows) {
    EngineUse& use = uses[row.engine];
    use.label = row.engine;
    for (const std::string& how : row.approximations) {
      if (use.approximations[how].second == nullptr) use.approximations[how] = {how, &row};
    }
    if (!row.settings.empty()) use.settings[values_key(row.settings)].push_back(&row);
  }
  List engines;
  for (EngineUse& use : uses.take()) engines.items.push_back(item_for(results, use, depth));
  return engines;
}

}  // namespace physbench
