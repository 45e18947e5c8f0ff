#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "baseline.hpp"

namespace physbench {
namespace {

auto stored_part(const EngineRecord& build) {
  return std::tie(build.name, build.version, build.toolchain, build.countable, build.by_default,
                  build.physbench);
}

std::string name_build(std::vector<EngineRecord>& builds, EngineRecord build,
                       const std::string& label) {
  for (int number = 1;; ++number) {
    build.label = number == 1 ? label : fmt::format("{} {}", label, number);
    const auto found = std::ranges::find(builds, build.label, &EngineRecord::label);
    if (found == builds.end()) return builds.emplace_back(std::move(build)).label;
    if (stored_part(*found) == stored_part(build)) return build.label;
  }
}

void add_row(Results& baseline, Row row, const EngineRecord& build, const SceneAbout& scene) {
  row.build = name_build(baseline.context.engines, build, row.engine);
  if (std::ranges::count(baseline.scenes, scene.name, &SceneAbout::name) == 0)
    baseline.scenes.push_back(scene);
  baseline.rows.push_back(std::move(row));
}

// Counts repeat to a few instructions in a hundred million, which should not show in a diff.
bool same_count(const Cost& before, const Cost& after) {
  const auto old_count = static_cast<double>(before.instructions);
  return before.steps == after.steps &&
         before.start_instructions.size() == after.start_instructions.size() &&
         std::abs(static_cast<double>(after.instructions) - old_count) <= 1e-4 * old_count;
}

}  // namespace

void add_to_baseline(Results& baseline, const RowView& source) {
  add_row(baseline, source.row, source.build, source.scene);
}

void replace_in_baseline(Results& baseline, const RowView& old, const RowView& measured) {
  Row row = measured.row;
  EngineRecord build = measured.build;
  row.pinned = row.pinned && old.row.pinned;
  if (old.row.cost && old.row.scene_hash == row.scene_hash &&
      old.row.state_hash == row.state_hash) {
    if (!row.cost) build.toolchain = old.build.toolchain;
    if (!row.cost || same_count(*old.row.cost, *row.cost)) row.cost = old.row.cost;
  }
  add_row(baseline, std::move(row), build, measured.scene);
}

}  // namespace physbench
