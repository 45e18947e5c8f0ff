#include <map>
#include <stdexcept>
#include <string>

#include "common/settings.hpp"
#include "common/survey.hpp"
#include "scenarios/geometry.hpp"
#include "translation.hpp"

namespace physbench::tuned_adapter {
namespace {

/// The engine checks its input, and what it refuses is a scene that it does not support.
template <class Action>
auto declining_bad_input(Action action) {
  try {
    return action();
  } catch (const std::invalid_argument& error) {
    throw Unsupported(error.what());
  }
}

class TunedWorld final : public WorldHandle {
 public:
  TunedWorld(const World& world, const Settings& settings)
      : world_(translate(world, settings)), central_force_(world.central_force) {
    for (const Body& body : world.bodies) add(body);
    for (const Joint& joint : world.joints) {
      world_.add_joint(translate(joint, roster_[joint.a].handle, roster_[joint.b].handle));
    }
  }

  void step(double dt) override {
    declining_bad_input([&] {
      if (central_force_) pull(*central_force_, dt);
      world_.step(dt);
    });
  }

  void read(std::vector<BodyState>& bodies) const override {
    for (BodyId id = 0; id < roster_.size(); ++id) {
      if (!world_.contains(roster_[id].handle)) continue;
      const tuned::BodyState state = world_.state(roster_[id].handle);
      // The engine sets a kinematic body at rest aside, but that is not sleep.
      bodies.push_back({id, translate(state.position), state.angle, translate(state.velocity),
                        state.angular_velocity, state.awake || !roster_[id].dynamic});
    }
  }

  void apply(const Command& command) override {
    declining_bad_input([&] { carry_out(command); });
  }

  void read_contacts(std::vector<Contact>& contacts) const override {
    for (const tuned::ContactEvent& event : world_.contacts()) {
      const auto a = static_cast<BodyId>(event.tag_a);
      const auto b = static_cast<BodyId>(event.tag_b);
      if (event.phase == tuned::ContactPhase::End) continue;
      if (!roster_[a].dynamic && !roster_[b].dynamic) continue;
      contacts.push_back(
          {a, b, translate(event.point), translate(event.normal), event.impulse, event.sensor});
    }
  }

  std::size_t save(int slot) override {
    Saved& saved = slots_[slot];
    world_.save(saved.snapshot);
    saved.roster = roster_;
    return saved.snapshot.bytes();
  }

  void restore(int slot) override {
    const Saved& saved = slots_.at(slot);
    world_.restore(saved.snapshot);
    roster_ = saved.roster;
  }

 private:
  struct Member {
    tuned::BodyId handle;
    bool dynamic = false;
  };
  struct Saved {
    tuned::Snapshot snapshot;
    std::vector<Member> roster;
  };

  void add(const Body& body) {
    if (body.id >= roster_.size()) roster_.resize(body.id + 1);
    roster_[body.id] = {world_.add_body(translate(body)), body.type == BodyType::Dynamic};
  }

  /// One impulse before each step, as every engine gets. The engine's own attractor acts in each
  /// substep, which would be a kinder translation.
  void pull(const CentralForce& force, double dt) {
    for (const Member& member : roster_) {
      if (!member.dynamic || !world_.contains(member.handle)) continue;
      const tuned::BodyState state = world_.state(member.handle);
      if (!state.awake) continue;
      const tuned::Mass mass = world_.mass(member.handle);
      const Vec2 center =
          to_world({0, translate(state.position), state.angle}, translate(mass.center));
      world_.apply_impulse(member.handle,
                           translate(central_acceleration(force, center) * (mass.mass * dt)));
    }
  }

  void carry_out(const Command& command) {
    if (command.kind == CommandKind::Add) return add(command.added.value());
    Member& member = roster_.at(command.body);
    const tuned::Vec2 linear = translate(command.linear);
    switch (command.kind) {
      case CommandKind::SetMotor:  // These are not in its greeting, so never sent.
      case CommandKind::SetTarget:
      case CommandKind::AddJoint:
      case CommandKind::RemoveJoint:
      case CommandKind::SetShapes:
      case CommandKind::SetFilter:
      case CommandKind::Add:
        break;
      case CommandKind::Remove:
        return world_.remove_body(member.handle);
      case CommandKind::Force:
        return world_.apply_force(member.handle, linear, command.angular);
      case CommandKind::Impulse:
        return world_.apply_impulse(member.handle, linear, command.angular);
      case CommandKind::SetVelocity:
        return world_.set_velocity(member.handle, linear, command.angular);
      case CommandKind::SetPose:
        return world_.set_pose(member.handle, linear, command.angular);
      case CommandKind::SetType:
        world_.set_type(member.handle, translate(command.type));
        member.dynamic = command.type == BodyType::Dynamic;
    }
  }

  tuned::World world_;
  std::optional<CentralForce> central_force_;
  std::vector<Member> roster_;  ///< By body id.
  std::map<int, Saved> slots_;
};

class TunedEngine final : public Engine {
 public:
  EngineInfo info() const override {
    const tuned::Settings shipped;
    EngineInfo info;
    info.name = "tuned";
    info.version = PHYSBENCH_VERSION;
    info.float_bits = 32;
    info.instruction_set = tuned::instruction_set();
    info.features = {
        .joints = true, .commands = true, .contacts = true, .snapshots = true, .bullets = true};
    SettingInfo substeps =
        count_setting({"substeps", "Substeps in each step", "settings.substeps = {};"},
                      shipped.substeps, {1, 2, 4, 8, 16});
    substeps.max = 64;
    SettingInfo hertz =
        number_setting({"contact_hertz", "Stiffness of contacts, up to 0.135 of the substep rate",
                        "settings.contact_hertz = {};"},
                       shipped.contact_hertz);
    hertz.min = 1;
    SettingInfo slop = number_setting(
        {"slop", "The length that all tolerances are multiples of, m", "settings.slop = {};"},
        shipped.slop);
    slop.min = 1e-6;
    info.settings = {substeps, hertz, slop,
                     number_setting({"time_to_sleep", "Seconds at rest before a body sleeps",
                                     "settings.time_to_sleep = {};"},
                                    shipped.time_to_sleep)};
    return info;
  }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& /*differences*/) override {
    return declining_bad_input([&] { return std::make_unique<TunedWorld>(world, settings); });
  }
};

}  // namespace
}  // namespace physbench::tuned_adapter

int main() {
  physbench::tuned_adapter::TunedEngine engine;
  return physbench::serve(engine);
}
