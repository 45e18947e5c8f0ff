#include <algorithm>
#include <numbers>

#include "jitter.hpp"
#include "quantities.hpp"
#include "readers.hpp"
#include "scenarios/formula/portable_math.hpp"
#include "scenarios/geometry/vec2.hpp"
#include "scenarios/support/disjoint_sets.hpp"
#include "scenarios/support/hasher.hpp"
#include "scenarios/support/limits.hpp"
#include "scenarios/support/random.hpp"

namespace physbench {
namespace {

constexpr double kUsualJitter = 1e-4;  // m.
constexpr double kNudgeSeconds = 0.1;

// For each body, the lowest id among those that joints tie it to. A free spring ties nothing.
std::vector<BodyId> linkages(const World& world) {
  DisjointSets groups(world.bodies.size());
  for (const Joint& joint : world.joints) {
    if (joint.kind == JointKind::Spring && !joint.limit) continue;
    const BodyId a = groups.root(joint.a);
    const BodyId b = groups.root(joint.b);
    groups.join(std::max(a, b), std::min(a, b));
  }
  std::vector<BodyId> leader(world.bodies.size());
  for (const Body& body : world.bodies) leader[body.id] = groups.root(body.id);
  return leader;
}

}  // namespace

void shake(World& world, double jitter, std::uint64_t seed) {
  const std::vector<BodyId> leader = linkages(world);
  std::vector<bool> held(leader.size());
  for (const Body& body : world.bodies) {
    if (body.type != BodyType::Dynamic) held[leader[body.id]] = true;
  }
  Random random(seed);
  std::vector<Vec2> offsets;
  for (Body& body : world.bodies) {
    const double distance = random.uniform(jitter, 2 * jitter);
    offsets.push_back(portable::rotated({distance, 0}, random.uniform(0, 2 * std::numbers::pi)));
    if (body.type != BodyType::Dynamic) continue;
    if (!held[leader[body.id]]) {
      body.position += offsets[leader[body.id]];
    } else if (body.awake) {
      body.velocity += offsets[body.id] / kNudgeSeconds;
    }
  }
}

void nudge(World& world, int number) {
  constexpr double kLastBit = 0x1p-23;
  const int bits = number % 2 == 1 ? (number + 1) / 2 : -number / 2;  // 1, -1, 2, -2...
  world.gravity = world.gravity * (1 + bits * kLastBit);
  Random random(static_cast<std::uint64_t>(number));
  const auto error = [&] { return random.uniform(-2 * kLastBit, 2 * kLastBit); };
  for (Body& body : world.bodies) {
    if (body.type != BodyType::Dynamic) continue;
    body.mass *= 1 + error();
    // A body at rest moves too, since rounding also breaks a perfect balance.
    if (body.awake) body.velocity += Vec2{error(), error()} * std::max(1.0, length(body.velocity));
  }
}

Ensemble read_ensemble(const Table& root, const Units& units) {
  const Table table = root.table("ensemble");
  table.allow_only({"size", "jitter", "shuffle", "mirror"});
  return {table.integer("size", 1, limits::kStarts, root.has("ensemble") ? 5 : 1),
          table.has("jitter")
              ? within(table, "jitter", units.length(table.non_negative("jitter", 0)), 0, 100)
              : kUsualJitter,
          table.boolean("shuffle", false), table.boolean("mirror", false)};
}

void vary_start(const Ensemble& ensemble, Scene& scene) {
  if (scene.start == 0) return;
  if (ensemble.jitter > 0) shake(scene.world, ensemble.jitter, derive_seed(scene.seed, "jitter"));
  if (ensemble.shuffle) scene.arrangement.shuffle = derive_seed(scene.seed, "shuffle");
  scene.arrangement.mirrored = ensemble.mirror && scene.start % 2 == 1;
}

}  // namespace physbench
