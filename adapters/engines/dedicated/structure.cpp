#include "structure.hpp"

#include <utility>

#include "adapters/common/survey.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench::platformer {

EngineInfo describe(const std::string& name, std::vector<SettingInfo> settings) {
  EngineInfo info;
  info.name = name;
  info.version = PHYSBENCH_VERSION;
  info.float_bits = 64;
  info.features.commands = true;
  info.settings = std::move(settings);
  return info;
}

void require_plain_bodies(const World& world) {
  if (world.central_force) throw Unsupported("has no central force");
  for (const CommandKind kind : world.commands) {
    if (kind != CommandKind::SetVelocity && kind != CommandKind::Force) {
      throw Unsupported("is steered by velocities and forces alone");
    }
  }
  for (const Body& body : world.bodies) {
    if (body.type == BodyType::Kinematic) throw Unsupported("has no kinematic bodies");
    if (body.type == BodyType::Dynamic && (!body.fixed_rotation || body.shapes.size() != 1)) {
      throw Unsupported("moves only single boxes of fixed rotation");
    }
  }
  if (any_shape(world,
                [](const Shape& shape) { return shape.sensor || shape.filter != Filter{}; })) {
    throw Unsupported("has no sensors or filters");
  }
}

const Body& find_character(const World& world, Differences& differences) {
  require_plain_bodies(world);
  const auto dynamic = [](const Body& body) { return body.type == BodyType::Dynamic; };
  if (std::count_if(world.bodies.begin(), world.bodies.end(), dynamic) != 1) {
    throw Unsupported("moves exactly one character among static bodies");
  }
  const Body& character = *std::find_if(world.bodies.begin(), world.bodies.end(), dynamic);
  if (character.linear_damping != 0) throw Unsupported("has no damping");
  if (world.gravity.x != 0 || world.gravity.y * character.gravity_scale > 0) {
    throw Unsupported("needs gravity that points straight down");
  }
  if (character.shapes[0].friction != 0) differences.approximations.emplace_back("friction: none");
  if (world.sleep) differences.approximations.emplace_back("sleep: none");
  return character;
}

CharacterWorld::CharacterWorld(const World& world, const Body& character)
    : states_(starting_states(world)),
      id_(character.id),
      mass_(character.mass),
      velocity_(character.velocity) {
  const dedicated::Aabb box = upright_box(character, character.shapes[0]);
  center_ = {box.center[0], box.center[1]};
  origin_ = character.position - center_;
}

void CharacterWorld::step(double dt) {
  velocity_ += std::exchange(force_, {}) * (dt / mass_);
  center_ = move(velocity_, dt);
}

void CharacterWorld::read(std::vector<BodyState>& bodies) const {
  for (BodyState state : states_) {
    if (state.id == id_) {
      state.position = center_ + origin_;
      state.velocity = velocity_;
    }
    bodies.push_back(state);
  }
}

void CharacterWorld::apply(const Command& command) {
  if (command.body != id_) return;
  if (command.kind == CommandKind::Force) {
    force_ += command.linear;
  } else {
    velocity_ = command.linear;
  }
}

dedicated::Aabb upright_box(const Body& body, const Shape& shape) {
  constexpr double kRounding = 1e-9;
  const char* const reason = "needs upright boxes";
  if (shape.kind != ShapeKind::Polygon || shape.vertices.size() != 4) throw Unsupported(reason);
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec2 side = rotated(shape.vertices[(i + 1) % 4] - shape.vertices[i], body.angle);
    if (std::min(std::abs(side.x), std::abs(side.y)) > kRounding) throw Unsupported(reason);
  }
  const Vec2 center =
      body.position + rotated(shape.vertices[0] + shape.vertices[2], body.angle) / 2;
  const Vec2 half = rotated(shape.vertices[2] - shape.vertices[0], body.angle) / 2;
  return {{center.x, center.y}, {std::abs(half.x), std::abs(half.y)}};
}

std::vector<double> restitutions(const World& world, const Body& character) {
  std::vector<double> values;
  for (const Body& body : world.bodies) {
    if (body.id == character.id) continue;
    for (const Shape& shape : body.shapes) {
      values.push_back(
          mix(world.restitution_mixing, character.shapes[0].restitution, shape.restitution));
    }
  }
  return values;
}

std::vector<BodyState> starting_states(const World& world) {
  std::vector<BodyState> states;
  for (const Body& body : world.bodies) {
    states.push_back(
        {body.id, body.position, body.angle, allowed_velocity(body.type, body.velocity)});
  }
  return states;
}

}  // namespace physbench::platformer
