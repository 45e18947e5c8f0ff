#include "world.hpp"

#include <map>
#include <memory>
#include <mutex>

#include "adapters/common/one_way.hpp"
#include "adapters/common/settings.hpp"
#include "adapters/common/survey.hpp"
#include "contacts.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench::box2d3 {
namespace {

// The mixing callbacks get no context, so each material's id carries the world's two rules.
constexpr int kRuleBits = 4;
/// As shipped.
constexpr float kJointDampingRatio = 2;

float mix_friction(float a, MaterialId rules, float b, MaterialId /*rules*/) {
  return static_cast<float>(mix(static_cast<Mixing>(rules >> kRuleBits), a, b));
}

float mix_restitution(float a, MaterialId rules, float b, MaterialId /*rules*/) {
  return static_cast<float>(mix(static_cast<Mixing>(rules % (1 << kRuleBits)), a, b));
}

b2BodyType type_of(BodyType type) {
  switch (type) {
    case BodyType::Static:
      return b2_staticBody;
    case BodyType::Kinematic:
      return b2_kinematicBody;
    case BodyType::Dynamic:
      break;
  }
  return b2_dynamicBody;
}

b2WorldDef definition_of(const World& world, const Settings& settings) {
  b2WorldDef definition = b2DefaultWorldDef();
  definition.gravity = to_engine(world.gravity);
  definition.enableSleep = world.sleep;
  definition.enableContinuous = flag_of(settings, "continuous");
  definition.restitutionThreshold = narrow(number_of(settings, "bounce_threshold"));
  definition.contactHertz = narrow(number_of(settings, "contact_hertz"));
  definition.contactDampingRatio = narrow(number_of(settings, "contact_damping_ratio"));
  push_speed_of(definition) = narrow(number_of(settings, "push_speed"));
  definition.maximumLinearSpeed = narrow(number_of(settings, "max_speed"));
  if (world.friction_mixing != Mixing::GeometricMean) definition.frictionCallback = mix_friction;
  if (world.restitution_mixing != Mixing::Max) definition.restitutionCallback = mix_restitution;
  return definition;
}

/// Box2D has room for only so many worlds, so one whose building fails must go too.
struct OwnedWorld {
  OwnedWorld(b2WorldDef definition, int thread_count)
      : threads(use_threads(thread_count, definition)), id(b2CreateWorld(&definition)) {}
  ~OwnedWorld() { b2DestroyWorld(id); }
  OwnedWorld(const OwnedWorld&) = delete;
  OwnedWorld& operator=(const OwnedWorld&) = delete;

  std::shared_ptr<void> threads;
  b2WorldId id;
};

void set_velocity(const Member& member, Vec2 velocity, double spin) {
  const Body& body = member.body;
  b2Body_SetLinearVelocity(member.handle, to_engine(velocity));
  b2Body_SetAngularVelocity(member.handle,
                            narrow(allowed_spin(body.type, body.fixed_rotation, spin)));
}

/// In this order, because moving the center of mass changes the velocity.
void set_mass_and_velocity(const Member& member, Vec2 velocity, double spin) {
  const Body& body = member.body;
  // For the extents, which continuous collision and sleep use.
  b2Body_ApplyMassFromShapes(member.handle);
  const bool dynamic = body.type == BodyType::Dynamic;
  // Box2D 3 would damp a kinematic body too.
  b2Body_SetLinearDamping(member.handle, dynamic ? narrow(body.linear_damping) : 0);
  b2Body_SetAngularDamping(member.handle, dynamic ? narrow(body.angular_damping) : 0);
  if (dynamic) {
    // An inertia of 0 is what fixes a body's rotation.
    b2Body_SetMassData(member.handle, {narrow_divisor(body.mass), to_engine(body.center_of_mass),
                                       body.fixed_rotation ? 0 : narrow_divisor(body.inertia)});
  }
  set_velocity(member, velocity, spin);
}

/// Makes a change after which Box2D would work out the mass by itself.
template <class Change>
void keeping_mass(const Member& member, Change change) {
  const Vec2 velocity = from_engine(b2Body_GetLinearVelocity(member.handle));
  const double spin = b2Body_GetAngularVelocity(member.handle);
  change();
  set_mass_and_velocity(member, velocity, spin);
}

void set_type(Member& member, BodyType type) {
  if (type == member.body.type) return;
  keeping_mass(member, [&] {
    member.body.type = type;
    b2Body_SetType(member.handle, type_of(type));
    // Changing the type leaves behind the center of mass from which the next sweep starts.
    const auto pose = b2Body_GetTransform(member.handle);
    b2Body_SetTransform(member.handle, pose.p, pose.q);
  });
}

void destroy_joint(b2JointId joint) {
  b2Joint_WakeBodies(joint);
  // Or the broad phase would not pair two bodies that already overlap.
  b2Joint_SetCollideConnected(joint, true);
  b2DestroyJoint(joint);
}

/// A sleeping joint keeps the impulse of a step that may have had another length.
Vec2 force_of(const Links<b2JointId>::Link& link) {
  const b2JointId joint = link.parts;
  const bool awake =
      b2Body_IsAwake(b2Joint_GetBodyA(joint)) || b2Body_IsAwake(b2Joint_GetBodyB(joint));
  return awake ? from_engine(b2Joint_GetConstraintForce(joint)) : Vec2{};
}

class Box2d3World final : public WorldHandle, private Screen {
 public:
  Box2d3World(const World& world, const Settings& settings)
      : scene_(world),
        settings_(settings),
        world_(definition_of(world, settings), count_of(settings, "threads")),
        substeps_(count_of(settings, "substeps")),
        step_calls_(count_of(settings, "step_calls")),
        reader_(world, settings) {
    apply_version_settings(settings, world_.id);
    set_screen(world_.id, *this);
    shape_.updateBodyMass = false;
    shape_.material.userMaterialId = static_cast<MaterialId>(world.friction_mixing) << kRuleBits |
                                     static_cast<MaterialId>(world.restitution_mixing);
    shape_.enableSensorEvents =
        world.contacts && any_shape(world, [](const Shape& shape) { return shape.sensor; });
    for (const Body& body : world.bodies) add(body);
    for (const Joint& joint : world.joints) add(joint);
  }

  void step(double dt) override {
    contacts_.clear();
    const double each = dt / step_calls_;
    for (int i = 0; i < step_calls_; ++i) {
      // Box2D clears forces in each of its steps.
      for (const Command& force : state_.forces) push(force);
      if (scene_.central_force) attract(each);
      b2World_Step(world_.id, static_cast<float>(each), substeps_);
      state_.gate.end_step([this](BodyId id) { return !ledger().members[id].is_moving(); });
      if (scene_.contacts) reader_.append(ledger(), contacts_);
      if (ledger().links.has_breakable()) edit().links.weigh(1.0 / step_calls_, force_of);
    }
    state_.forces.clear();
    if (ledger().links.has_breakable()) edit().links.break_overloaded(destroy_joint);
  }

  void read(std::vector<BodyState>& bodies) const override {
    for (const Member& member : ledger().members) {
      const b2BodyId body = member.handle;
      if (B2_IS_NULL(body)) continue;
      bodies.push_back({member.body.id, from_engine(b2Body_GetPosition(body)),
                        angle_of(b2Body_GetRotation(body)),
                        from_engine(b2Body_GetLinearVelocity(body)),
                        b2Body_GetAngularVelocity(body), b2Body_IsAwake(body)});
    }
  }

  void read_contacts(std::vector<Contact>& contacts) const override {
    contacts.insert(contacts.end(), contacts_.begin(), contacts_.end());
  }

  void read_broken_joints(std::vector<JointId>& joints) const override {
    ledger().links.append_broken(joints);
  }

  void answer(const Query& query, std::vector<Hit>& hits) override {
    answer_query(world_.id, ledger().pieces, query, hits);
  }

  void apply(const Command& command) override {
    const BodyId id = command.body;
    switch (command.kind) {
      case CommandKind::Add:
        return add(*command.added);
      case CommandKind::Remove:
        return remove(id);
      case CommandKind::Force:
        woken(id);
        return state_.forces.push_back(command);
      case CommandKind::Impulse:
        b2Body_ApplyLinearImpulseToCenter(woken(id).handle, to_engine(command.linear), true);
        return b2Body_ApplyAngularImpulse(handle_of(id), narrow(command.angular), true);
      case CommandKind::SetVelocity:
        return set_velocity(woken(id), command.linear, command.angular);
      case CommandKind::SetPose:
        return b2Body_SetTransform(woken(id).handle, to_position(command.linear),
                                   rotation_of(command.angular));
      case CommandKind::SetType:
        woken(id);
        return set_type(edit().members[id], command.type);
      case CommandKind::SetMotor:
        if (const auto* link = woken_link(command.joint)) {
          set_motor(link->parts, link->joint.kind, command.motor);
        }
        return;
      case CommandKind::SetTarget:
        if (const auto* link = woken_link(command.joint)) move_target(link->parts, command.linear);
        return;
      case CommandKind::AddJoint:
        for (const Joint& joint : command.added_joints) add(joint);
        return;
      case CommandKind::RemoveJoint:
        return edit().links.end(command.joint, destroy_joint);
      case CommandKind::SetShapes:
        return set_shapes(id, command.shapes);
      case CommandKind::SetFilter:
        return set_filter(id, command.filter);
    }
  }

  std::size_t save(int slot) override {
    Slot& kept = slots_[slot];
    save_world(world_.id, kept.image);
    kept.state = state_;
    return kept.image.size();
  }

  void restore(int slot) override {
    const Slot& kept = slots_.at(slot);
    restore_world(world_.id, kept.image);
    state_ = kept.state;
  }

 private:
  /// What a snapshot needs beside Box2D's own. The ledger is shared until it changes.
  struct State {
    std::shared_ptr<Ledger> ledger = std::make_shared<Ledger>();
    OneWayGate gate{kShortest};
    std::vector<Command> forces;  ///< For the next step.
  };

  struct Slot {
    std::vector<std::uint8_t> image;
    State state;
  };

  const Ledger& ledger() const { return *state_.ledger; }
  Ledger& edit() {
    if (state_.ledger.use_count() > 1) state_.ledger = std::make_shared<Ledger>(ledger());
    return *state_.ledger;
  }
  b2BodyId handle_of(BodyId id) const { return ledger().members.at(id).handle; }

  void add(const Body& body) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.position = to_position(body.position);
    definition.rotation = rotation_of(body.angle);
    definition.type = type_of(body.type);
    definition.isAwake = body.awake || !scene_.sleep;
    definition.isBullet = body.bullet;
    definition.allowFastRotation = flag_of(settings_, "fast_rotation");
    definition.gravityScale = narrow(body.gravity_scale);
    apply_version_settings(
        settings_, any_shape(body, [](const Shape& shape) { return shape.one_way; }), definition);
    Member& member =
        edit().members.emplace_back(Member{b2CreateBody(world_.id, &definition), body});
    member.body.shapes = {};
    attach(member, body.shapes);
    set_mass_and_velocity(member, body.velocity, body.angular_velocity);
  }

  void attach(Member& member, const std::vector<Shape>& shapes) {
    member.has_sensor = std::ranges::any_of(shapes, &Shape::sensor);
    add_shapes(member.handle, member.body.id, shapes, shape_, edit().pieces);
  }

  void add(const Joint& joint) {
    Ledger& own = edit();
    const bool grounded = joint.kind == JointKind::Target;
    if (grounded && B2_IS_NULL(own.ground)) {
      const b2BodyDef definition = b2DefaultBodyDef();
      own.ground = b2CreateBody(world_.id, &definition);
    }
    own.links.add(joint, [&] {
      const b2JointId handle = add_joint(
          world_.id, joint, grounded ? own.ground : handle_of(joint.a), handle_of(joint.b));
      b2Joint_SetConstraintTuning(handle, narrow(number_of(settings_, "joint_hertz")),
                                  kJointDampingRatio);
      return handle;
    });
  }

  void remove(BodyId id) {
    b2DestroyBody(woken(id).handle);
    edit().links.end_all_of(id, [](b2JointId /*gone with the body*/) {});
    edit().members[id].handle = b2_nullBodyId;
    edit().members[id].has_sensor = false;
  }

  void set_shapes(BodyId id, const std::vector<Shape>& shapes) {
    woken(id);
    Member& member = edit().members[id];
    keeping_mass(member, [&] {
      remove_shapes(member.handle);
      attach(member, shapes);
    });
  }

  void set_filter(BodyId id, const Filter& filter) {
    std::vector<b2ShapeId> shapes;
    fetch_shapes(woken(id).handle, shapes);
    for (const b2ShapeId shape : shapes) b2Shape_SetFilter(shape, filter_of(filter));
  }

  /// A dynamic body wakes its island by itself; a static one belongs to none.
  const Member& woken(BodyId id) const {
    const Member& member = ledger().members.at(id);
    b2Body_SetAwake(member.handle, true);
    if (member.body.type != BodyType::Static) return member;
    std::vector<b2ContactData> touches;
    fetch_touches(member.handle, touches);
    for (const b2ContactData& touch : touches) {
      b2Body_SetAwake(b2Shape_GetBody(touch.shapeIdA), true);
      b2Body_SetAwake(b2Shape_GetBody(touch.shapeIdB), true);
    }
    std::vector<b2JointId> joints(static_cast<std::size_t>(b2Body_GetJointCount(member.handle)));
    b2Body_GetJoints(member.handle, joints.data(), static_cast<int>(joints.size()));
    for (const b2JointId joint : joints) b2Joint_WakeBodies(joint);
    return member;
  }

  const Links<b2JointId>::Link* woken_link(JointId id) const {
    const auto* link = ledger().links.find(id);
    if (link) b2Joint_WakeBodies(link->parts);
    return link;
  }

  void push(const Command& force) const {
    const b2BodyId body = handle_of(force.body);
    if (B2_IS_NULL(body)) return;
    b2Body_ApplyForceToCenter(body, to_engine(force.linear), true);
    b2Body_ApplyTorque(body, narrow(force.angular), true);
  }

  void attract(double dt) const {
    for (const Member& member : ledger().members) {
      if (!member.is_moving()) continue;
      const Vec2 kick = central_acceleration(*scene_.central_force, center_of(member.handle)) *
                        (member.body.mass * dt);
      b2Body_ApplyLinearImpulseToCenter(member.handle, {saturated(kick.x), saturated(kick.y)},
                                        false);
    }
  }

  bool admits(const Meeting& meeting) override {
    const Piece& a = ledger().pieces[meeting.a];
    const Piece& b = ledger().pieces[meeting.b];
    // A chain's segment is always the first shape.
    if (a.side && meeting.origin_b) {
      const b2Vec2 arm = b2Body_GetWorldVector(handle_of(b.body), to_engine(b.centroid));
      const Position centroid = to_position(from_engine(*meeting.origin_b) + from_engine(arm));
      if (!a.faces(from_engine(b2Body_GetLocalPoint(handle_of(a.body), centroid)))) return false;
    }
    if (!a.one_way && !b.one_way) return true;
    const std::scoped_lock lock(gate_mutex_);
    const auto blocks = [&](const Piece& platform, const Piece& visitor, b2Vec2 normal) {
      return !platform.one_way ||
             state_.gate.blocks({platform.body, platform.shape, visitor.body},
                                b2Body_GetLocalVector(handle_of(platform.body), normal).y,
                                meeting.depth);
    };
    return blocks(a, b, meeting.normal) && blocks(b, a, -meeting.normal);
  }

  const World& scene_;
  Settings settings_;
  OwnedWorld world_;
  int substeps_;
  int step_calls_;
  b2ShapeDef shape_ = b2DefaultShapeDef();
  State state_;
  std::mutex gate_mutex_;  ///< Box2D calls admits() from all its threads.
  std::map<int, Slot> slots_;
  ContactReader reader_;
  std::vector<Contact> contacts_;
};

}  // namespace

std::unique_ptr<WorldHandle> make_world(const World& world, const Settings& settings) {
  return std::make_unique<Box2d3World>(world, settings);
}

}  // namespace physbench::box2d3
