// A run whose every state is known from a formula.
#pragma once

#include <functional>
#include <string>

#include "reports/recording/recorder.hpp"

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
  for (const Joint& joint : scene.world.joints) moment.joints.push_back({joint});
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

}  // namespace physbench::testing
