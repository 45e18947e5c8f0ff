#include <algorithm>

#include "format/readers.hpp"
#include "scenarios/text.hpp"

namespace physbench {
namespace {

// Whether something in the world does work, so that its energy may rightly grow.
bool is_driven(const World& world) {
  const auto drives = [](const Body& body) {
    const bool moves = body.velocity != Vec2{} || body.angular_velocity != 0;
    return (body.type == BodyType::Kinematic && moves) ||
           std::any_of(body.shapes.begin(), body.shapes.end(),
                       [](const Shape& shape) { return shape.restitution > 1; });
  };
  const auto runs = [](const Joint& joint) { return joint.motor && joint.motor->speed != 0; };
  return std::any_of(world.bodies.begin(), world.bodies.end(), drives) ||
         std::any_of(world.joints.begin(), world.joints.end(), runs);
}

}  // namespace

void add_default_expectations(const Table& root, Scene& scene) {
  std::vector<std::string> summary = {"nothing diverges"};
  const auto expect = [&](Expectation expectation, const char* in_short) {
    expectation.place = {root.place().file};
    scene.expectations.push_back(std::move(expectation));
    summary.emplace_back(in_short);
  };
  expect({.metric = "escaped",
          .max = 0,
          .combine = Combine::Worst,
          .reason = "Nothing may leave the container, or fall below all the scenery."},
         "nothing escapes");
  expect({.metric = "relative_overlap",
          .max = 0.2,
          .reason = "An overlap of a fifth of a body's size is plain to see."},
         "overlap ends at most 20% of body size");
  // A script can hold a body up, and feed it energy.
  if (scene.actions.empty() && scene.rules.empty()) {
    expect({.metric = "fall_share", .min = 1, .reason = "A body in mid-air must fall."},
           "free bodies fall");
    if (!is_driven(scene.world)) {
      expect(
          {.metric = "energy_gain",
           .max = 0.1,
           .reason = "Nothing here does work, and a tenth more energy shows as a higher bounce."},
          "energy grows by at most 10%");
    }
  }
  scene.notes.push_back("default expectations: " + join(summary, ", "));
}

}  // namespace physbench
