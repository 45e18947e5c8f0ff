// Recognizes the worlds that platformer code can take. Others throw Unsupported.
#pragma once

#include <string>
#include <vector>

#include "custom_engine/dedicated/aabb.hpp"
#include "physbench/engine.hpp"

namespace physbench::platformer {

EngineInfo describe(const std::string& name, std::vector<SettingInfo> settings);

/// Static bodies and dynamic ones of fixed rotation, all solid, steered by velocities and forces.
void require_plain_bodies(const World& world);

/// The one dynamic body of such a world, which is one upright box under vertical gravity. Declares
/// what a character controller leaves out.
const Body& find_character(const World& world, Differences& differences);

/// A world in which only the character moves. It takes the commands and reports the states.
class CharacterWorld : public WorldHandle {
 public:
  CharacterWorld(const World& world, const Body& character);

  void step(double dt) final;
  void read(std::vector<BodyState>& bodies) const final;
  void apply(const Command& command) final;

 private:
  /// Moves the character's box for a step, and returns where its center then is.
  virtual Vec2 move(Vec2& velocity, double dt) = 0;

  std::vector<BodyState> states_;
  BodyId id_;
  double mass_;
  Vec2 center_;
  Vec2 origin_;  ///< Of the body, from the box's center.
  Vec2 velocity_;
  Vec2 force_;  ///< Since the last step.
};

/// A shape that is an upright box in the world.
dedicated::Aabb upright_box(const Body& body, const Shape& shape);

/// The restitution of the character against each other shape.
std::vector<double> restitutions(const World& world, const Body& character);

/// Every body as it starts.
std::vector<BodyState> starting_states(const World& world);

}  // namespace physbench::platformer
