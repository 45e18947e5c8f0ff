#include <algorithm>

#include "rule_set.hpp"

namespace physbench {
namespace {

// A gear comes after its two joints, so one pass is enough.
void end_orphaned_joints(Moment& moment, std::span<const BodyId> removed,
                         std::vector<JointId>* ended) {
  for (JointId id = 0; id < moment.joints.size(); ++id) {
    const Joint& joint = moment.joints[id].joint;
    const bool orphaned = std::ranges::binary_search(removed, joint.a) ||
                          std::ranges::binary_search(removed, joint.b) ||
                          (joint.kind == JointKind::Gear && !(moment.joints[joint.joint_a].alive &&
                                                              moment.joints[joint.joint_b].alive));
    if (!orphaned || !moment.joints[id].alive) continue;
    moment.joints[id].alive = false;
    if (ended != nullptr) ended->push_back(id);
  }
}

}  // namespace

void carry_out(Orders orders, std::span<const JointId> broken, Moment& moment) {
  moment.commands = std::move(orders.commands);
  auto label = orders.labels.begin();
  auto joint_name = orders.joint_names.begin();
  std::vector<BodyId> removed;
  bool joints_removed = false;
  for (const Command& command : moment.commands) {
    switch (command.kind) {
      case CommandKind::Add:
        moment.bodies.push_back({command.added.value(), std::move(*label++)});
        break;
      case CommandKind::Remove:
        removed.push_back(command.body);
        break;
      case CommandKind::SetType:
        moment.bodies[command.body].body.type = command.type;
        break;
      case CommandKind::SetShapes:
        moment.bodies[command.body].body.shapes = command.shapes;
        moment.bodies[command.body].label.shape_names = orders.shape_names[command.body];
        break;
      case CommandKind::SetFilter:
        for (Shape& shape : moment.bodies[command.body].body.shapes) shape.filter = command.filter;
        break;
      case CommandKind::SetMotor:
        moment.joints[command.joint].joint.motor = command.motor;
        break;
      case CommandKind::SetTarget:
        moment.joints[command.joint].joint.target = command.linear;
        break;
      case CommandKind::AddJoint:
        for (const Joint& joint : command.added_joints) {
          moment.joints.push_back({joint, std::move(*joint_name++)});
        }
        break;
      case CommandKind::RemoveJoint:
        moment.joints[command.joint].alive = false;
        joints_removed = true;
        break;
      case CommandKind::Force:
      case CommandKind::Impulse:
      case CommandKind::SetVelocity:
      case CommandKind::SetPose:
        break;
    }
  }
  std::ranges::sort(removed);
  if (joints_removed || !removed.empty()) end_orphaned_joints(moment, removed, nullptr);

  moment.broken_joints.clear();
  for (const JointId id : broken) {
    LabeledJoint& joint = moment.joints[id];
    // An engine that loses any other joint is still held to it.
    if (!joint.alive || !joint.joint.break_force) continue;
    joint.alive = false;
    moment.broken_joints.push_back(id);
  }
  if (!moment.broken_joints.empty()) end_orphaned_joints(moment, {}, &moment.broken_joints);
  std::ranges::sort(moment.broken_joints);
}

}  // namespace physbench
