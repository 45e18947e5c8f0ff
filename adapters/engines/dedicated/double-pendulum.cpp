#include "adapters/common/settings.hpp"
#include "adapters/common/survey.hpp"
#include "custom_engine/dedicated/double_pendulum.hpp"
#include "linkage.hpp"

namespace physbench {
namespace {

/// A rod as its lower body sees it.
struct Rod {
  BodyId upper = 0;
  BodyId lower = 0;
  Vec2 top;  ///< In the world, at the start.
  double length = 0;
};

Rod rod_from(const World& world, const Joint& joint, BodyId upper) {
  const Body& body = world.bodies[upper];
  const Vec2 anchor = joint.a == upper ? joint.anchor_a : joint.anchor_b;
  return {upper, joint.a == upper ? joint.b : joint.a, body.position + rotated(anchor, body.angle),
          joint.length};
}

/// The inner rod and the outer one.
std::array<Rod, 2> find_rods(const World& world) {
  const auto moves = [&](BodyId id) { return world.bodies[id].type == BodyType::Dynamic; };
  for (std::size_t first = 0; world.joints.size() == 2 && first < 2; ++first) {
    const Joint& inner = world.joints[first];
    const Joint& outer = world.joints[1 - first];
    if (inner.kind != JointKind::Distance || outer.kind != JointKind::Distance) break;
    if (moves(inner.a) == moves(inner.b) || !moves(outer.a) || !moves(outer.b)) continue;
    const Rod rod = rod_from(world, inner, moves(inner.a) ? inner.b : inner.a);
    if (outer.a == rod.lower || outer.b == rod.lower)
      return {rod, rod_from(world, outer, rod.lower)};
  }
  throw Unsupported(
      "takes only two bodies that hang in a row from a static one, by distance joints");
}

class PendulumWorld final : public WorldHandle {
 public:
  PendulumWorld(const World& world, int substeps)
      : world_(world), rods_(find_rods(world)), substeps_(substeps) {
    const double gravity = length(world.gravity);
    if (gravity > 0) down_ = world.gravity / gravity;
    pendulum_ = {world.bodies[rods_[0].lower].mass, world.bodies[rods_[1].lower].mass,
                 rods_[0].length, rods_[1].length, gravity};
    Vec2 upper_velocity;
    for (std::size_t i = 0; i < rods_.size(); ++i) {
      const Body& bob = world.bodies[rods_[i].lower];
      const Vec2 rod = point_of(bob) - rods_[i].top;
      if (bob.linear_damping > 0) throw Unsupported("has no air drag");
      if (rods_[i].length <= 0 || std::abs(length(rod) / rods_[i].length - 1) > 1e-6) {
        throw Unsupported("takes only rods that start at their length");
      }
      pendulum_.state[i] = std::atan2(cross(down_, rod), dot(down_, rod));
      pendulum_.state[i + 2] = cross(rod, bob.velocity - upper_velocity) / dot(rod, rod);
      upper_velocity = bob.velocity;
    }
  }

  void step(double dt) override {
    for (int i = 0; i < substeps_; ++i) pendulum_.step(dt / substeps_);
    time_ += dt;
  }

  void read(std::vector<BodyState>& bodies) const override {
    const std::size_t first = bodies.size();
    for (const Body& body : world_.bodies) bodies.push_back({body.id, body.position, body.angle});
    Vec2 center = rods_[0].top;
    Vec2 velocity;
    for (std::size_t i = 0; i < rods_.size(); ++i) {
      const Vec2 rod = rods_[i].length * rotated(down_, pendulum_.state[i]);
      center += rod;
      velocity += pendulum_.state[i + 2] * perpendicular(rod);
      bodies[first + rods_[i].lower] =
          linkage_state(world_.bodies[rods_[i].lower], center, velocity, time_);
    }
  }

 private:
  const World& world_;
  std::array<Rod, 2> rods_;
  int substeps_;
  Vec2 down_{0, -1};
  double time_ = 0;
  dedicated::DoublePendulum pendulum_;
};

class PendulumEngine final : public Engine {
 public:
  EngineInfo info() const override {
    EngineInfo info = linkage_info("double-pendulum");
    info.settings = {count_setting({"substeps", "Runge-Kutta steps for each step of the scene",
                                    "for (int i = 0, n = {}; i < n; ++i) pendulum.step(dt / n);"},
                                   1, {1, 2, 4})};
    return info;
  }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& differences) override {
    require_linkage(world, differences);
    return std::make_unique<PendulumWorld>(world, count_of(settings, "substeps"));
  }
};

}  // namespace
}  // namespace physbench

int main() {
  physbench::PendulumEngine engine;
  return physbench::serve(engine);
}
