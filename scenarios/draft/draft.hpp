// A scene as a program builds or edits it: plain lists, which become a readable scene file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenarios/format/loader.hpp"

namespace physbench {

/// Ids in a draft need only be unique, so that a part can go without renumbering the others.
struct DraftBody {
  Body body;
  BodyLabel label;
  std::optional<int> added_at;  ///< The step; absent if it is there from the start.
};

struct DraftJoint {
  JointId id = 0;
  Joint joint;
  std::string name;  ///< May be empty.
  std::optional<int> added_at;
};

/// Any command but Add and AddJoint, given at each of `count` steps in a row.
struct DraftCommand {
  int step = 0;
  int count = 1;
  Command command;
};

constexpr bool acts_on_joint(CommandKind kind) {
  return kind == CommandKind::SetMotor || kind == CommandKind::SetTarget ||
         kind == CommandKind::RemoveJoint;
}

/// The [ensemble] table.
struct DraftStarts {
  int size = 1;
  double jitter = 0;  ///< m.
  bool shuffle = false;
  bool mirror = false;
};

struct Draft {
  /// All but the bodies and joints. Its actions, rules, queries and measures are written as they
  /// were read. If it has any and its units are not SI, nothing below may come after the start.
  Scene scene;
  std::vector<DraftBody> bodies;  ///< In order of id.
  std::vector<DraftJoint> joints;
  std::vector<DraftCommand> commands;  ///< In order of step.
  DraftStarts starts;

  /// Null if it has gone.
  const DraftBody* find(BodyId id) const;
  DraftBody* find(BodyId id);
  /// Drops what refers to a missing body or joint, or comes after the last step.
  void drop_orphans();
};

/// An empty scene that is held to every law.
Draft empty_draft();
/// One start of a scene, as a scene of its own.
Draft draft_of(const Scene& scene);
DraftStarts starts_of(const SceneFile& file, const Scene& scene);

/// The scene file. It says `laws = true`, and waives the laws that the draft's scene lacks.
std::string to_toml(const Draft& draft);

/// The nearest number of so many significant digits.
double round_to_digits(double value, int digits);
/// The density that gives a body its mass, to 12 digits. 0 if its shapes have no area.
double density_of(const Body& body);

}  // namespace physbench
