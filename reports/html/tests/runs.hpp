// Runs and results whose every figure is known from a formula.
#pragma once

#include <functional>
#include <string>

#include "html/recorder.hpp"
#include "reports/results.hpp"
#include "testing/support.hpp"

namespace physbench::testing {

/// Balls of radius 0.25 named ball0, ball1..., and after them a static triangle.
inline Scene scene_of_balls(int balls, int steps) {
  Scene scene{.steps = steps};
  for (int i = 0; i <= balls; ++i) {
    Body body{.id = static_cast<BodyId>(i), .shapes = {Shape{.radius = 0.25}}};
    if (i == balls) {
      body.type = BodyType::Static;
      body.shapes = {Shape{.kind = ShapeKind::Polygon, .vertices = {{-1, -1}, {1, -1}, {0, 0}}}};
    }
    scene.world.bodies.push_back(body);
    scene.labels.push_back({.name = i == balls ? "ground" : "ball" + std::to_string(i)});
  }
  return scene;
}

inline BodyState thrown(BodyId id, int step) {
  const double t = step / 60.0;
  return {.id = id, .position = {id * 0.6 + 1.3 * t, 5 + 2 * t - 4.9 * t * t}, .angle = 3 * t};
}

using Edit = std::function<void(Moment&, FrameMarks&)>;

/// Every ball is thrown. `edit` may change each moment before the recorder sees it.
inline std::string record(const Scene& scene, const Edit& edit = {},
                          const std::map<BodyId, std::vector<Shape>>& stand_ins = {}) {
  Recorder recorder(scene, stand_ins);
  Moment moment;
  for (const Body& body : scene.world.bodies)
    moment.bodies.push_back({body, scene.labels[body.id]});
  for (int step = 0; step <= scene.steps; ++step) {
    moment.step = step;
    moment.time = step / 60.0;
    moment.frame.clear();
    for (const Body& body : scene.world.bodies) {
      moment.frame.push_back(body.type == BodyType::Static ? BodyState{.id = body.id}
                                                           : thrown(body.id, step));
    }
    FrameMarks marks{.energy = 100.0 - step};
    if (edit) edit(moment, marks);
    recorder.observe(moment, marks, step == 0 ? 0 : 1e-3);
  }
  return recorder.finish();
}

/// On the scene `pile`: `sloppy` takes 1 ms a step and fails with 271 mm of overlap, `steady` takes
/// 2 ms and `slow` 4 ms. `suffix` is added to every text.
inline Results three_rivals(const std::string& suffix = "") {
  const std::string metric = "end_overlap" + suffix;
  Results results{
      .complete = true,
      .context = {suffix, suffix, suffix, suffix, 2, suffix, suffix, suffix, suffix, suffix}};
  results.scenes = {{"pile" + suffix, suffix, suffix, suffix, suffix}};
  results.metrics[metric] = {metric, "overlap" + suffix, "m", suffix};
  double seconds = 1e-3;
  for (const std::string engine : {"sloppy", "steady", "slow"}) {
    const bool passed = engine != "sloppy";
    const double overlap = passed ? 0.005 : 0.271;
    results.context.engines.push_back(
        {engine + suffix, suffix, suffix, suffix, suffix, suffix, suffix, suffix});
    Row& row =
        results.rows.emplace_back(Row{"pile" + suffix, {}, engine + suffix, "matched" + suffix});
    row.verdict = passed ? Verdict::Pass : Verdict::Fail;
    row.metrics[metric] = overlap;
    row.checks = {{metric, overlap, {}, 0.05, passed, suffix, 5, suffix}};
    row.timing = Timing{{seconds, 0.9 * seconds, 1.1 * seconds}};
    row.command = "physbench run pile --engine " + row.engine;
    if (!suffix.empty()) {
      row.parameters = row.settings = {{suffix, suffix}};
      row.approximations = {suffix};
      row.state_hash = suffix;
    }
    seconds *= 2;
  }
  return results;
}

/// Gives every row a file of these bytes.
inline void store_recordings(Results& results, const ScratchDir& dir, const std::string& bytes) {
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    results.rows[i].recording = std::to_string(i) + ".replay";
    dir.write(results.rows[i].recording, bytes);
  }
}

}  // namespace physbench::testing
