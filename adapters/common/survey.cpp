#include "survey.hpp"

#include <cmath>
#include <string>

namespace physbench {

void declare_shortest_length(const World& world, double shortest, Differences& differences) {
  for (const JointKind kind : {JointKind::Distance, JointKind::Spring}) {
    const bool lengthened = any_joint(world, [&](const Joint& joint) {
      const bool rope = kind == JointKind::Distance && joint.limit;
      return joint.kind == kind && (rope ? joint.limit->upper : joint.length) < shortest;
    });
    if (!lengthened) continue;
    differences.approximations.push_back(
        std::string(kind == JointKind::Spring ? "spring" : "distance") + " joint: at least " +
        std::to_string(std::lround(shortest * 1000)) + " mm long");
  }
}

void declare_dragged_spin(const World& world, Differences& differences) {
  if (any_joint(world, [&](const Joint& joint) {
        return joint.kind == JointKind::Target &&
               (is_arrival(world, joint) || !world.bodies[joint.b].fixed_rotation);
      })) {
    differences.approximations.emplace_back("target joint: also slows its body's spin");
  }
}

void declare_jointed_awake(const World& world, Differences& differences) {
  const auto asleep = [&world](BodyId id) {
    return world.sleep && !world.bodies[id].awake && world.bodies[id].type == BodyType::Dynamic;
  };
  if (std::any_of(world.joints.begin(), world.joints.end(),
                  [&](const Joint& joint) { return asleep(joint.a) || asleep(joint.b); })) {
    differences.approximations.emplace_back("sleep: jointed bodies start awake");
  }
}

}  // namespace physbench
