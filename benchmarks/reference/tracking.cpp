#include "tracking.hpp"

#include <map>

#include "benchmarks/judges/jury.hpp"
#include "benchmarks/runner/simulation.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/vec2.hpp"
#include "scenarios/support/disjoint_sets.hpp"

namespace physbench {
namespace {

constexpr int kSamples = 20;

Sighting first_sighting(const LabeledBody& labeled) {
  Sighting sighting{.id = labeled.body.id, .name = labeled.label.name, .round = true};
  for (const Shape& shape : labeled.body.shapes) {
    for_each_part(shape, [&](const Convex& part) {
      sighting.size = std::max(sighting.size, width_of(part));
      for (const Vec2 point : part.points) {
        sighting.reach = std::max(sighting.reach, length(point) + part.radius);
        sighting.round &= point == Vec2{};
      }
    });
  }
  return sighting;
}

// A link of a long rope is seen as a part of the rope, and not by itself.
void measure_machines(const World& world, std::vector<Sighting>& bodies) {
  DisjointSets machines(world.bodies.size());
  for (const Joint& joint : world.joints) {
    const auto moves = [&](BodyId id) { return world.bodies[id].type == BodyType::Dynamic; };
    if (moves(joint.a) && moves(joint.b)) machines.join(joint.a, joint.b);
  }
  std::map<BodyId, Bounds> boxes;
  for (const Body& body : world.bodies) {
    const auto [x, y] = body.position;
    Bounds& box = boxes.try_emplace(machines.root(body.id), Bounds{x, y, x, y}).first->second;
    box = {std::min(box.left, x), std::min(box.bottom, y), std::max(box.right, x),
           std::max(box.top, y)};
  }
  for (const Body& body : world.bodies) {
    const Bounds& box = boxes[machines.root(body.id)];
    bodies[body.id].machine = length({box.right - box.left, box.top - box.bottom});
  }
}

}  // namespace

TrackedRun track_run(Worker& worker, const Scene& scene, const Settings& settings, int last_step,
                     Deadline deadline) {
  Jury jury(scene);
  Simulation simulation(worker, scene, settings, {.contacts = jury.needs_contacts()});
  const Moment& now = simulation.now();
  const int stride = std::max(1, (scene.steps + kSamples - 1) / kSamples);
  TrackedRun run;
  std::vector<Sighting> bodies;
  while (true) {
    jury.observe(now);
    const std::size_t known = bodies.size();
    while (bodies.size() < now.bodies.size()) {
      bodies.push_back(first_sighting(now.bodies[bodies.size()]));
    }
    if (now.step == 0) measure_machines(scene.world, bodies);
    const bool sampled = now.step % stride == 0 || now.step == last_step;
    if (sampled) run.track.push_back({now.step});
    for (const BodyState& state : now.frame) {
      Sighting& body = bodies[state.id];
      if (state.id < known) {
        body.way += length(state.position - body.position);
        body.turn += std::abs(state.angle - body.angle);
      }
      body.position = state.position;
      body.angle = state.angle;
      if (!sampled || now.bodies[state.id].body.type != BodyType::Dynamic) continue;
      body.speed = length(state.velocity);
      body.spin = std::abs(state.angular_velocity);
      run.track.back().bodies.push_back(body);
    }
    const bool late = now.step > 0 && std::chrono::steady_clock::now() > deadline;
    if (now.step == last_step || (sampled && late)) break;
    simulation.advance(std::min(stride - now.step % stride, last_step - now.step));
  }
  const Measurements found = jury.conclude(now);
  for (const Expectation& law : scene.laws) {
    // Only at the scene's end should an overlap have cleared.
    if (now.step < scene.steps && law.law == "overlap") continue;
    const auto measured = found.find(law.metric);
    if (measured == found.end() || measured->second.value <= *law.max) continue;
    run.broken_law = law.law;
    break;
  }
  return run;
}

}  // namespace physbench
