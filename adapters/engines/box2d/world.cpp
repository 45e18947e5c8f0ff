#include "world.hpp"

#include <box2d/b2_contact.h>

#include "adapters/common/settings.hpp"
#include "adapters/common/survey.hpp"
#include "contacts.hpp"

namespace physbench::box2d {
namespace {

using Link = Links<JointParts>::Link;

struct Member {
  b2Body* handle = nullptr;  ///< Null once removed.
  Body body;                 ///< Without its shapes, and with its present type.
  std::forward_list<Part> parts;
};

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

void set_velocity(const Member& member, Vec2 velocity, double spin) {
  member.handle->SetLinearVelocity(to_engine(velocity));
  member.handle->SetAngularVelocity(
      narrow(allowed_spin(member.body.type, member.body.fixed_rotation, spin)));
}

/// In this order, because moving the center of mass changes the velocity.
void set_mass_and_velocity(const Member& member, Vec2 velocity, double spin) {
  if (member.body.type == BodyType::Dynamic) {
    const b2MassData data = mass_data(member.body);
    member.handle->SetMassData(&data);
  }
  set_velocity(member, velocity, spin);
}

/// Makes a change after which Box2D would work out the mass by itself.
template <class Change>
void keeping_mass(const Member& member, Change change) {
  const Vec2 velocity = from_engine(member.handle->GetLinearVelocity());
  const double spin = member.handle->GetAngularVelocity();
  change();
  set_mass_and_velocity(member, velocity, spin);
}

void set_type(Member& member, BodyType type) {
  if (type == member.body.type) return;
  member.body.type = type;
  keeping_mass(member, [&] { member.handle->SetType(type_of(type)); });
}

void set_filter(b2Body& body, const Filter& filter) {
  for (b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
    fixture->SetFilterData(filter_of(filter));
  }
}

void wake_bodies(b2Joint& joint) {
  joint.GetBodyA()->SetAwake(true);
  joint.GetBodyB()->SetAwake(true);
}

/// A sleeping joint keeps the impulse of a step that may have had another length.
Vec2 force_of(const JointParts& parts, float dt) {
  if (!parts.main->GetBodyA()->IsAwake() && !parts.main->GetBodyB()->IsAwake()) return {};
  const Vec2 force = from_engine(parts.main->GetReactionForce(1 / dt));
  return parts.spring ? force + from_engine(parts.spring->GetReactionForce(1 / dt)) : force;
}

void destroy_joint(const JointParts& parts) {
  b2Body* a = parts.main->GetBodyA();
  b2Body* b = parts.main->GetBodyB();
  if (parts.spring) a->GetWorld()->DestroyJoint(parts.spring);
  a->GetWorld()->DestroyJoint(parts.main);
  // Or the broad phase would not pair two bodies that already overlap.
  b2Fixture* fixture = (b->GetType() == b2_dynamicBody ? b : a)->GetFixtureList();
  for (; fixture; fixture = fixture->GetNext()) fixture->Refilter();
}

class Box2dWorld final : public WorldHandle {
 public:
  Box2dWorld(const World& world, const Settings& settings)
      : central_force_(world.central_force),
        listener_(world),
        world_(to_engine(world.gravity)),
        velocity_iterations_(count_of(settings, "velocity_iterations")),
        position_iterations_(count_of(settings, "position_iterations")),
        substeps_(count_of(settings, "substeps")),
        bounce_threshold_(narrow(number_of(settings, "bounce_threshold"))) {
    world_.SetAllowSleeping(world.sleep);
    world_.SetContinuousPhysics(flag_of(settings, "continuous"));
    world_.SetWarmStarting(flag_of(settings, "warm_starting"));
    world_.SetAutoClearForces(substeps_ == 1);
    for (const Body& body : world.bodies) add(body);
    for (const Joint& joint : world.joints) add(joint);
  }

  void step(double dt) override {
    listener_.contacts.clear();
    const auto substep = static_cast<float>(dt / substeps_);
    for (int i = 0; i < substeps_; ++i) {
      if (central_force_) attract(substep);
      world_.Step(substep, velocity_iterations_, position_iterations_);
      listener_.gate.end_step(
          [this](BodyId id) { return members_[id].handle && !members_[id].handle->IsAwake(); });
      if (has_sensors_) listener_.record_sensors(world_);
      links_.weigh(1.0 / substeps_,
                   [=](const Link& link) { return force_of(link.parts, substep); });
    }
    if (substeps_ > 1) world_.ClearForces();
    links_.break_overloaded(destroy_joint);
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
    contacts.insert(contacts.end(), listener_.contacts.begin(), listener_.contacts.end());
  }

  void read_broken_joints(std::vector<JointId>& joints) const override {
    links_.append_broken(joints);
  }

  void answer(const Query& query, std::vector<Hit>& hits) override {
    answer_query(world_, query, hits);
  }

  void apply(const Command& command) override {
    const BodyId id = command.body;
    switch (command.kind) {
      case CommandKind::Add:
        return add(*command.added);
      case CommandKind::Remove:
        return remove(woken(id));
      case CommandKind::Force:
        woken(id).handle->ApplyForceToCenter(to_engine(command.linear), true);
        return members_[id].handle->ApplyTorque(narrow(command.angular), true);
      case CommandKind::Impulse:
        woken(id).handle->ApplyLinearImpulseToCenter(to_engine(command.linear), true);
        return members_[id].handle->ApplyAngularImpulse(narrow(command.angular), true);
      case CommandKind::SetVelocity:
        return set_velocity(woken(id), command.linear, command.angular);
      case CommandKind::SetPose:
        return woken(id).handle->SetTransform(to_engine(command.linear), narrow(command.angular));
      case CommandKind::SetType:
        return set_type(woken(id), command.type);
      case CommandKind::SetMotor:
        if (const Link* link = woken_link(command.joint)) {
          set_motor(*link->parts.main, link->joint.kind, command.motor);
        }
        return;
      case CommandKind::SetTarget:
        if (const Link* link = woken_link(command.joint))
          move_target(*link->parts.main, command.linear);
        return;
      case CommandKind::AddJoint:
        for (const Joint& joint : command.added_joints) woken_link(add(joint));
        return;
      case CommandKind::RemoveJoint:
        return links_.end(command.joint, destroy_joint);
      case CommandKind::SetShapes:
        return set_shapes(woken(id), command.shapes);
      case CommandKind::SetFilter:
        return set_filter(*woken(id).handle, command.filter);
    }
  }

 private:
  void add(const Body& body) {
    b2BodyDef definition;
    definition.type = type_of(body.type);
    definition.position = to_engine(body.position);
    definition.angle = narrow(body.angle);
    definition.linearDamping = narrow(body.linear_damping);
    definition.angularDamping = narrow(body.angular_damping);
    definition.gravityScale = narrow(body.gravity_scale);
    definition.fixedRotation = body.fixed_rotation;
    definition.bullet = body.bullet;
    definition.awake = body.awake || !world_.GetAllowSleeping();
    Member& member = members_.emplace_back(Member{world_.CreateBody(&definition), body});
    member.body.shapes = {};
    attach(member, body.shapes);
    set_mass_and_velocity(member, body.velocity, body.angular_velocity);
  }

  void attach(Member& member, const std::vector<Shape>& shapes) {
    member.parts = add_shapes(*member.handle, member.body.id, shapes, bounce_threshold_);
    has_sensors_ |= std::ranges::any_of(shapes, &Shape::sensor);
    for (const Part& part : member.parts) {
      if (listener_.is_needed_for(part)) world_.SetContactListener(&listener_);
    }
  }

  JointId add(const Joint& joint) {
    const bool grounded = joint.kind == JointKind::Target;
    if (grounded && !ground_) {
      const b2BodyDef definition;
      ground_ = world_.CreateBody(&definition);
    }
    return links_.add(joint, [&] {
      return add_joint(world_, joint, grounded ? ground_ : members_.at(joint.a).handle,
                       members_.at(joint.b).handle, links_);
    });
  }

  /// Its joints first, as Box2D would leave behind a gear that one of them drives.
  void remove(Member& member) {
    links_.end_all_of(member.body.id, destroy_joint);
    world_.DestroyBody(member.handle);
    member.handle = nullptr;
    member.parts.clear();
  }

  void set_shapes(Member& member, const std::vector<Shape>& shapes) {
    keeping_mass(member, [&] {
      while (b2Fixture* fixture = member.handle->GetFixtureList()) {
        member.handle->DestroyFixture(fixture);
      }
      attach(member, shapes);
    });
  }

  /// A dynamic body wakes its island by itself; the other kinds belong to none.
  Member& woken(BodyId id) {
    Member& member = members_.at(id);
    b2Body& body = *member.handle;
    body.SetAwake(true);
    if (body.GetType() == b2_dynamicBody) return member;
    for (b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next) {
      if (edge->contact->IsTouching()) edge->other->SetAwake(true);
    }
    for (b2JointEdge* edge = body.GetJointList(); edge; edge = edge->next) {
      edge->other->SetAwake(true);
    }
    return member;
  }

  const Link* woken_link(JointId id) const {
    const Link* link = links_.find(id);
    if (link) wake_bodies(*link->parts.main);
    return link;
  }

  void attract(double dt) const {
    for (const Member& member : members_) {
      if (!member.handle || member.body.type != BodyType::Dynamic) continue;
      const Vec2 center = from_engine(member.handle->GetWorldCenter());
      const Vec2 kick = central_acceleration(*central_force_, center) * (member.body.mass * dt);
      member.handle->ApplyLinearImpulseToCenter({saturated(kick.x), saturated(kick.y)}, false);
    }
  }

  std::optional<CentralForce> central_force_;
  Listener listener_;
  b2World world_;
  int velocity_iterations_;
  int position_iterations_;
  int substeps_;
  float bounce_threshold_;
  bool has_sensors_ = false;
  std::vector<Member> members_;  ///< By id.
  Links<JointParts> links_;
  b2Body* ground_ = nullptr;  ///< What target joints hold on to; made for the first.
};

}  // namespace

std::unique_ptr<WorldHandle> make_world(const World& world, const Settings& settings) {
  return std::make_unique<Box2dWorld>(world, settings);
}

}  // namespace physbench::box2d
