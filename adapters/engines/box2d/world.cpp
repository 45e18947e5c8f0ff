#include "world.hpp"

#include <box2d/b2_contact.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_joint.h>
#include <box2d/b2_world_callbacks.h>

#include "common/settings.hpp"
#include "common/survey.hpp"
#include "scenarios/geometry.hpp"
#include "translation.hpp"

namespace physbench::box2d {
namespace {

BodyId id_of(b2Fixture* fixture) {
  return static_cast<BodyId>(fixture->GetBody()->GetUserData().pointer);
}

class Box2dWorld final : public WorldHandle, private b2ContactListener {
 public:
  Box2dWorld(const World& world, const Settings& settings)
      : world_(to_engine(world.gravity)),
        velocity_iterations_(count_of(settings, "velocity_iterations")),
        position_iterations_(count_of(settings, "position_iterations")),
        substeps_(count_of(settings, "substeps")),
        bounce_threshold_(narrow(number_of(settings, "bounce_threshold"))),
        central_force_(world.central_force),
        friction_mixing_(world.friction_mixing),
        restitution_mixing_(world.restitution_mixing),
        remix_(friction_mixing_ != Mixing::GeometricMean || restitution_mixing_ != Mixing::Max),
        record_contacts_(world.contacts) {
    world_.SetAllowSleeping(world.sleep);
    world_.SetContinuousPhysics(flag_of(settings, "continuous"));
    world_.SetWarmStarting(flag_of(settings, "warm_starting"));
    world_.SetAutoClearForces(substeps_ == 1);
    if (remix_ || record_contacts_) world_.SetContactListener(this);
    for (const Body& body : world.bodies) add(body);
    for (const Joint& joint : world.joints) {
      add_joint(world_, joint, members_[joint.a].handle, members_[joint.b].handle);
    }
  }

  void step(double dt) override {
    contacts_.clear();
    const auto substep = static_cast<float>(dt / substeps_);
    for (int i = 0; i < substeps_; ++i) {
      if (central_force_) attract();
      world_.Step(substep, velocity_iterations_, position_iterations_);
      if (record_contacts_ && has_sensors_) record_sensors();
    }
    if (substeps_ > 1) {
      world_.ClearForces();
      for (Member& member : members_) member.attraction.SetZero();
    }
  }

  void read(std::vector<BodyState>& bodies) const override {
    for (const Member& member : members_) {
      const b2Body* body = member.handle;
      if (!body) continue;
      bodies.push_back({member.body.id, from_engine(body->GetPosition()), body->GetAngle(),
                        from_engine(body->GetLinearVelocity()), body->GetAngularVelocity(),
                        body->IsAwake()});
    }
  }

  void read_contacts(std::vector<Contact>& contacts) const override {
    contacts.insert(contacts.end(), contacts_.begin(), contacts_.end());
  }

  void apply(const Command& command) override {
    if (command.kind == CommandKind::Add) return add(*command.added);
    Member& member = members_.at(command.body);
    b2Body& body = *member.handle;
    wake(body);
    if (command.kind == CommandKind::Remove) {
      world_.DestroyBody(member.handle);
      member.handle = nullptr;
    } else if (command.kind == CommandKind::Force) {
      body.ApplyForceToCenter(to_engine(command.linear), true);
      body.ApplyTorque(narrow(command.angular), true);
    } else if (command.kind == CommandKind::Impulse) {
      body.ApplyLinearImpulseToCenter(to_engine(command.linear), true);
      body.ApplyAngularImpulse(narrow(command.angular), true);
    } else if (command.kind == CommandKind::SetVelocity) {
      set_velocity(member, command.linear, command.angular);
    } else if (command.kind == CommandKind::SetPose) {
      body.SetTransform(to_engine(command.linear), narrow(command.angular));
    } else if (command.type != member.body.type) {
      member.body.type = command.type;
      const Vec2 velocity = from_engine(body.GetLinearVelocity());
      const double spin = body.GetAngularVelocity();
      body.SetType(to_engine(command.type));
      set_mass_and_velocity(member, velocity, spin);
    }
  }

 private:
  struct Member {
    b2Body* handle = nullptr;  ///< Null once removed.
    Body body;                 ///< Without its shapes, and with its present type.
    b2Vec2 attraction{0, 0};   ///< The central force left on it from the last substep.
  };

  void add(const Body& body) {
    b2BodyDef definition;
    definition.type = to_engine(body.type);
    definition.position = to_engine(body.position);
    definition.angle = narrow(body.angle);
    definition.linearDamping = narrow(body.linear_damping);
    definition.angularDamping = narrow(body.angular_damping);
    definition.gravityScale = narrow(body.gravity_scale);
    definition.fixedRotation = body.fixed_rotation;
    definition.bullet = body.bullet;
    definition.awake = body.awake || !world_.GetAllowSleeping();
    definition.userData.pointer = body.id;
    Member& member = members_.emplace_back(Member{world_.CreateBody(&definition), body});
    member.body.shapes = {};
    for (const Shape& shape : body.shapes) {
      add_shape(*member.handle, shape, bounce_threshold_);
      has_sensors_ |= shape.sensor;
    }
    set_mass_and_velocity(member, body.velocity, body.angular_velocity);
  }

  /// In this order, because moving the center of mass changes the velocity.
  static void set_mass_and_velocity(Member& member, Vec2 velocity, double spin) {
    if (member.body.type == BodyType::Dynamic) {
      const b2MassData data = mass_data(member.body);
      member.handle->SetMassData(&data);
    }
    set_velocity(member, velocity, spin);
  }

  static void set_velocity(Member& member, Vec2 velocity, double spin) {
    member.handle->SetLinearVelocity(to_engine(velocity));
    member.handle->SetAngularVelocity(
        narrow(allowed_spin(member.body.type, member.body.fixed_rotation, spin)));
  }

  /// A dynamic body wakes its island by itself; the other kinds belong to none.
  static void wake(b2Body& body) {
    body.SetAwake(true);
    if (body.GetType() == b2_dynamicBody) return;
    for (b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next) {
      if (edge->contact->IsTouching()) edge->other->SetAwake(true);
    }
    for (b2JointEdge* edge = body.GetJointList(); edge; edge = edge->next) {
      edge->other->SetAwake(true);
    }
  }

  void attract() {
    for (Member& member : members_) {
      if (!member.handle || member.body.type != BodyType::Dynamic) continue;
      const Vec2 center = from_engine(member.handle->GetWorldCenter());
      const Vec2 pull = central_acceleration(*central_force_, center) * member.body.mass;
      const b2Vec2 force(saturated(pull.x), saturated(pull.y));
      member.handle->ApplyForceToCenter(force - member.attraction, false);
      if (substeps_ > 1) member.attraction = member.handle->IsAwake() ? force : b2Vec2_zero;
    }
  }

  void record_sensors() {
    for (b2Contact* contact = world_.GetContactList(); contact; contact = contact->GetNext()) {
      b2Fixture* a = contact->GetFixtureA();
      b2Fixture* b = contact->GetFixtureB();
      if (contact->IsTouching() && (a->IsSensor() || b->IsSensor())) {
        contacts_.push_back({.a = id_of(a), .b = id_of(b), .sensor = true});
      }
    }
  }

  void BeginContact(b2Contact* contact) override {
    if (!remix_) return;
    const b2Fixture* a = contact->GetFixtureA();
    const b2Fixture* b = contact->GetFixtureB();
    contact->SetFriction(saturated(mix(friction_mixing_, a->GetFriction(), b->GetFriction())));
    contact->SetRestitution(
        saturated(mix(restitution_mixing_, a->GetRestitution(), b->GetRestitution())));
  }

  /// Also called for each hit of the continuous pass, whose impulses never reach the manifold.
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override {
    if (!record_contacts_) return;
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    const int last = contact->GetManifold()->pointCount - 1;
    double total = 0;
    for (int i = 0; i < impulse->count; ++i) total += impulse->normalImpulses[i];
    contacts_.push_back({id_of(contact->GetFixtureA()), id_of(contact->GetFixtureB()),
                         from_engine(0.5F * (manifold.points[0] + manifold.points[last])),
                         from_engine(manifold.normal), total});
  }

  b2World world_;
  int velocity_iterations_;
  int position_iterations_;
  int substeps_;
  float bounce_threshold_;
  std::optional<CentralForce> central_force_;
  Mixing friction_mixing_;
  Mixing restitution_mixing_;
  bool remix_;
  bool record_contacts_;
  bool has_sensors_ = false;
  std::vector<Member> members_;  ///< By id.
  std::vector<Contact> contacts_;
};

}  // namespace

std::unique_ptr<WorldHandle> make_world(const World& world, const Settings& settings) {
  return std::make_unique<Box2dWorld>(world, settings);
}

}  // namespace physbench::box2d
