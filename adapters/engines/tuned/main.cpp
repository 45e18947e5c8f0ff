#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>

#include "adapters/common/settings.hpp"
#include "adapters/common/survey.hpp"
#include "scenarios/geometry/geometry.hpp"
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
    world_.set_threads(count_of(settings, "threads"));
    for (const Body& body : world.bodies) add(body);
    for (const Joint& joint : world.joints) add(joint);
  }

  void step(double dt) override {
    declining_bad_input([&] {
      if (central_force_) pull(*central_force_, dt);
      world_.step(dt);
    });
    for (const tuned::JointId handle : world_.broken_joints()) {
      const auto found = std::find(joints_.begin(), joints_.end(), handle);
      broken_.push_back(static_cast<JointId>(found - joints_.begin()));
    }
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
      contacts.push_back({a, b, translate(event.point), translate(event.normal), event.impulse,
                          event.sensor, static_cast<ShapeIndex>(event.shape_tag_a),
                          static_cast<ShapeIndex>(event.shape_tag_b)});
    }
  }

  void read_broken_joints(std::vector<JointId>& joints) const override {
    joints.insert(joints.end(), broken_.begin(), broken_.end());
  }

  void answer(const Query& query, std::vector<Hit>& hits) override {
    found_.clear();
    declining_bad_input([&] { ask(query); });
    for (const tuned::QueryHit& hit : found_) {
      hits.push_back({static_cast<BodyId>(hit.tag), static_cast<ShapeIndex>(hit.shape_tag),
                      hit.fraction, translate(hit.point), translate(hit.normal)});
    }
  }

  std::size_t save(int slot) override {
    Saved& saved = slots_[slot];
    world_.save(saved.snapshot);
    saved.roster = roster_;
    saved.joints = joints_;
    saved.broken = broken_;
    return saved.snapshot.bytes();
  }

  void restore(int slot) override {
    const Saved& saved = slots_.at(slot);
    world_.restore(saved.snapshot);
    roster_ = saved.roster;
    joints_ = saved.joints;
    broken_ = saved.broken;
  }

 private:
  struct Member {
    tuned::BodyId handle;
    bool dynamic = false;
  };
  struct Saved {
    tuned::Snapshot snapshot;
    std::vector<Member> roster;
    std::vector<tuned::JointId> joints;
    std::vector<JointId> broken;
  };

  void add(const Body& body) {
    if (body.id >= roster_.size()) roster_.resize(body.id + 1);
    roster_[body.id] = {world_.add_body(translate(body)), body.type == BodyType::Dynamic};
  }

  /// A gear on a joint that has ended has ended too.
  void add(const Joint& joint) {
    tuned::JointDef def = translate(joint);
    def.a = roster_.at(joint.a).handle;
    def.b = roster_.at(joint.b).handle;
    bool lives = world_.contains(def.a) && world_.contains(def.b);
    if (joint.kind == JointKind::Gear) {
      def.joint_a = joints_.at(joint.joint_a);
      def.joint_b = joints_.at(joint.joint_b);
      lives = world_.contains(def.joint_a) && world_.contains(def.joint_b);
    }
    joints_.push_back(lives ? world_.add_joint(def) : tuned::JointId{});
  }

  void ask(const Query& query) {
    tuned::QueryFilter filter{query.category, query.mask};
    if (query.ignore) filter.ignore = roster_.at(*query.ignore).handle;
    const tuned::Vec2 from = translate(query.from), to = translate(query.to);
    const auto keep = [&](const std::optional<tuned::QueryHit>& hit) {
      if (hit) found_.push_back(*hit);
    };
    switch (query.kind) {
      case QueryKind::Ray:
        return keep(world_.cast_ray(from, to, filter));
      case QueryKind::RayAll:
        return world_.cast_ray_all(from, to, found_, filter);
      case QueryKind::ShapeCast:
        points_.clear();
        for (const Vec2 point : query.points) points_.push_back(translate(point));
        return keep(world_.cast_shape(points_, query.radius, from, to, filter));
      case QueryKind::PointOverlap:
        return world_.overlap_point(from, found_, filter);
      case QueryKind::BoxOverlap:
        return world_.overlap_box(from, to, found_, filter);
    }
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
    const tuned::JointId joint =
        command.joint < joints_.size() ? joints_[command.joint] : tuned::JointId{};
    switch (command.kind) {
      case CommandKind::Add:
        break;
      case CommandKind::SetMotor:
        if (!world_.contains(joint)) break;
        return world_.set_motor(joint, tuned::Motor{command.motor.speed, command.motor.max_force});
      case CommandKind::SetTarget:
        if (world_.contains(joint)) world_.set_target(joint, linear);
        break;
      case CommandKind::AddJoint:
        for (const Joint& added : command.added_joints) add(added);
        break;
      case CommandKind::RemoveJoint:
        if (world_.contains(joint)) world_.remove_joint(joint);
        break;
      case CommandKind::SetShapes:
        for (const tuned::ShapeId shape : world_.shapes(member.handle)) world_.remove_shape(shape);
        for (ShapeIndex i = 0; i < command.shapes.size(); ++i) {
          world_.add_shape(member.handle, translate(command.shapes[i], i));
        }
        break;
      case CommandKind::SetFilter:
        for (const tuned::ShapeId shape : world_.shapes(member.handle)) {
          world_.set_filter(shape, translate(command.filter));
        }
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
  std::vector<Member> roster_;          ///< By body id.
  std::vector<tuned::JointId> joints_;  ///< By joint id.
  std::vector<JointId> broken_;
  std::map<int, Saved> slots_;
  std::vector<tuned::QueryHit> found_;
  std::vector<tuned::Vec2> points_;
};

class TunedEngine final : public Engine {
 public:
  EngineInfo info() const override {
    const tuned::Settings shipped;
    EngineInfo info;
    info.name = "tuned";
    info.version = PHYSBENCH_VERSION;
    info.float_bits = 32;
    info.position_bits = 64;
    info.instruction_set = tuned::instruction_set();
    info.features = {
        .joints = true, .commands = true, .contacts = true, .snapshots = true, .bullets = true};
    info.understands = {Extension::Capsule,
                        Extension::CornerRadius,
                        Extension::OneWay,
                        Extension::SurfaceSpeed,
                        Extension::RollingResistance,
                        Extension::Wheel,
                        Extension::Gear,
                        Extension::Pulley,
                        Extension::Target,
                        Extension::AngularSpring,
                        Extension::BreakForce,
                        Extension::SetMotor,
                        Extension::AddJoint,
                        Extension::RemoveJoint,
                        Extension::SetShapes,
                        Extension::SetFilter,
                        Extension::ContactShapes,
                        Extension::Ray,
                        Extension::RayAll,
                        Extension::ShapeCast,
                        Extension::PointOverlap,
                        Extension::BoxOverlap};
    SettingInfo substeps =
        effort_setting({"substeps", "Substeps in each step", "settings.substeps = {};"},
                       shipped.substeps, kMostSubsteps);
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
    SettingInfo threads =
        count_setting({"threads", "Threads that share a step", "world.set_threads({});"}, 1, {});
    threads.max = 64;
    info.settings = {substeps, hertz, slop, threads,
                     number_setting({"time_to_sleep", "Seconds at rest before a body sleeps",
                                     "settings.time_to_sleep = {};"},
                                    shipped.time_to_sleep)};
    return info;
  }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& differences) override {
    differences.setup = setup_of(world);
    return declining_bad_input([&] { return std::make_unique<TunedWorld>(world, settings); });
  }
};

}  // namespace
}  // namespace physbench::tuned_adapter

int main() {
  physbench::tuned_adapter::TunedEngine engine;
  return physbench::serve(engine);
}
