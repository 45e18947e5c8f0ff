// What a game's contact listener does: it mixes materials, turns contacts away and records them.
#pragma once

#include <box2d/b2_world_callbacks.h>

#include <vector>

#include "adapters/common/one_way.hpp"
#include "translation.hpp"

namespace physbench::box2d {

class Listener final : public b2ContactListener {
 public:
  explicit Listener(const World& world);

  /// A world without a listener is spared its calls.
  bool is_needed_for(const Part& part) const {
    return remix_ || record_ || part.screened() || part.surface_speed != 0;
  }
  void record_sensors(b2World& world);

  OneWayGate gate{b2_linearSlop};
  std::vector<Contact> contacts;

 private:
  void BeginContact(b2Contact* contact) override;
  void PreSolve(b2Contact* contact, const b2Manifold* before) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

  Mixing friction_mixing_;
  Mixing restitution_mixing_;
  bool record_;
  bool remix_;
};

}  // namespace physbench::box2d
