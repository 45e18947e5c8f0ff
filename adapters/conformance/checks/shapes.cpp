// Where bodies are solid, found by flying a small ball at them.
#include <numbers>
#include <optional>

#include "adapters/conformance/trial.hpp"

namespace physbench::conformance {
namespace {

constexpr double kProbeRadius = 0.25;

/// A flight of 4 m at 1 m/s.
struct Probe {
  Vec2 start;
  Vec2 direction{1, 0};
  Filter filter;
};

/// How far ahead of its start the probe's front was when something first turned it.
std::optional<double> first_touch(Trial& trial, World world, const Probe& probe) {
  Body flier = body_of(circle_shape(kProbeRadius), probe.start, probe.direction);
  flier.shapes[0].filter = probe.filter;
  world.bodies.insert(world.bodies.begin(), flier);
  trial.build(world);
  for (const StepFrame& frame : trial.run(240)) {
    const BodyState& state = frame.bodies[0];
    if (!(length(state.velocity - probe.direction) < 0.05)) {
      return dot(state.position - probe.start, probe.direction) + kProbeRadius;
    }
  }
  return std::nullopt;
}

void expect_surface(Trial& trial, const World& world, const Probe& probe, double distance,
                    const std::string& advice) {
  const auto touch = first_touch(trial, world, probe);
  require(touch.has_value(), advice + " (a ball passed through)");
  expect({"the distance to the surface in m", *touch, distance, 0.06}, advice);
}

void expect_clear(Trial& trial, const World& world, const Probe& probe, const std::string& advice) {
  require(!first_touch(trial, world, probe), advice + " (a ball was stopped)");
}

World with_static(const Shape& shape, double angle = 0) {
  Body target = fixed(body_of(shape, {}));
  target.angle = angle;
  return weightless({target});
}

void circle(Trial& trial) {
  expect_surface(trial, with_static(circle_shape(0.75)), {{-2, 0}}, 1.25,
                 "a circle is given by its radius, in meters");
}

void offset_circle(Trial& trial) {
  Shape shape = circle_shape(0.75);
  shape.center = {2, 0};
  expect_surface(trial, with_static(shape, std::numbers::pi / 2), {{-2, 2}}, 1.25,
                 "a circle's center is in its body's frame, and turns counterclockwise with it");
}

void box(Trial& trial) {
  const World world = with_static(box_shape(1, 3), std::numbers::pi / 2);
  expect_surface(trial, world, {{-3, 0.3}}, 1.5, "a box turns with its body");
  expect_surface(trial, world, {{1.3, 2}, {0, -1}}, 1.5, "a box is solid out to its corners");
}

void polygon(Trial& trial) {
  Shape wedge = box_shape(1, 1);
  wedge.vertices = {{1, -1}, {4, -1}, {1, 2}};
  for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
    World world = with_static(wedge);
    world.bodies[0].type = type;
    world.bodies[0].center_of_mass = {2, 0};
    const std::string advice = "a polygon's corners are in its body's frame: do not center them";
    expect_surface(trial, world, {{-1, 1.5}}, 2, advice);
    expect_surface(trial, world, {{3.2, -3}, {0, 1}}, 2, advice);
    expect_clear(trial, world, {{3, 2}, {0.6, -0.8}}, "a polygon is not its bounding box");
  }
}

void several_shapes(Trial& trial) {
  Body pair = body_of(circle_shape(0.5), {});
  pair.shapes[0].center = {0, -1.5};
  pair.shapes.push_back(body_of(box_shape(1, 1), {}).shapes[0]);
  for (Vec2& corner : pair.shapes[1].vertices) corner += {0.5, 1.5};
  const World world = weightless({pair});
  expect_surface(trial, world, {{-2, -1.5}}, 1.5, "a body's first shape must be solid");
  expect_surface(trial, world, {{-2, 1.5}}, 2, "a body's second shape must be solid too");
  expect_clear(trial, world, {{-2, 0}}, "the gap between a body's shapes must be open");
}

/// Up the y axis, so that its right side faces +x.
Shape upright_chain() {
  Shape chain;
  chain.kind = ShapeKind::Chain;
  chain.vertices = {{0, -3}, {0, -1}, {0, 1}, {0, 3}};
  return chain;
}

void two_sided_chain(Trial& trial) {
  const World world = with_static(upright_chain());
  for (const double y : {-2.0, 0.0, 2.0}) {
    const std::string advice = "every edge of a chain is solid from both sides, unless one_sided";
    expect_surface(trial, world, {{-1.5, y}}, 1.5, advice);
    expect_surface(trial, world, {{1.5, y}, {-1, 0}}, 1.5, advice);
  }
}

void one_sided_chain(Trial& trial) {
  Shape chain = upright_chain();
  chain.one_sided = true;
  const World world = with_static(chain);
  const std::string advice = "a one-sided chain is solid only to the right of its direction";
  expect_surface(trial, world, {{1.5, 2}, {-1, 0}}, 1.5, advice);
  // An engine may push the ball onward once its center is across, but never hold it back.
  first_touch(trial, world, {{-1.5, 0}});
  require(trial[0].position.x > 1, advice + " (a ball from the left was stopped)");
}

void chain_loop(Trial& trial) {
  Shape chain = upright_chain();
  chain.vertices = {{0, -2}, {5, -2}, {5, 2}, {0, 2}};
  expect_clear(trial, with_static(chain), {{-1.5, 0}}, "an open chain must not be closed");
  chain.loop = true;
  expect_surface(trial, with_static(chain), {{-1.5, 0}}, 1.5,
                 "a loop's last point joins its first");
}

void bounds(Trial& trial) {
  const World room = enclosed(weightless({}), {-1, -2, 2.5, 1.5});
  const std::string advice = "use either the world's bounds or its four wall bodies";
  expect_surface(trial, room, {{}, {-1, 0}}, 1, advice);
  expect_surface(trial, room, {{}, {0, -1}}, 2, advice);
  expect_surface(trial, room, {{}, {1, 0}}, 2.5, advice);
  expect_surface(trial, room, {{}, {0, 1}}, 1.5, advice);
}

void sensor(Trial& trial) {
  Shape shape = circle_shape(0.75);
  shape.sensor = true;
  expect_clear(trial, with_static(shape), {{-2, 0}}, "a sensor pushes nothing");
}

void expect_filtered(Trial& trial, Filter flier, Filter target, const std::string& advice) {
  Shape shape = circle_shape(0.75);
  shape.filter = target;
  const Probe probe{{-2, 0}, {1, 0}, flier};
  if (filters_collide(flier, target)) {
    expect_surface(trial, with_static(shape), probe, 1.25, advice);
  } else {
    expect_clear(trial, with_static(shape), probe, advice);
  }
}

void filter_masks(Trial& trial) {
  const std::string advice = "shapes collide if each one's category is in the other's mask";
  expect_filtered(trial, {2, 0x8000}, {0x8000, 2}, advice);
  expect_filtered(trial, {2, 1}, {4, 0xFFFF}, advice);
  expect_filtered(trial, {2, 0xFFFF}, {4, 1}, advice);
}

void negative_groups(Trial& trial) {
  const std::string advice = "shapes of one negative group never collide; others follow the masks";
  expect_filtered(trial, {1, 0xFFFF, -3}, {1, 0xFFFF, -3}, advice);
  expect_filtered(trial, {1, 0xFFFF, -3}, {1, 0xFFFF, -4}, advice);
}

void positive_groups(Trial& trial) {
  const std::string advice = "shapes of one positive group always collide; others follow the masks";
  expect_filtered(trial, {1, 0, 3}, {1, 0, 3}, advice);
  expect_filtered(trial, {1, 0, 3}, {1, 0xFFFF, 4}, advice);
}

void bullet(Trial& trial) {
  if (!trial.worker().info().features.bullets) throw Unsupported("has no bullets");
  for (const double start : {-5.1, -5.4, -5.7}) {
    Body shot = body_of(circle_shape(0.1), {start, 0}, {70, 0});
    shot.bullet = true;
    trial.build(weightless({shot, body_of(box_shape(0.1, 4), {})}));
    trial.run(8);
    require(trial[0].position.x < trial[1].position.x,
            "the engine claims bullets, yet one at 70 m/s passed through a free plank");
  }
}

}  // namespace

Checks shape_checks() {
  return {
      {"circle", {"shape"}, circle},
      {"offset circle", {"shape"}, offset_circle},
      {"box", {"shape"}, box},
      {"polygon", {"shape"}, polygon},
      {"several shapes", {"shape"}, several_shapes},
      {"two-sided chain", {"chain"}, two_sided_chain},
      {"one-sided chain", {"chain"}, one_sided_chain},
      {"chain loop", {"chain"}, chain_loop},
      {"bounds", {"bounds"}, bounds},
      {"sensor", {"sensor"}, sensor},
      {"filter masks", {"filter"}, filter_masks},
      {"negative groups", {"filter"}, negative_groups},
      {"positive groups", {"filter"}, positive_groups},
      {"bullet", {"bullet"}, bullet},
  };
}

}  // namespace physbench::conformance
