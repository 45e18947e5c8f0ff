// A run at one instant, as judges, rules and recorders see it.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "scene.hpp"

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
  /// In Moment::shape_contacts: the shapes' names. Those of one body and one name count as one.
  std::string shape_a;
  std::string shape_b;
};

struct LabeledJoint {
  Joint joint;        ///< With its present motor and target.
  std::string name;   ///< Empty if the scene gives none.
  bool alive = true;  ///< Until it is removed or breaks, or one of its bodies is removed.
};

/// One query and what the engine found.
struct Answer {
  Query query;
  std::size_t source = 0;  ///< Its table, in Scene::queries.
  double tolerance = 0;    ///< m. How far a surface may be from its true place.
  std::vector<Hit> hits;   ///< Their shapes may not exist, and their numbers may be NaN.
};

struct Moment {
  int step = 0;
  double time = 0;
  double dt = 0;   ///< Of the step that led here; 0 at step 0.
  Frame frame;     ///< Angles are continuous, whatever the engine reports.
  Frame previous;  ///< One step earlier, before `commands`. At step 0, equal to `frame`.
  /// By id, every body that has ever existed, as created but with its present type and shapes.
  std::vector<LabeledBody> bodies;
  std::vector<Command> commands;       ///< Applied just before the step that led here.
  std::vector<ContactEvent> contacts;  ///< By (a, b). Empty unless World::contacts.
  /// The same for each pair of shapes' names. Empty unless World::contact_shapes.
  std::vector<ContactEvent> shape_contacts;
  /// Those that broke in the step that led here. They are no longer alive, but acted in it.
  std::vector<JointId> broken_joints;
  std::vector<Answer> answers;       ///< To the queries about `frame`.
  std::vector<LabeledJoint> joints;  ///< By id, every joint that has ever existed.
};

}  // namespace physbench
