#include "world.hpp"

#include <algorithm>
#include <cstdint>

#include "common/settings.hpp"
#include "common/survey.hpp"
#include "scenarios/geometry.hpp"
#include "translation.hpp"

namespace physbench::box2d3 {
namespace {

// The mixing callbacks get no context, so each material's id carries the world's two rules.
constexpr int kRuleBits = 4;

float mix_friction(float a, int rules, float b, int /*rules*/) {
  return static_cast<float>(mix(static_cast<Mixing>(rules >> kRuleBits), a, b));
}

float mix_restitution(float a, int rules, float b, int /*rules*/) {
  return static_cast<float>(mix(static_cast<Mixing>(rules % (1 << kRuleBits)), a, b));
}

b2BodyType type_of(BodyType type) {
  if (type == BodyType::Static) return b2_staticBody;
  return type == BodyType::Kinematic ? b2_kinematicBody : b2_dynamicBody;
}

BodyId id_of(b2ShapeId shape) {
  return static_cast<BodyId>(
      reinterpret_cast<std::uintptr_t>(b2Body_GetUserData(b2Shape_GetBody(shape))));
}

b2WorldId create_world(const World& world, const Settings& settings) {
  b2WorldDef definition = b2DefaultWorldDef();
  definition.gravity = to_engine(world.gravity);
  definition.enableSleep = world.sleep;
  definition.enableContinuous = flag_of(settings, "continuous");
  definition.restitutionThreshold = narrow(number_of(settings, "bounce_threshold"));
  definition.contactHertz = narrow(number_of(settings, "contact_hertz"));
  definition.maximumLinearSpeed = narrow(number_of(settings, "max_speed"));
  if (world.friction_mixing != Mixing::GeometricMean) definition.frictionCallback = mix_friction;
  if (world.restitution_mixing != Mixing::Max) definition.restitutionCallback = mix_restitution;
  return b2CreateWorld(&definition);
}

/// Box2D has room for only so many worlds, so one whose building fails must go too.
struct OwnedWorld {
  explicit OwnedWorld(b2WorldId world) : id(world) {}
  ~OwnedWorld() { b2DestroyWorld(id); }
  OwnedWorld(const OwnedWorld&) = delete;
  OwnedWorld& operator=(const OwnedWorld&) = delete;

  b2WorldId id;
};

class Box2d3World final : public WorldHandle {
 public:
  Box2d3World(const World& world, const Settings& settings)
      : scene_(world),
        world_(create_world(world, settings)),
        substeps_(count_of(settings, "substeps")),
        fast_rotation_(flag_of(settings, "fast_rotation")),
        bounce_threshold_(number_of(settings, "bounce_threshold")) {
    shape_.density = 0;
    shape_.material.userMaterialId = static_cast<int>(world.friction_mixing) << kRuleBits |
                                     static_cast<int>(world.restitution_mixing);
    shape_.enableSensorEvents =
        world.contacts && any_shape(world, [](const Shape& shape) { return shape.sensor; });
    for (const Body& body : world.bodies) add(body);
    for (const Joint& joint : world.joints) {
      add_joint(world_.id, joint, members_[joint.a].handle, members_[joint.b].handle);
    }
  }

  void step(double dt) override {
    if (scene_.central_force) attract();
    b2World_Step(world_.id, static_cast<float>(dt), substeps_);
    if (!scene_.contacts) return;
    contacts_.clear();
    for (const Member& member : members_) {
      if (B2_IS_NULL(member.handle)) continue;
      if (is_moving(member)) record_touches(member);
      if (member.has_sensor) record_overlaps(member);
    }
  }

  void read(std::vector<BodyState>& bodies) const override {
    for (const Member& member : members_) {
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

  void apply(const Command& command) override {
    if (command.kind == CommandKind::Add) return add(*command.added);
    Member& member = members_.at(command.body);
    const b2BodyId body = member.handle;
    wake(member);
    switch (command.kind) {
      case CommandKind::Force:
        b2Body_ApplyForceToCenter(body, to_engine(command.linear), true);
        return b2Body_ApplyTorque(body, narrow(command.angular), true);
      case CommandKind::Impulse:
        b2Body_ApplyLinearImpulseToCenter(body, to_engine(command.linear), true);
        return b2Body_ApplyAngularImpulse(body, narrow(command.angular), true);
      case CommandKind::SetVelocity:
        return set_velocity(member, command.linear, command.angular);
      case CommandKind::SetPose:
        return b2Body_SetTransform(body, to_engine(command.linear), rotation_of(command.angular));
      case CommandKind::SetType:
        return set_type(member, command.type);
      default:
        b2DestroyBody(body);
        member.handle = b2_nullBodyId;
    }
  }

 private:
  struct Member {
    b2BodyId handle;  ///< Null once removed.
    Body body;        ///< Without its shapes, and with its present type.
    bool has_sensor = false;
  };

  static bool is_moving(const Member& member) {
    return member.body.type == BodyType::Dynamic && b2Body_IsAwake(member.handle);
  }

  void add(const Body& body) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.userData = reinterpret_cast<void*>(std::uintptr_t{body.id});
    definition.position = to_engine(body.position);
    definition.rotation = rotation_of(body.angle);
    definition.type = type_of(body.type);
    definition.isAwake = body.awake || !scene_.sleep;
    definition.isBullet = body.bullet;
    definition.allowFastRotation = fast_rotation_;
    definition.gravityScale = narrow(body.gravity_scale);
    definition.linearDamping = narrow(body.linear_damping);
    definition.angularDamping = narrow(body.angular_damping);
    Member& member = members_.emplace_back(Member{b2CreateBody(world_.id, &definition), body});
    member.body.shapes = {};
    member.has_sensor = any_shape(body, [](const Shape& shape) { return shape.sensor; });
    for (const Shape& shape : body.shapes) add_shape(member.handle, shape, shape_);
    set_mass(member);
    set_velocity(member, body.velocity, body.angular_velocity);
  }

  /// An inertia of 0 is what fixes a body's rotation.
  static void set_mass(const Member& member) {
    const Body& body = member.body;
    if (body.type != BodyType::Dynamic) return;
    b2Body_SetMassData(member.handle, {narrow_divisor(body.mass), to_engine(body.center_of_mass),
                                       body.fixed_rotation ? 0 : narrow_divisor(body.inertia)});
  }

  static void set_velocity(const Member& member, Vec2 velocity, double spin) {
    const Body& body = member.body;
    b2Body_SetLinearVelocity(member.handle, to_engine(velocity));
    b2Body_SetAngularVelocity(member.handle,
                              narrow(allowed_spin(body.type, body.fixed_rotation, spin)));
  }

  static void set_type(Member& member, BodyType type) {
    if (type == member.body.type) return;
    const Vec2 velocity = from_engine(b2Body_GetLinearVelocity(member.handle));
    const double spin = b2Body_GetAngularVelocity(member.handle);
    member.body.type = type;
    b2Body_SetType(member.handle, type_of(type));
    // Changing the type leaves behind the center of mass from which the next sweep starts.
    const b2Transform pose = b2Body_GetTransform(member.handle);
    b2Body_SetTransform(member.handle, pose.p, pose.q);
    set_mass(member);
    set_velocity(member, velocity, spin);
  }

  void fetch_touches(b2BodyId body) {
    const int capacity = b2Body_GetContactCapacity(body);
    touches_.resize(static_cast<std::size_t>(capacity));
    touches_.resize(
        static_cast<std::size_t>(b2Body_GetContactData(body, touches_.data(), capacity)));
  }

  /// A dynamic body wakes its island by itself; a static one belongs to none.
  void wake(const Member& member) {
    b2Body_SetAwake(member.handle, true);
    if (member.body.type != BodyType::Static) return;
    fetch_touches(member.handle);
    for (const b2ContactData& touch : touches_) {
      b2Body_SetAwake(b2Shape_GetBody(touch.shapeIdA), true);
      b2Body_SetAwake(b2Shape_GetBody(touch.shapeIdB), true);
    }
    std::vector<b2JointId> joints(static_cast<std::size_t>(b2Body_GetJointCount(member.handle)));
    b2Body_GetJoints(member.handle, joints.data(), static_cast<int>(joints.size()));
    for (const b2JointId joint : joints) b2Joint_WakeBodies(joint);
  }

  void attract() {
    for (const Member& member : members_) {
      if (B2_IS_NULL(member.handle) || member.body.type != BodyType::Dynamic) continue;
      const Vec2 center = from_engine(b2Body_GetWorldCenterOfMass(member.handle));
      const Vec2 force = central_acceleration(*scene_.central_force, center) * member.body.mass;
      b2Body_ApplyForceToCenter(member.handle, {saturated(force.x), saturated(force.y)}, false);
    }
  }

  /// Box2D's total counts each substep's impulse twice, once in each solver pass, and the bounce
  /// once. Stopping with J and bouncing with e·J gives (2 + e)·J for a true (1 + e)·J. A hit in the
  /// last substep is all in `normalImpulse`.
  double impulse_of(const b2ManifoldPoint& point, double restitution) const {
    const double e = point.normalVelocity < -bounce_threshold_ ? restitution : 0;
    return std::max<double>(point.normalImpulse, point.totalNormalImpulse * (1 + e) / (2 + e));
  }

  void record_touches(const Member& member) {
    fetch_touches(member.handle);
    for (const b2ContactData& touch : touches_) {
      const BodyId a = id_of(touch.shapeIdA);
      if (a != member.body.id && is_moving(members_[a])) continue;  // That body records it.
      const double restitution =
          mix(scene_.restitution_mixing, b2Shape_GetRestitution(touch.shapeIdA),
              b2Shape_GetRestitution(touch.shapeIdB));
      for (int i = 0; i < touch.manifold.pointCount; ++i) {
        const b2ManifoldPoint& point = touch.manifold.points[i];
        // A speculative point may not have been reached.
        if (point.separation > 0 && point.totalNormalImpulse == 0) continue;
        contacts_.push_back({a, id_of(touch.shapeIdB), from_engine(point.point),
                             from_engine(touch.manifold.normal), impulse_of(point, restitution)});
      }
    }
  }

  void record_overlaps(const Member& member) {
    const int count = b2Body_GetShapeCount(member.handle);
    own_shapes_.resize(static_cast<std::size_t>(count));
    b2Body_GetShapes(member.handle, own_shapes_.data(), count);
    for (const b2ShapeId shape : own_shapes_) {
      if (!b2Shape_IsSensor(shape)) continue;
      const int capacity = b2Shape_GetSensorCapacity(shape);
      visitors_.resize(static_cast<std::size_t>(capacity));
      b2Shape_GetSensorOverlaps(shape, visitors_.data(), capacity);
      for (const b2ShapeId visitor : visitors_) {
        if (!b2Shape_IsValid(visitor)) continue;
        const Body& other = members_[id_of(visitor)].body;
        if (member.body.type == BodyType::Dynamic || other.type == BodyType::Dynamic) {
          contacts_.push_back({.a = member.body.id, .b = other.id, .sensor = true});
        }
      }
    }
  }

  const World& scene_;
  OwnedWorld world_;
  int substeps_;
  bool fast_rotation_;
  double bounce_threshold_;
  b2ShapeDef shape_ = b2DefaultShapeDef();
  std::vector<Member> members_;  ///< By id.
  std::vector<Contact> contacts_;
  // Kept between steps, to spare allocations on the clock.
  std::vector<b2ContactData> touches_;
  std::vector<b2ShapeId> own_shapes_;
  std::vector<b2ShapeId> visitors_;
};

}  // namespace

std::unique_ptr<WorldHandle> make_world(const World& world, const Settings& settings) {
  return std::make_unique<Box2d3World>(world, settings);
}

}  // namespace physbench::box2d3
