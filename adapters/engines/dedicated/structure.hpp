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

/// Takes the commands for a character.
class Steering {
 public:
  explicit Steering(const Body& character) : id_(character.id), mass_(character.mass) {}

  void apply(const Command& command, Vec2& velocity);
  /// The velocity that the forces since the last call add in a step.
  Vec2 gain(double dt);

 private:
  BodyId id_;
  double mass_;
  Vec2 force_;
};

/// A shape that is an upright box in the world.
dedicated::Aabb upright_box(const Body& body, const Shape& shape);

/// The restitution of the character against each other shape.
std::vector<double> restitutions(const World& world, const Body& character);

/// Every body as it starts.
std::vector<BodyState> starting_states(const World& world);

}  // namespace physbench::platformer
