#include <algorithm>

#include "adapters/common/settings.hpp"
#include "custom_engine/dedicated/raycast_character.hpp"
#include "scenarios/geometry/vec2.hpp"
#include "structure.hpp"

namespace physbench::platformer {
namespace {

using dedicated::RaycastCharacter;

void add_edges(const Body& body, const Shape& shape, std::vector<RaycastCharacter::Edge>& edges) {
  switch (shape.kind) {
    case ShapeKind::Circle:
    case ShapeKind::Capsule:
      throw Unsupported("casts rays at straight edges only");
    case ShapeKind::Polygon:
    case ShapeKind::Chain:
      break;
  }
  const bool chain = shape.kind == ShapeKind::Chain;
  const std::size_t points = shape.vertices.size();
  for (std::size_t i = 0; i < (chain && !shape.loop ? points - 1 : points); ++i) {
    const Vec2 from = body.position + rotated(shape.vertices[i], body.angle);
    const Vec2 to = body.position + rotated(shape.vertices[(i + 1) % points], body.angle);
    edges.push_back({{from.x, from.y}, {to.x, to.y}});
    if (chain && !shape.one_sided) edges.push_back({{to.x, to.y}, {from.x, from.y}});
  }
}

class RaycastWorld final : public CharacterWorld {
 public:
  RaycastWorld(const World& world, const Body& body, const Settings& settings)
      : CharacterWorld(world, body), gravity_(-world.gravity.y * body.gravity_scale) {
    const dedicated::Aabb box = upright_box(body, body.shapes[0]);
    character_.position = {box.center[0], box.center[1]};
    character_.half_size = {box.half[0], box.half[1]};
    character_.skin = number_of(settings, "skin");
    character_.rays = count_of(settings, "rays");
    if (character_.skin >= std::min(box.half[0], box.half[1])) {
      throw Unsupported("the character is too small for its skin");
    }
    const std::vector<double> bounces = restitutions(world, body);
    for (const double bounce : bounces) {
      if (bounce != bounces[0]) throw Unsupported("bounces alike off every surface");
      character_.bounce = bounce;
    }
    for (const Body& other : world.bodies) {
      if (other.id == body.id) continue;
      for (const Shape& shape : other.shapes) add_edges(other, shape, edges_);
    }
  }

 private:
  Vec2 move(Vec2& velocity, double dt) override {
    character_.velocity = {velocity.x, velocity.y};
    character_.step(edges_, gravity_, dt);
    velocity = {character_.velocity.x, character_.velocity.y};
    return {character_.position.x, character_.position.y};
  }

  double gravity_;
  RaycastCharacter character_;
  std::vector<RaycastCharacter::Edge> edges_;
};

class RaycastEngine final : public Engine {
 public:
  EngineInfo info() const override {
    const RaycastCharacter shipped;
    SettingInfo skin = number_setting(
        {"skin", "How far inside the box the rays start, m", "character.skin = {};"}, shipped.skin);
    skin.min = 1e-6;
    SettingInfo rays =
        count_setting({"rays", "Rays from each leading side of the box", "character.rays = {};"},
                      shipped.rays, {2, 3, 4, 8});
    rays.min = 2;
    return describe("raycast", {skin, rays});
  }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& differences) override {
    const Body& character = find_character(world, differences);
    // A free body would slide down a slope on which a controller stands.
    if (world.commands.empty() || world.gravity.y * character.gravity_scale == 0) {
      throw Unsupported("needs a steered character under gravity");
    }
    return std::make_unique<RaycastWorld>(world, character, settings);
  }
};

}  // namespace
}  // namespace physbench::platformer

int main() {
  physbench::platformer::RaycastEngine engine;
  return physbench::serve(engine);
}
