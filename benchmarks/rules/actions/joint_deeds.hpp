// The kinds of action that add, remove and drive joints.
#pragma once

#include <string>
#include <vector>

#include "trigger.hpp"

namespace physbench {

struct JointDeedKind {
  std::string name;
  std::vector<std::string> keys;  ///< Beside `joint`.
  Deed (*read)(const Table& table, const Trigger& trigger, RuleSetup& setup);
};

const std::vector<JointDeedKind>& joint_deed_kinds();

}  // namespace physbench
