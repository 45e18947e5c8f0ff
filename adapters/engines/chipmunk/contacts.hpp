// What a game's collision handler does: it mixes materials, turns contacts away and records them.
#pragma once

#include <optional>
#include <vector>

#include "adapters/common/one_way.hpp"
#include "translation.hpp"

namespace physbench::chipmunk {

/// Chipmunk multiplies two shapes' friction, and their restitution. This finds the factor to give
/// each shape so that the products follow another rule, which spares a callback for every contact.
class Factoring {
 public:
  explicit Factoring(Mixing rule) : rule_(rule) {}

  Mixing rule() const { return rule_; }
  /// Any rule factors while all dynamic shapes share one value. This names it.
  void expect_dynamic(double value) { common_ = value; }
  /// None if no factor is right against every shape that this one can meet.
  std::optional<double> factor(double value, bool dynamic) const;

 private:
  Mixing rule_;
  double common_ = 0;
};

/// Installs only the callbacks that the shapes so far need.
class Handler {
 public:
  Handler(cpSpace* space, const World& world);
  Handler(const Handler&) = delete;
  Handler& operator=(const Handler&) = delete;

  /// Gives one of Chipmunk's shapes its material and filter, from its user data.
  void dress(cpShape* piece);
  bool mixes_friction() const { return remix_friction_; }
  bool mixes_restitution() const { return remix_restitution_; }

  OneWayGate gate;
  std::vector<Contact> contacts;

 private:
  cpCollisionHandler& callbacks();
  static cpBool pre_solve(cpArbiter* arbiter, cpSpace* space, cpDataPointer self);
  static void post_solve(cpArbiter* arbiter, cpSpace* space, cpDataPointer self);
  bool admit(cpArbiter* arbiter, const cpShape* a, const cpShape* b);
  bool blocks(cpArbiter* arbiter, const cpShape* platform, const cpShape* visitor, cpVect normal);

  cpSpace* space_;
  Factoring friction_;
  Factoring restitution_;
  bool record_;
  bool remix_friction_ = false;
  bool remix_restitution_ = false;
  bool screen_pairs_ = false;
};

}  // namespace physbench::chipmunk
