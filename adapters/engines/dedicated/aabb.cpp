#include "scenarios/geometry/vec2.hpp"
#include "structure.hpp"

namespace physbench::platformer {
namespace {

class AabbWorld final : public WorldHandle {
 public:
  AabbWorld(const World& world, const Body& character)
      : states_(starting_states(world)),
        character_(character.id),
        box_(upright_box(character, character.shapes[0])),
        origin_{character.position.x - box_.center[0], character.position.y - box_.center[1]},
        velocity_(character.velocity),
        steering_(character),
        gravity_(world.gravity.y * character.gravity_scale) {
    for (const Body& body : world.bodies) {
      if (body.id == character_) continue;
      for (const Shape& shape : body.shapes) walls_.push_back(upright_box(body, shape));
    }
  }

  void step(double dt) override {
    velocity_ += steering_.gain(dt);
    std::array velocity{velocity_.x, velocity_.y + gravity_ * dt};
    dedicated::move_and_collide(box_, velocity, walls_, dt);
    velocity_ = {velocity[0], velocity[1]};
  }

  void read(std::vector<BodyState>& bodies) const override {
    for (BodyState state : states_) {
      if (state.id == character_) {
        state.position = {box_.center[0] + origin_.x, box_.center[1] + origin_.y};
        state.velocity = velocity_;
      }
      bodies.push_back(state);
    }
  }

  void apply(const Command& command) override { steering_.apply(command, velocity_); }

 private:
  std::vector<BodyState> states_;
  BodyId character_;
  dedicated::Aabb box_;
  Vec2 origin_;  ///< Of the body, from the box's center.
  Vec2 velocity_;
  Steering steering_;
  double gravity_;
  std::vector<dedicated::Aabb> walls_;
};

class AabbEngine final : public Engine {
 public:
  EngineInfo info() const override { return describe("aabb", {}); }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings& /*settings*/,
                                     Differences& differences) override {
    const Body& character = find_character(world, differences);
    for (const double restitution : restitutions(world, character)) {
      if (restitution != 0) throw Unsupported("has no bounce");
    }
    if (character.bullet)
      differences.approximations.emplace_back("bullet: no continuous collision");
    return std::make_unique<AabbWorld>(world, character);
  }
};

}  // namespace
}  // namespace physbench::platformer

int main() {
  physbench::platformer::AabbEngine engine;
  return physbench::serve(engine);
}
