// An engine for testing the protocol: bodies fall and never collide, and every feature is there.
#pragma once

#include <map>

#include "physbench/engine.hpp"

namespace physbench::testing {

class BallisticWorld : public WorldHandle {
 public:
  explicit BallisticWorld(const World& world) : gravity_(world.gravity) {
    for (const Body& body : world.bodies) add(body);
  }

  void step(double dt) override {
    for (auto& [id, body] : bodies_) {
      BodyState& state = body.state;
      if (body.type == BodyType::Static) continue;
      if (body.type == BodyType::Dynamic) {
        state.velocity = {state.velocity.x + gravity_.x * dt, state.velocity.y + gravity_.y * dt};
      }
      state.position = {state.position.x + state.velocity.x * dt,
                        state.position.y + state.velocity.y * dt};
      state.angle += state.angular_velocity * dt;
    }
  }

  void read(std::vector<BodyState>& bodies) const override {
    for (const auto& [id, body] : bodies_) bodies.push_back(body.state);
  }

  void apply(const Command& command) override {
    if (command.kind == CommandKind::Add) add(*command.added);
    if (command.kind == CommandKind::Remove) bodies_.erase(command.body);
    if (command.kind == CommandKind::SetVelocity) {
      bodies_.at(command.body).state.velocity = command.linear;
    }
  }

  /// Pretends that each body touches the first, with an impulse only for odd ids.
  void read_contacts(std::vector<Contact>& contacts) const override {
    for (const auto& [id, body] : bodies_) {
      const BodyId first = bodies_.begin()->first;
      if (id == first) continue;
      contacts.push_back({first, id, body.state.position, {0, 1}, {}, false, 3, 4});
      if (id % 2 == 1) contacts.back().impulse = 0.1 * id;
    }
  }

  /// Pretends that a query with any mask hits every body.
  void answer(const Query& query, std::vector<Hit>& hits) override {
    for (const auto& [id, body] : bodies_) {
      if (query.mask != 0 && id != query.ignore) hits.push_back({id, 2, 0.5, query.to, {0, 1}});
    }
  }

  std::size_t save(int slot) override {
    slots_[slot] = bodies_;
    return bodies_.size() * sizeof(Particle);
  }

  void restore(int slot) override { bodies_ = slots_.at(slot); }

 private:
  struct Particle {
    BodyType type;
    BodyState state;
  };

  void add(const Body& b) {
    bodies_[b.id] = {b.type, {b.id, b.position, b.angle, b.velocity, b.angular_velocity, b.awake}};
  }

  Vec2 gravity_;
  std::map<BodyId, Particle> bodies_;
  std::map<int, std::map<BodyId, Particle>> slots_;
};

class BallisticEngine : public Engine {
 public:
  EngineInfo info() const override {
    return {.name = "ballistic",
            .version = "1",
            .float_bits = 64,
            .features = {.commands = true, .contacts = true, .snapshots = true}};
  }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings&, Differences&) override {
    return std::make_unique<BallisticWorld>(world);
  }
};

}  // namespace physbench::testing
