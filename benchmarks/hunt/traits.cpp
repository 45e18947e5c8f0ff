#include "traits.hpp"

#include <algorithm>
#include <set>

#include "scenarios/geometry/geometry.hpp"
#include "scenarios/model/kinds.hpp"

namespace physbench {
namespace {

constexpr double kFast = 10;  // m/s or rad/s.

std::string joints_trait(const Draft& draft) {
  std::set<JointKind> kinds;
  for (const DraftJoint& one : draft.joints) kinds.insert(one.joint.kind);
  return (kinds.size() > 1 ? "mixed" : std::string(name_of(*kinds.begin()))) + " joints";
}

bool is_off_center(const Body& body) {
  if (body.type != BodyType::Dynamic || density_of(body) == 0) return false;
  Body plain = body;
  set_mass_from_shapes(plain, 1);
  return length(plain.center_of_mass - body.center_of_mass) > 1e-6;
}

}  // namespace

std::vector<std::string> traits_of(const Draft& draft) {
  std::vector<std::string> traits;
  const auto of_bodies = [&](const char* trait, auto has) {
    if (std::ranges::any_of(draft.bodies, has, &DraftBody::body)) traits.emplace_back(trait);
  };
  const auto of_shapes = [&](const char* trait, auto has) {
    of_bodies(trait, [&](const Body& body) { return std::ranges::any_of(body.shapes, has); });
  };
  const auto of_joints = [&](const char* trait, auto has) {
    if (std::ranges::any_of(draft.joints, has, &DraftJoint::joint)) traits.emplace_back(trait);
  };
  if (!draft.joints.empty()) traits.push_back(joints_trait(draft));
  of_bodies("a kinematic body", [](const Body& body) { return body.type == BodyType::Kinematic; });
  of_bodies("an off-center mass", is_off_center);
  of_joints("a motor", [](const Joint& joint) { return joint.motor.has_value(); });
  of_joints("a limit", [](const Joint& joint) { return joint.limit.has_value(); });
  of_joints("an angular spring",
            [](const Joint& joint) { return joint.angular_spring.has_value(); });
  if (draft.scene.world.sleep) traits.emplace_back("sleep");
  of_bodies("damping",
            [](const Body& body) { return body.linear_damping + body.angular_damping > 0; });
  of_bodies("a gravity scale", [](const Body& body) { return body.gravity_scale != 1; });
  of_bodies("fixed rotation", [](const Body& body) { return body.fixed_rotation; });
  of_bodies("a bullet", [](const Body& body) { return body.bullet; });
  of_shapes("a conveyor", [](const Shape& shape) { return shape.surface_speed != 0; });
  of_shapes("a chain", [](const Shape& shape) { return shape.kind == ShapeKind::Chain; });
  of_shapes("restitution", [](const Shape& shape) { return shape.restitution > 0; });
  of_bodies("a fast body", [](const Body& body) {
    return length(body.velocity) >= kFast || std::abs(body.angular_velocity) >= kFast;
  });
  if (!draft.commands.empty())
    traits.push_back("the action " + std::string(name_of(draft.commands[0].command.kind)));
  return traits;
}

}  // namespace physbench
