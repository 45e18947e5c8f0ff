#include "selection.hpp"

#include <algorithm>
#include <filesystem>

#include "reports/summary/summary.hpp"

namespace physbench {
namespace {

std::filesystem::path normal(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::absolute(path, ignored).lexically_normal();
}

// Whether the selector named this scene when the baseline was written.
bool once_named(const std::string& selector, const SceneAbout& scene) {
  if (!scene.suite.empty()) return selector == scene.suite;
  const std::filesystem::path below = normal(scene.origin).lexically_relative(normal(selector));
  return !scene.origin.empty() && !below.empty() && *below.begin() != "..";
}

}  // namespace

bool Selection::covers(const RowView& view) const {
  const Row& row = view.row;
  if (keys.contains(row_key(row))) return true;
  if (row.pinned || row.profile != profile) return false;
  if (!labels.contains(row.engine) && !(default_engines && view.build.by_default)) return false;

  const auto scene = scenes.find(row.scenario);
  if (scene == scenes.end() &&
      std::none_of(selectors.begin(), selectors.end(),
                   [&](const auto& selector) { return once_named(selector, view.scene); })) {
    return false;
  }
  for (const auto& [name, value] : scene != scenes.end() ? scene->second : pins) {
    const auto own = row.parameters.find(name);
    if (own != row.parameters.end() ? own->second != value : scene != scenes.end()) return false;
  }
  return true;
}

}  // namespace physbench
