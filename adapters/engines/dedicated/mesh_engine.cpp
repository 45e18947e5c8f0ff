#include "mesh_engine.hpp"

#include "adapters/common/settings.hpp"
#include "adapters/common/survey.hpp"
#include "custom_engine/dedicated/spring_mesh.hpp"
#include "linkage.hpp"

namespace physbench {
namespace {

using dedicated::SpringMesh;

/// SpringMesh::step is stable below 4. A rod spends 2 on stiffness and 1 on damping.
constexpr double kStabilityBudget = 3;

class MeshWorld final : public WorldHandle {
 public:
  MeshWorld(const World& world, const std::vector<int>& joints_of, int substeps)
      : world_(world), longest_substep_(world.dt / substeps) {
    mesh_.gravity_x = world.gravity.x;
    mesh_.gravity_y = world.gravity.y;
    for (const Body& body : world.bodies) {
      const Vec2 point = point_of(body);
      const Vec2 velocity = allowed_velocity(body.type, body.velocity);
      mesh_.knots.push_back({point.x, point.y, velocity.x, velocity.y,
                             body.type == BodyType::Dynamic ? 1 / body.mass : 0,
                             body.linear_damping});
    }
    for (const Joint& joint : world.joints) add_spring(joint, joints_of);
  }

  void step(double dt) override {
    const int count = std::max(1, static_cast<int>(std::ceil(dt / longest_substep_ - 1e-9)));
    for (int i = 0; i < count; ++i) mesh_.step(dt / count);
    time_ += dt;
  }

  void read(std::vector<BodyState>& bodies) const override {
    for (const Body& body : world_.bodies) {
      const SpringMesh::Knot& knot = mesh_.knots[body.id];
      bodies.push_back(linkage_state(body, {knot.x, knot.y}, {knot.vx, knot.vy}, time_));
    }
  }

 private:
  /// A static body may be held anywhere, so each of its anchors is a pinned knot of its own.
  std::size_t knot_at(BodyId id, Vec2 anchor) {
    const Body& body = world_.bodies[id];
    if (body.type == BodyType::Dynamic) return id;
    const Vec2 point = body.position + rotated(anchor, body.angle);
    mesh_.knots.push_back({.x = point.x, .y = point.y, .inverse_mass = 0});
    return mesh_.knots.size() - 1;
  }

  void add_spring(const Joint& joint, const std::vector<int>& joints_of) {
    const double h = longest_substep_;
    const double w = mesh_.knots[joint.a].inverse_mass * joints_of[joint.a] +
                     mesh_.knots[joint.b].inverse_mass * joints_of[joint.b];
    if (w == 0) return;
    SpringMesh::Spring spring{knot_at(joint.a, joint.anchor_a), knot_at(joint.b, joint.anchor_b),
                              joint.length, joint.stiffness, joint.damping};
    if (joint.kind == JointKind::Distance) {
      spring.stiffness = 2 / (w * h * h);
      spring.damping = 0.5 / (w * h);
    } else if (w * (spring.stiffness * h * h + 2 * spring.damping * h) > kStabilityBudget) {
      throw Unsupported("a spring is too stiff to be stable; raise the setting 'substeps'");
    }
    mesh_.springs.push_back(spring);
  }

  const World& world_;
  double longest_substep_;
  double time_ = 0;
  SpringMesh mesh_;
};

}  // namespace

EngineInfo MeshEngine::info() const {
  EngineInfo info = linkage_info(weave_ == Weave::Rope ? "rope" : "cloth");
  info.settings = {
      count_setting({"substeps", "Steps for each step of the scene; rods stiffen with its square",
                     "for (int i = 0, n = {}; i < n; ++i) mesh.step(dt / n);"},
                    8, {1, 2, 4, 8, 16, 32})};
  return info;
}

std::unique_ptr<WorldHandle> MeshEngine::build(const World& world, const Settings& settings,
                                               Differences& differences) {
  const std::vector<int> joints_of = require_linkage(world, differences);
  const bool branches = std::any_of(
      world.bodies.begin(), world.bodies.end(),
      [&](const Body& body) { return body.type == BodyType::Dynamic && joints_of[body.id] > 2; });
  if (branches && weave_ == Weave::Rope)
    throw Unsupported("a body has over two joints, so this is no rope");
  if (!branches && weave_ == Weave::Cloth)
    throw Unsupported("no body has over two joints, so this is no cloth");
  if (std::any_of(world.joints.begin(), world.joints.end(),
                  [](const Joint& joint) { return joint.kind == JointKind::Distance; })) {
    differences.approximations.emplace_back(
        "distance joint: the stiffest damped spring that is stable");
  }
  return std::make_unique<MeshWorld>(world, joints_of, count_of(settings, "substeps"));
}

}  // namespace physbench
