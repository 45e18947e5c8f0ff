#include "import/box2d_joints.hpp"

#include "formula/portable_math.hpp"
#include "scenarios/vec2.hpp"

namespace physbench {

void add_box2d_joint(const std::string& type, LevelJoint entry, Level& level) {
  Joint& joint = entry.joint;
  if (type != "revolute" && type != "prismatic") joint.limit.reset();
  if (type != "revolute" && type != "prismatic" && type != "wheel") joint.motor.reset();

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
    if (entry.frequency > 0) level.losses.changed("soft weld joint, made rigid", entry.name);
  } else if (type == "wheel") {
    // The axle is pinned where the suspension holds it now.
    const Body& a = level.bodies[joint.a].body;
    const Body& b = level.bodies[joint.b].body;
    const Vec2 axle = b.position + portable::rotated(joint.anchor_b, b.angle);
    joint.kind = JointKind::Revolute;
    joint.anchor_a = portable::rotated(axle - a.position, -a.angle);
    joint.reference_angle = b.angle - a.angle;
    level.losses.changed("wheel joint, made revolute with no suspension", entry.name);
  } else {
    level.losses.left_out(type + " joint", entry.name);
    return;
  }
  level.joints.push_back(std::move(entry));
}

}  // namespace physbench
