// Collects the commands of all actions and rules after one step.
#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "directory.hpp"
#include "rule_set.hpp"

namespace physbench {

/// The length of the step that follows `moment`, s.
inline double next_dt(const Scene& scene, const Moment& moment) {
  return moment.step < scene.steps ? scene.dt_of(moment.step + 1) : scene.world.dt;
}

/// Later orders see the effect of earlier ones. An order for a body that is gone, or that is
/// removed after this same step, is dropped; so is a push on a body that is not dynamic.
class OrderBook {
 public:
  /// The part of an explosion that one body took, N·s.
  struct Blast {
    BodyId body = 0;
    double impulse = 0;
  };

  OrderBook(const Moment& moment, Directory& directory) : moment_(moment), directory_(directory) {}

  /// Whether the body is in the frame and not yet removed.
  bool alive(BodyId id) const;
  /// The living bodies with this name or tag, in order of id.
  std::vector<BodyId> select(std::string_view selector) const;
  /// Of a body in the frame, as the orders so far leave it.
  BodyState state(BodyId id) const;
  BodyType type(BodyId id) const;
  Vec2 center_of_mass(BodyId id) const;
  /// Of a body in the frame: with the shapes that the orders so far leave it.
  const LabeledBody& shaped(BodyId id) const;

  // These see the bodies and joints that were added after this step too.
  /// The last that was added of the living bodies with this name or tag, but for `other`.
  std::optional<BodyId> newest(std::string_view selector, std::optional<BodyId> other = {}) const;
  /// Where it is now, and without its shapes.
  Body placed(BodyId id) const;
  /// The living ones, in order of id.
  std::vector<JointId> select_joints(std::string_view selector) const;
  const Joint& joint(JointId id) const;

  /// Returns the new id. If the name is taken, the body is called "name#id". Either way the name
  /// becomes a tag.
  BodyId add(LabeledBody added);
  void remove(BodyId id);
  void force(BodyId id, Vec2 linear, double angular);
  void impulse(BodyId id, Vec2 linear, double angular);
  void set_velocity(BodyId id, Vec2 linear, double angular);
  void set_pose(BodyId id, Vec2 position, double angle);
  void set_type(BodyId id, BodyType type);
  /// Takes the shapes and their names from `changed`.
  void set_shapes(LabeledBody changed);
  void set_filter(BodyId id, Filter filter);

  void add_joint(const Joint& joint, std::string name);
  // For a joint that select_joints() has just given.
  void remove_joint(JointId id);
  void set_motor(JointId id, JointMotor motor);
  void set_target(JointId id, Vec2 target);

  /// Pushes a body away from `center`, by `peak` N·s there and linearly less, to 0 at `radius`.
  void blast(BodyId id, Vec2 center, double radius, double peak);
  const std::vector<Blast>& blasts() const { return blasts_; }

  /// In order of body, and for one body in the order given. Commands for joints follow in the
  /// order given, and if there are any, bodies are removed last.
  Orders close() &&;

 private:
  bool pushable(BodyId id) const { return alive(id) && type(id) == BodyType::Dynamic; }
  BodyState& changed(BodyId id);
  void order(const Command& command);

  Joint& changed_joint(JointId id) { return joints_.try_emplace(id, joint(id)).first->second; }

  const Moment& moment_;
  Directory& directory_;
  std::multimap<BodyId, Command> commands_;
  std::vector<BodyLabel> labels_;
  std::set<BodyId> removed_;
  std::map<BodyId, BodyState> states_;
  std::map<BodyId, BodyType> types_;
  std::map<BodyId, LabeledBody> reshaped_;
  std::vector<Command> joint_commands_;
  std::vector<std::string> joint_names_;
  std::map<JointId, Joint> joints_;  ///< Those added or changed.
  std::set<JointId> removed_joints_;
  std::vector<Blast> blasts_;
};

}  // namespace physbench
