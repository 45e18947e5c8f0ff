#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "benchmarks/compare/baseline.hpp"
#include "benchmarks/compare/compare.hpp"

namespace physbench::testing {

/// Results of one row, whose parts a test can edit.
struct OneRow {
  Row row;
  EngineRecord build;
  SceneAbout scene;

  Results results() const {
    Results all{.context = {.engines = {build}}, .scenes = {scene}, .rows = {row}};
    all.scenes[0].name = row.scenario;
    return all;
  }
};

/// A passing, counted row whose starts have these overlaps.
inline OneRow sample_row(std::vector<double> overlaps = {0.005}) {
  OneRow sample{{"pile", {}, "box2d", "matched"},
                {.label = "box2d",
                 .name = "box2d",
                 .version = "2.4.1",
                 .countable = true,
                 .toolchain = {{"compiler", "GNU 12"}},
                 .by_default = true},
                {"pile", "core", "pile"}};
  Row& row = sample.row;
  row.scene_hash = "scene";
  row.verdict = Verdict::Pass;
  row.steps = 600;
  for (const double overlap : overlaps) row.starts.push_back({0, {{"end_overlap", overlap}}});
  std::sort(overlaps.begin(), overlaps.end());
  row.metrics = {{"end_overlap", overlaps[overlaps.size() / 2]}, {"mean_height", 1.8}};
  row.state_hash = "cc";
  row.checkpoints = {{0, "aa"}, {64, "bb"}, {600, "cc"}};
  row.cost = {100'000'000, 600, {{"solve", 60'000'000}, {"collide", 40'000'000}}};
  return sample;
}

inline Results joined(const std::vector<OneRow>& samples) {
  Results all;
  for (const OneRow& sample : samples) {
    const Results one = sample.results();
    add_to_baseline(all, {one, one.rows[0]});
  }
  all.metrics = {{"end_overlap", {"end_overlap", "overlap", "m", "", Worse::Higher, 0.003}},
                 {"mean_height", {"mean_height", "mean height", "m", "", Worse::Either, 0.03}}};
  return all;
}

inline Comparison compared_results(const Results& before, const Results& after,
                                   const Tolerances& tolerances, Sides sides) {
  Comparison comparison{"", "", std::make_shared<Results>(before),
                        std::make_shared<Results>(after)};
  std::vector<const Row*> old_rows;
  for (const Row& row : comparison.before->rows) old_rows.push_back(&row);
  comparison.rows = pair_up(old_rows, *comparison.after);
  compare_rows(comparison, sides, tolerances);
  return comparison;
}

inline Comparison compared(const std::vector<OneRow>& before, const std::vector<OneRow>& after,
                           const Tolerances& tolerances = {}, Sides sides = Sides::Baseline) {
  return compared_results(joined(before), joined(after), tolerances, sides);
}

}  // namespace physbench::testing
