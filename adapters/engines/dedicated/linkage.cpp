#include "linkage.hpp"

#include <set>

#include "adapters/common/survey.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

bool any_pair_collides(const World& world) {
  std::set<std::pair<BodyId, BodyId>> exempt;
  for (const Joint& joint : world.joints) {
    if (!joint.collide) exempt.insert(std::minmax(joint.a, joint.b));
  }
  // Grouped by filter, so that a large cloth costs no more than its joints.
  std::vector<std::pair<Filter, std::vector<BodyId>>> groups;
  for (const Body& body : world.bodies) {
    for (const Shape& shape : body.shapes) {
      if (shape.sensor) continue;
      auto group = std::find_if(groups.begin(), groups.end(),
                                [&](const auto& known) { return known.first == shape.filter; });
      if (group == groups.end()) group = groups.insert(group, {shape.filter, {}});
      group->second.push_back(body.id);
    }
  }
  const auto meet = [&](const std::vector<BodyId>& first, const std::vector<BodyId>& second) {
    return std::any_of(first.begin(), first.end(), [&](BodyId a) {
      return world.bodies[a].type == BodyType::Dynamic &&
             std::any_of(second.begin(), second.end(),
                         [&](BodyId b) { return a != b && !exempt.contains(std::minmax(a, b)); });
    });
  };
  for (const auto& first : groups) {
    for (const auto& second : groups) {
      if (filters_collide(first.first, second.first) && meet(first.second, second.second))
        return true;
    }
  }
  return false;
}

bool holds_center(const Body& body, Vec2 anchor) {
  return body.type == BodyType::Static || length(anchor - body.center_of_mass) < 1e-9;
}

}  // namespace

EngineInfo linkage_info(const std::string& name) {
  EngineInfo info;
  info.name = name;
  info.version = PHYSBENCH_VERSION;
  info.float_bits = 64;
#if defined(NDEBUG) && defined(__OPTIMIZE__)
  info.build_type = "release";
#else
  info.build_type = "debug";
#endif
  info.features.joints = true;
  return info;
}

std::vector<int> require_linkage(const World& world, Differences& differences) {
  std::vector<int> joints_of(world.bodies.size());
  for (const Joint& joint : world.joints) {
    const bool straight = joint.kind == JointKind::Distance || joint.kind == JointKind::Spring;
    if (!straight || joint.limit || !holds_center(world.bodies[joint.a], joint.anchor_a) ||
        !holds_center(world.bodies[joint.b], joint.anchor_b)) {
      throw Unsupported("takes only rods and springs without limits, between centers of mass");
    }
    ++joints_of[joint.a];
    ++joints_of[joint.b];
  }
  for (const Body& body : world.bodies) {
    if (body.type == BodyType::Static) continue;
    if (joints_of[body.id] == 0) throw Unsupported("takes no body without a joint");
    if (body.type == BodyType::Kinematic) throw Unsupported("takes no kinematic body");
    if (body.gravity_scale != 1) throw Unsupported("has one gravity for all bodies");
  }
  if (world.joints.empty()) throw Unsupported("takes no scene without joints");
  if (world.central_force) throw Unsupported("has no central force");
  if (any_pair_collides(world))
    throw Unsupported("has no collisions, and some bodies here could collide");
  if (world.sleep) differences.approximations.emplace_back("sleep: never");
  return joints_of;
}

Vec2 point_of(const Body& body) { return body.position + rotated(body.center_of_mass, body.angle); }

BodyState linkage_state(const Body& body, Vec2 center, Vec2 velocity, double time) {
  if (body.type == BodyType::Static) return {body.id, body.position, body.angle};
  const double spin = allowed_spin(body.type, body.fixed_rotation, body.angular_velocity);
  const double c = body.angular_damping;
  const double angle = body.angle + spin * (c > 0 ? -std::expm1(-c * time) / c : time);
  return {body.id, center - rotated(body.center_of_mass, angle), angle, velocity,
          spin * std::exp(-c * time)};
}

}  // namespace physbench
