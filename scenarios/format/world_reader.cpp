#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "generator.hpp"
#include "keys.hpp"
#include "quantities.hpp"
#include "readers.hpp"
#include "scenarios/support/limits.hpp"
#include "table_source.hpp"

namespace physbench {
namespace {

double step_length(const Table& table, std::string_view key, double seconds) {
  return within(table, key, seconds, 1e-6, 10);
}

// The time that really passes in each step, before any clamp.
class FrameTimes {
 public:
  FrameTimes(const Table& world, double dt) : world_(world), cycle_{dt} {
    if (const Node* node = world.source().find("frame_time"); node && node->is(Node::Kind::List)) {
      cycle_ = world.numbers("frame_time");
      if (cycle_.empty()) world.fail("frame_time", "the list is empty");
    } else if (node != nullptr) {
      formula_ = world.formula("frame_time", {"step", "dt"});
      dt_ = dt;
    }
    for (const Table& lag : chosen_tables(world, "lag")) {
      lag.allow_only({"step", "every", "length"});
      const int every = lag.integer("every", 1, limits::kSteps, 0);
      const int first =
          every == 0 || lag.has("step") ? lag.integer("step", 1, limits::kSteps) : every;
      spikes_.insert({first, {every, step_length(lag, "length", lag.positive("length"))}});
    }
  }

  // Steps are asked for in order.
  double next(int step) {
    const double arguments[] = {static_cast<double>(step), dt_};
    const double usual =
        formula_ ? formula_(arguments) : cycle_[static_cast<std::size_t>(step - 1) % cycle_.size()];
    double spike = 0;
    while (auto due = spikes_.extract(step)) {
      if (++hits_ > limits::kUnevenSteps) {
        world_.fail("lag", fmt::format("over the limit of {} spikes", limits::kUnevenSteps));
      }
      spike = std::max(spike, due.mapped().length);
      due.key() += due.mapped().every;
      if (due.key() > step) spikes_.insert(std::move(due));
    }
    return spike > 0 ? spike : step_length(world_, "frame_time", usual);
  }

 private:
  struct Spike {
    int every = 0;
    double length = 0;
  };

  const Table& world_;
  std::vector<double> cycle_;
  Formula formula_;
  double dt_ = 0;
  int hits_ = 0;
  std::multimap<int, Spike> spikes_;  // By the step at which each is next due.
};

void read_uneven_steps(const Table& world, Scene& scene) {
  FrameTimes times(world, scene.world.dt);
  const double duration = world.positive("duration", 0);
  std::vector<double> frames;
  double elapsed = 0;
  for (int step = 1; duration > 0 ? elapsed < duration * (1 - 1e-9) : step <= scene.steps; ++step) {
    if (std::max(step, scene.steps) > limits::kUnevenSteps) {
      world.fail(duration > 0 ? "duration" : "steps",
                 fmt::format("over the limit of {} uneven steps", limits::kUnevenSteps));
    }
    elapsed += frames.emplace_back(times.next(step));
  }
  scene.steps = static_cast<int>(frames.size());
  scene.step_lengths = frames;
  if (world.has("max_dt")) {
    const double clamp = step_length(world, "max_dt", world.positive("max_dt"));
    for (double& length : scene.step_lengths) length = std::min(length, clamp);
    scene.frame_lengths = std::move(frames);
  }
}

Bounds read_bounds(const Table& world, const Units& units) {
  const std::vector<double> edges = world.numbers("bounds");
  if (edges.size() != 4) world.fail("bounds", "expected [left, bottom, right, top]");
  Vec2 low = units.vector({edges[0], edges[1]});
  Vec2 high = units.vector({edges[2], edges[3]});
  if (units.y_down && low.y > high.y) std::swap(low.y, high.y);
  if (low.x >= high.x || low.y >= high.y) {
    world.fail("bounds", "left must be less than right, and bottom less than top");
  }
  within(world, "bounds", high.x - low.x, limits::kShortestEdge, limits::kShapeReach);
  within(world, "bounds", high.y - low.y, limits::kShortestEdge, limits::kShapeReach);
  const auto edge = [&](double value) { return bounded(world, "bounds", value); };
  return {edge(low.x), edge(low.y), edge(high.x), edge(high.y)};
}

Mixing read_mixing(const Table& world, std::string_view key, Mixing fallback) {
  return static_cast<Mixing>(world.choice(key,
                                          {"geometric_mean", "min", "max", "multiply", "average"},
                                          static_cast<std::size_t>(fallback)));
}

}  // namespace

void read_time(const Table& root, Scene& scene) {
  const Table world = root.table("world");
  world.allow_only(keys::kWorld);
  forbid_both(world, "hz", "dt");
  forbid_both(world, "steps", "duration");
  scene.world.dt = world.has("dt") ? step_length(world, "dt", world.positive("dt"))
                                   : 1 / within(world, "hz", world.positive("hz", 60), 0.1, 1e6);
  scene.steps = world.integer("steps", 1, limits::kSteps, 600);
  if (world.has("duration")) {
    const double steps = std::max(1.0, std::round(world.positive("duration") / scene.world.dt));
    if (steps > limits::kSteps) {
      world.fail("duration", fmt::format("over the limit of {} steps", limits::kSteps));
    }
    scene.steps = static_cast<int>(steps);
  }
  if (world.has("frame_time") || world.has("lag") || world.has("max_dt")) {
    read_uneven_steps(world, scene);
  }
}

void read_world(const Table& root, Scene& scene) {
  const Table table = root.table("world");
  const Units& units = scene.units;
  World& world = scene.world;
  world.gravity = read_vector(table, "gravity", units, world.gravity);
  world.sleep = table.boolean("sleep", false);
  world.friction_mixing = read_mixing(table, "friction_mixing", world.friction_mixing);
  world.restitution_mixing = read_mixing(table, "restitution_mixing", world.restitution_mixing);
  if (table.has("bounds")) {
    world.bounds = read_bounds(table, units);
  } else if (table.has("bounds_material")) {
    table.fail("bounds_material", "needs bounds too");
  }
  if (table.has("central_force")) {
    const Table force = table.table("central_force");
    force.allow_only({"center", "strength"});
    const double strength = force.number("strength") * units.meters * units.meters * units.meters;
    world.central_force = {read_vector(force, "center", units),
                           within(force, "strength", strength, -1e18, 1e18)};
  }
}

}  // namespace physbench
