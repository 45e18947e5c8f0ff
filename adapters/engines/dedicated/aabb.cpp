#include "scenarios/geometry/vec2.hpp"
#include "structure.hpp"

namespace physbench::platformer {
namespace {

class AabbWorld final : public CharacterWorld {
 public:
  AabbWorld(const World& world, const Body& character)
      : CharacterWorld(world, character),
        box_(upright_box(character, character.shapes[0])),
        gravity_(world.gravity.y * character.gravity_scale) {
    for (const Body& body : world.bodies) {
      if (body.id == character.id) continue;
      for (const Shape& shape : body.shapes) walls_.push_back(upright_box(body, shape));
    }
  }

 private:
  Vec2 move(Vec2& velocity, double dt) override {
    std::array falling{velocity.x, velocity.y + gravity_ * dt};
    dedicated::move_and_collide(box_, falling, walls_, dt);
    velocity = {falling[0], falling[1]};
    return {box_.center[0], box_.center[1]};
  }

  dedicated::Aabb box_;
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
