#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "benchmarks/compare/compare.hpp"

namespace physbench::testing {

/// A passing, counted row whose starts have these overlaps.
inline Entry sample_entry(std::vector<double> overlaps = {0.005}) {
  Entry entry{{"pile", {}, "box2d", "matched"},
              {"box2d", "2.4.1", {{"compiler", "GNU 12"}}, true, true},
              "core",
              "pile"};
  Row& row = entry.row;
  row.scene_hash = "scene";
  row.verdict = Verdict::Pass;
  row.steps = 600;
  for (const double overlap : overlaps) row.starts.push_back({0, {{"end_overlap", overlap}}});
  std::sort(overlaps.begin(), overlaps.end());
  row.metrics = {{"end_overlap", overlaps[overlaps.size() / 2]}, {"mean_height", 1.8}};
  row.state_hash = "cc";
  row.checkpoints = {{0, "aa"}, {64, "bb"}, {600, "cc"}};
  row.cost = {100'000'000, 600, {{"solve", 60'000'000}, {"collide", 40'000'000}}};
  return entry;
}

inline Comparison compared(const std::vector<Entry>& before, const std::vector<Entry>& after,
                           const Tolerances& tolerances = {}, Sides sides = Sides::Baseline) {
  Comparison comparison;
  comparison.after.metrics = {
      {"end_overlap", {"end_overlap", "overlap", "m", "", Worse::Higher, 0.003}},
      {"mean_height", {"mean_height", "mean height", "m", "", Worse::Either, 0.03}}};
  compare_pairs(comparison, pair_up(before, after), sides, tolerances);
  return comparison;
}

}  // namespace physbench::testing
