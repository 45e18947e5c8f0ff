#include "box2d_joints.hpp"

#include <numbers>

#include "scenarios/formula/portable_math.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {

void add_box2d_joint(const std::string& type, LevelJoint entry, Level& level) {
  Joint& joint = entry.joint;
  if (type != "revolute" && type != "prismatic") joint.limit.reset();
  if (type != "revolute" && type != "prismatic" && type != "wheel") joint.motor.reset();
  if (type != "distance" && type != "weld" && type != "wheel" && type != "mouse")
    entry.frequency = 0;

  if (type == "revolute") {
    joint.kind = JointKind::Revolute;
  } else if (type == "prismatic") {
    joint.kind = JointKind::Prismatic;
  } else if (type == "distance") {
    joint.kind = entry.frequency > 0 ? JointKind::Spring : JointKind::Distance;
  } else if (type == "rope") {
    joint.kind = JointKind::Distance;
    joint.limit = {0, joint.length};
  } else if (type == "weld") {
    joint.kind = JointKind::Weld;
  } else if (type == "wheel") {
    joint.kind = JointKind::Wheel;
  } else if (type == "gear") {
    joint.kind = JointKind::Gear;
  } else if (type == "pulley") {
    joint.kind = JointKind::Pulley;
  } else if (type == "mouse" && entry.frequency > 0 && joint.max_force > 0) {
    joint.kind = JointKind::Target;
    joint.a = joint.b;
    joint.collide = false;
  } else {
    level.losses.left_out(type + " joint", entry.name);
    return;
  }
  level.joints.push_back(std::move(entry));
}

void match_box2d_springs(Level& level, const World& world) {
  for (std::size_t i = 0; i < level.joints.size(); ++i) {
    LevelJoint& entry = level.joints[i];
    const Joint& joint = world.joints[i];
    const bool wheel = joint.kind == JointKind::Wheel;
    if (entry.frequency <= 0 || (!wheel && joint.kind != JointKind::Spring)) continue;
    const Body& a = world.bodies[joint.a];
    const Body& b = world.bodies[joint.b];
    const auto placed = [](const Body& body, Vec2 local) {
      return body.position + portable::rotated(local, body.angle);
    };
    const Vec2 line = wheel ? portable::rotated(joint.axis, a.angle)
                            : placed(b, joint.anchor_b) - placed(a, joint.anchor_a);
    if (length(line) == 0) continue;
    // The line runs through b's anchor. Along it, 1/m = Σ 1/mass + lever²/inertia.
    double sliding = 0;
    double turning = 0;
    for (const Body* body : {&a, &b}) {
      if (body->type != BodyType::Dynamic) continue;
      const double lever =
          cross(placed(b, joint.anchor_b) - placed(*body, body->center_of_mass), line) /
          length(line);
      sliding += 1 / body->mass;
      turning += body->fixed_rotation ? 0 : lever * lever / body->inertia;
    }
    if (turning < 1e-9 * sliding) continue;
    const double omega = 2 * std::numbers::pi * entry.frequency;
    entry.joint.stiffness = omega * omega / (sliding + turning);
    entry.joint.damping = 2 * entry.damping_ratio * omega / (sliding + turning);
  }
}

}  // namespace physbench
