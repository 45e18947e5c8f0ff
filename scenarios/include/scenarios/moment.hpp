// A run at one instant, as judges, rules and recorders see it.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "scenarios/scene.hpp"

namespace physbench {

/// Every living body, container walls too, in order of id.
using Frame = std::vector<BodyState>;

/// Null if the frame has no such body.
inline const BodyState* find_body(const Frame& frame, BodyId id) {
  if (id < frame.size() && frame[id].id == id) return &frame[id];
  const auto found =
      std::lower_bound(frame.begin(), frame.end(), id,
                       [](const BodyState& body, BodyId key) { return body.id < key; });
  return found != frame.end() && found->id == id ? &*found : nullptr;
}

enum class ContactPhase { Begin, Persist, End };

/// One pair of bodies, a < b, in one step. A pair ends once: when it parts or one is removed.
struct ContactEvent {
  BodyId a = 0;
  BodyId b = 0;
  ContactPhase phase = ContactPhase::Begin;
  bool sensor = false;
  Vec2 point;
  Vec2 normal;                    ///< From a to b.
  std::optional<double> impulse;  ///< N·s over the step; absent if the engine cannot tell.
  double approach_speed = 0;      ///< m/s along the normal before the step, from the body states.
};

struct LabeledJoint {
  Joint joint;        ///< With its present motor and target.
  std::string name;   ///< Empty if the scene gives none.
  bool alive = true;  ///< Until it is removed or breaks, or one of its bodies is removed.
};

struct Moment {
  int step = 0;
  double time = 0;
  double dt = 0;   ///< Of the step that led here; 0 at step 0.
  Frame frame;     ///< Angles are continuous, whatever the engine reports.
  Frame previous;  ///< One step earlier, before `commands`. At step 0, equal to `frame`.
  /// By id, every body that has ever existed, as created but with its present type.
  std::vector<LabeledBody> bodies;
  std::vector<Command> commands;       ///< Applied just before the step that led here.
  std::vector<ContactEvent> contacts;  ///< By (a, b). Empty unless World::contacts.
  std::vector<LabeledJoint> joints;    ///< By id, every joint that has ever existed.
};

}  // namespace physbench
