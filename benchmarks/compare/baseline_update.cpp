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
  const auto same = [](std::uint64_t old_count, std::uint64_t new_count, double share) {
    return std::abs(static_cast<double>(new_count) / static_cast<double>(old_count) - 1) <= share;
  };
  const auto same_part = [&](const auto& a, const auto& b) {
    return a.first == b.first && a.second.size() == b.second.size() &&
           (a.second.empty() || same(a.second[0], b.second[0], 1e-3));
  };
  return before.steps == after.steps &&
         before.start_instructions.size() == after.start_instructions.size() &&
         same(before.instructions, after.instructions, 1e-4) &&
         std::ranges::equal(before.parts, after.parts, same_part);
}

// Resident memory moves with where the system puts things, and with a garbage collector's whims.
bool same_memory(const Memory& before, const Memory& after) {
  const auto same = [&](std::uint64_t a, std::uint64_t b) {
    return std::max(a, b) - std::min(a, b) <= 1'000'000 + before.peak_bytes / 25;
  };
  return same(before.peak_bytes, after.peak_bytes) && same(before.growth_bytes, after.growth_bytes);
}

}  // namespace

void add_to_baseline(Results& baseline, const RowView& source) {
  add_row(baseline, source.row, source.build, source.scene);
}

void replace_in_baseline(Results& baseline, const RowView& old, const RowView& measured) {
  Row row = measured.row;
  EngineRecord build = measured.build;
  row.pinned = row.pinned && old.row.pinned;
  if (old.row.scene_hash == row.scene_hash && old.row.state_hash == row.state_hash) {
    if (old.row.cost && !row.cost) build.toolchain = old.build.toolchain;
    if (old.row.cost && (!row.cost || same_count(*old.row.cost, *row.cost)))
      row.cost = old.row.cost;
    if (old.row.memory && (!row.memory || same_memory(*old.row.memory, *row.memory)))
      row.memory = old.row.memory;
  }
  add_row(baseline, std::move(row), build, measured.scene);
}

}  // namespace physbench
