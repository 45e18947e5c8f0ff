// The joints of a running world, with what an engine made of each.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "scenarios/geometry/vec2.hpp"

namespace physbench {

/// Keeps the rules of when a joint ends. Each `destroy` below takes the Parts of a joint that
/// does, and gets a gear before the joints that drive it.
template <class Parts>
class Links {
 public:
  struct Link {
    Joint joint;
    Parts parts;
    bool alive = true;
    Vec2 load;  ///< N, so far in this step.
  };

  /// Null once the joint has ended.
  Link* find(JointId id) { return links_.at(id).alive ? &links_[id] : nullptr; }
  const Link* find(JointId id) const { return links_.at(id).alive ? &links_[id] : nullptr; }

  /// Gives the joint the next id, and the parts that `make` returns. A gear on a joint that has
  /// ended is never made.
  template <class Make>
  JointId add(const Joint& joint, Make make) {
    const auto id = static_cast<JointId>(links_.size());
    const bool alive =
        joint.kind != JointKind::Gear || (find(joint.joint_a) && find(joint.joint_b));
    links_.push_back({joint, alive ? make() : Parts{}, alive});
    by_body_.resize(std::max<std::size_t>(by_body_.size(), std::max(joint.a, joint.b) + 1));
    by_body_[joint.a].push_back(id);
    if (joint.b != joint.a) by_body_[joint.b].push_back(id);
    if (joint.break_force) breakable_.push_back(id);
    return id;
  }

  /// Visits a body's living joints, oldest first.
  template <class Visit>
  void for_each_of(BodyId body, Visit visit) {
    if (body >= by_body_.size()) return;
    for (const JointId id : by_body_[body]) {
      if (Link* link = find(id)) visit(*link);
    }
  }

  template <class Destroy>
  void end(JointId id, Destroy destroy) {
    if (!find(id)) return;
    const auto finish = [&destroy](Link& link) {
      link.alive = false;
      destroy(link.parts);
    };
    for_each_of(links_[id].joint.b, [&](Link& other) {
      const Joint& gear = other.joint;
      if (gear.kind == JointKind::Gear && (gear.joint_a == id || gear.joint_b == id)) finish(other);
    });
    finish(links_[id]);
  }

  template <class Destroy>
  void end_all_of(BodyId body, Destroy destroy) {
    if (body >= by_body_.size()) return;
    for (const JointId id : by_body_[body]) end(id, destroy);
  }

  bool has_breakable() const { return !breakable_.empty(); }

  /// Call after each step of the engine. `force_of` takes a Link, and `share` times what it gives
  /// is that step's part of the mean force over the scene's step.
  template <class Force>
  void weigh(double share, Force force_of) {
    for (const JointId id : breakable_) {
      if (Link* link = find(id)) link->load += share * force_of(*link);
    }
  }

  /// Call after each step of the scene.
  template <class Destroy>
  void break_overloaded(Destroy destroy) {
    for (const JointId id : breakable_) {
      Link* link = find(id);
      if (link && length(std::exchange(link->load, {})) > *link->joint.break_force) {
        end(id, destroy);
        broken_.push_back(id);
      }
    }
  }

  void append_broken(std::vector<JointId>& ids) const {
    ids.insert(ids.end(), broken_.begin(), broken_.end());
  }

 private:
  std::vector<Link> links_;  ///< By id.
  std::vector<std::vector<JointId>> by_body_;
  std::vector<JointId> breakable_;
  std::vector<JointId> broken_;
};

}  // namespace physbench
