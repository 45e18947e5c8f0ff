#include "world.hpp"

#include <chipmunk/chipmunk.h>
// Must follow chipmunk.h. A velocity function writes the fields, as the setters wake the body.
#include <chipmunk/chipmunk_structs.h>

#include <cmath>
#include <deque>

#include "adapters/common/settings.hpp"
#include "adapters/common/survey.hpp"
#include "setup.hpp"

namespace physbench::chipmunk {
namespace {

using Link = Links<JointParts>::Link;

struct Member {
  Body body;                 ///< With its present type and shapes.
  cpBody* handle = nullptr;  ///< Null once removed.
  std::vector<cpShape*> shapes;
};

/// Cells the size of the average dynamic shape and ten for each shape, as the manual advises.
void use_spatial_hash(cpSpace* space, const std::deque<Member>& members) {
  double sum = 0;
  double largest = 0;
  int dynamic = 0;
  int count = 0;
  for (const Member& member : members) {
    for (cpShape* shape : member.shapes) {
      const cpBB box = cpShapeGetBB(shape);
      const double size = std::max(box.r - box.l, box.t - box.b);
      largest = std::max(largest, size);
      ++count;
      if (member.body.type != BodyType::Dynamic) continue;
      sum += size;
      ++dynamic;
    }
  }
  // A shape is entered in every cell that it covers, so none may span too many.
  const double cell = std::max(dynamic > 0 ? sum / dynamic : 1, largest / 1000);
  cpSpaceUseSpatialHash(space, cell, std::max(1000, 10 * count));
}

cpSpace* new_space(const World& world, const Settings& settings) {
  cpSpace* space = cpSpaceNew();
  cpSpaceSetGravity(space, to_engine(world.gravity));
  cpSpaceSetIterations(space, count_of(settings, "iterations"));
  cpSpaceSetCollisionSlop(space, number_of(settings, "slop"));
  const double recovery = number_of(settings, "overlap_recovery");
  if (recovery != kShippedRecovery) cpSpaceSetCollisionBias(space, bias_of(recovery));
  if (world.sleep) {
    cpSpaceSetSleepTimeThreshold(space, number_of(settings, "sleep_time"));
    cpSpaceSetIdleSpeedThreshold(space, idle_speed_of(world, settings));
  }
  return space;
}

BodyState state_of(const Member& member) {
  const cpBody* body = member.handle;
  BodyState state{member.body.id, from_engine(cpBodyGetPosition(body)), cpBodyGetAngle(body)};
  state.awake = !cpBodyIsSleeping(body);
  // A sleeping body stands still, though Chipmunk keeps the velocity that it fell asleep with.
  if (state.awake) {
    state.velocity = from_engine(cpBodyGetVelocity(body));
    state.angular_velocity = cpBodyGetAngularVelocity(body);
  }
  return state;
}

/// The angle first: Chipmunk turns a body about its center of gravity.
void set_pose(const Member& member, Vec2 position, double angle) {
  cpBodySetAngle(member.handle, angle);
  cpBodySetPosition(member.handle, to_engine(position));
}

void set_velocity(const Member& member, Vec2 velocity, double spin) {
  const Body& body = member.body;
  cpBodySetVelocity(member.handle, to_engine(allowed_velocity(body.type, velocity)));
  cpBodySetAngularVelocity(member.handle, allowed_spin(body.type, body.fixed_rotation, spin));
}

void scale_velocity(cpBody* body, cpFloat linear, cpFloat angular) {
  body->v = cpvmult(body->v, linear);
  body->w *= angular;
}

/// A force or an impulse.
void push(const Member& member, const Command& command) {
  cpBody* body = member.handle;
  if (!body || member.body.type != BodyType::Dynamic) return;
  if (command.kind == CommandKind::Force) {
    cpBodySetForce(body, cpvadd(cpBodyGetForce(body), to_engine(command.linear)));
    cpBodySetTorque(body, cpBodyGetTorque(body) + command.angular);
  } else {
    const BodyState state = state_of(member);
    set_velocity(member, state.velocity + command.linear / member.body.mass,
                 state.angular_velocity + command.angular / cpBodyGetMoment(body));
  }
}

void disconnect(JointParts& parts) {
  for (cpConstraint* part : parts.all) {
    cpSpaceRemoveConstraint(cpConstraintGetSpace(part), part);
    cpConstraintFree(part);
  }
  parts = {};
}

class ChipmunkWorld final : public WorldHandle {
 public:
  ChipmunkWorld(const World& world, const Settings& settings)
      : scene_(world),
        space_(new_space(world, settings)),
        handler_(space_, world),
        substeps_(count_of(settings, "substeps")),
        bevel_(number_of(settings, "bevel")),
        joint_recovery_(number_of(settings, "joint_recovery")),
        damping_(shared_damping(world)) {
    cpSpaceSetUserData(space_, this);
    cpSpaceSetDamping(space_, std::exp(-damping_));
    for (const Body& body : world.bodies) add(body);
    if (choice_of(settings, "broad_phase") == "hash") use_spatial_hash(space_, members_);
    for (const Joint& joint : world.joints) add(joint);
  }

  ~ChipmunkWorld() override {
    cpSpaceFree(space_);
    for (const Member& member : members_) {
      links_.end_all_of(member.body.id, [](const JointParts& parts) {
        for (cpConstraint* part : parts.all) cpConstraintFree(part);
      });
      for (cpShape* shape : member.shapes) cpShapeFree(shape);
      cpBodyFree(member.handle);
    }
  }

  ChipmunkWorld(const ChipmunkWorld&) = delete;
  ChipmunkWorld& operator=(const ChipmunkWorld&) = delete;

  void step(double dt) override {
    handler_.contacts.clear();
    for (int i = 0; i < substeps_; ++i) {
      // Chipmunk clears forces in each of its steps.
      for (const Command& force : forces_) push(members_[force.body], force);
      cpSpaceStep(space_, dt / substeps_);
      handler_.gate.end_step([this](BodyId id) { return is_asleep(id); });
      links_.weigh(1 / dt, [this](const Link& link) { return impulse_of(link); });
    }
    forces_.clear();
    links_.break_overloaded(disconnect);
  }

  void read(std::vector<BodyState>& bodies) const override {
    for (const Member& member : members_) {
      if (member.handle) bodies.push_back(state_of(member));
    }
  }

  void read_contacts(std::vector<Contact>& contacts) const override {
    contacts.insert(contacts.end(), handler_.contacts.begin(), handler_.contacts.end());
  }

  void read_broken_joints(std::vector<JointId>& joints) const override {
    links_.append_broken(joints);
  }

  void answer(const Query& query, std::vector<Hit>& hits) override {
    answer_query(space_, query, hits);
  }

  void apply(const Command& command) override {
    const BodyId id = command.body;
    switch (command.kind) {
      case CommandKind::Add:
        return add(*command.added);
      case CommandKind::Remove:
        links_.end_all_of(id, disconnect);
        return destroy(woken(id));
      case CommandKind::Force:
        woken(id);
        return forces_.push_back(command);
      case CommandKind::Impulse:
        return push(woken(id), command);
      case CommandKind::SetVelocity:
        return set_velocity(woken(id), command.linear, command.angular);
      case CommandKind::SetPose:
        set_pose(woken(id), command.linear, command.angular);
        return cpSpaceReindexShapesForBody(space_, members_[id].handle);
      case CommandKind::SetType:
        return set_type(woken(id), command.type);
      case CommandKind::SetMotor:
        if (Link* link = links_.find(command.joint)) {
          link->joint.motor = command.motor;
          set_motor(link->parts, command.motor);
        }
        return;
      case CommandKind::SetTarget:
        if (Link* link = links_.find(command.joint)) {
          link->joint.target = command.linear;
          for (cpConstraint* pivot : link->parts.all) {
            cpPivotJointSetAnchorA(pivot, to_engine(command.linear));
          }
        }
        return;
      case CommandKind::AddJoint:
        for (const Joint& joint : command.added_joints) add(joint);
        return;
      case CommandKind::RemoveJoint:
        return links_.end(command.joint, disconnect);
      case CommandKind::SetShapes:
        detach(woken(id));
        members_[id].body.shapes = command.shapes;
        return attach(members_[id]);
      case CommandKind::SetFilter:
        for (Shape& shape : woken(id).body.shapes) shape.filter = command.filter;
        for (cpShape* piece : members_[id].shapes) handler_.dress(piece);
        return;
    }
  }

  const Handler& handler() const { return handler_; }

 private:
  void add(const Body& body) {
    Member& member = members_.emplace_back(Member{body});
    create(member, {body.id, body.position, body.angle, body.velocity, body.angular_velocity});
    const bool still = body.velocity == Vec2{} && body.angular_velocity == 0;
    if (scene_.sleep && !body.awake && still && body.type == BodyType::Dynamic) {
      cpBodySleep(member.handle);
    }
  }

  void create(Member& member, const BodyState& state) {
    Body& body = member.body;
    if (body.type == BodyType::Dynamic) {
      member.handle = cpBodyNew(body.mass, body.fixed_rotation ? INFINITY : body.inertia);
      cpBodySetCenterOfGravity(member.handle, to_engine(body.center_of_mass));
      if (needs_velocity_function(scene_, body, damping_)) {
        cpBodySetVelocityUpdateFunc(member.handle, update_velocity);
      }
    } else {
      member.handle = body.type == BodyType::Static ? cpBodyNewStatic() : cpBodyNewKinematic();
    }
    cpBodySetUserData(member.handle, &body);
    set_pose(member, state.position, state.angle);
    set_velocity(member, state.velocity, state.angular_velocity);
    cpSpaceAddBody(space_, member.handle);
    attach(member);
  }

  void attach(Member& member) {
    for (Shape& shape : member.body.shapes) {
      for (cpShape* piece : new_shapes(member.handle, shape, bevel_)) {
        cpShapeSetUserData(piece, &shape);
        handler_.dress(piece);
        member.shapes.push_back(cpSpaceAddShape(space_, piece));
      }
    }
  }

  void detach(Member& member) {
    for (cpShape* shape : member.shapes) cpSpaceRemoveShape(space_, shape);
    for (cpShape* shape : member.shapes) cpShapeFree(shape);
    member.shapes.clear();
  }

  void destroy(Member& member) {
    detach(member);
    cpSpaceRemoveBody(space_, member.handle);
    cpBodyFree(member.handle);
    member.handle = nullptr;
  }

  void add(const Joint& joint) {
    links_.add(joint, [&] { return connect(joint); });
  }

  JointParts connect(const Joint& joint) {
    cpBody* a = joint.kind == JointKind::Target ? cpSpaceGetStaticBody(space_)
                                                : members_.at(joint.a).handle;
    JointParts parts = new_constraints(joint, a, members_.at(joint.b).handle, joint_recovery_);
    for (cpConstraint* part : parts.all) cpSpaceAddConstraint(space_, part);
    return parts;
  }

  /// Made anew, as the type decides the shapes' factors and which constraints can be solved.
  void set_type(Member& member, BodyType type) {
    if (type == member.body.type) return;
    const BodyState state = state_of(member);
    links_.for_each_of(state.id, [](Link& link) { disconnect(link.parts); });
    destroy(member);
    member.body.type = type;
    create(member, state);
    links_.for_each_of(state.id, [this](Link& link) { link.parts = connect(link.joint); });
  }

  /// Chipmunk wakes a joint's bodies by itself when the joint changes.
  Member& woken(BodyId id) {
    Member& member = members_.at(id);
    if (member.body.type != BodyType::Static) {
      cpBodyActivate(member.handle);
      return member;
    }
    cpBodyActivateStatic(member.handle, nullptr);
    links_.for_each_of(id, [this](const Link& link) {
      cpBodyActivate(members_[link.joint.a].handle);
      cpBodyActivate(members_[link.joint.b].handle);
    });
    return member;
  }

  bool is_asleep(BodyId id) const {
    return members_[id].handle && cpBodyIsSleeping(members_[id].handle);
  }

  /// A sleeping joint keeps the impulse of a step that may have had another length.
  Vec2 impulse_of(const Link& link) const {
    if (is_asleep(link.joint.a) || is_asleep(link.joint.b)) return {};
    return linear_impulse(link.parts, members_[link.joint.b].handle);
  }

  /// Chipmunk moves bodies first, and would carry a kick from before its step into the floor. Its
  /// own place for a central force is here: once in each step, like every other engine's impulse.
  static void update_velocity(cpBody* handle, cpVect gravity, cpFloat /*damping*/, cpFloat dt) {
    const Body& body = body_of(handle);
    const auto* self = static_cast<ChipmunkWorld*>(cpSpaceGetUserData(cpBodyGetSpace(handle)));
    Vec2 acceleration = from_engine(gravity) * body.gravity_scale;
    if (const auto& force = self->scene_.central_force) {
      const cpVect center = cpBodyLocalToWorld(handle, cpBodyGetCenterOfGravity(handle));
      acceleration += central_acceleration(*force, from_engine(center));
    }
    scale_velocity(handle, std::exp(-body.linear_damping * dt),
                   std::exp(-body.angular_damping * dt));
    cpBodyUpdateVelocity(handle, to_engine(acceleration), 1, dt);
  }

  const World& scene_;
  cpSpace* space_;
  Handler handler_;
  int substeps_;
  double bevel_;
  double joint_recovery_;
  double damping_;              ///< The space's own rate, 1/s.
  std::deque<Member> members_;  ///< By id, at fixed addresses.
  Links<JointParts> links_;
  std::vector<Command> forces_;  ///< For the next step.
};

}  // namespace

std::unique_ptr<WorldHandle> make_world(const World& world, const Settings& settings,
                                        Differences& differences) {
  auto made = std::make_unique<ChipmunkWorld>(world, settings);
  differences.setup = setup_of(world, settings, made->handler());
  return made;
}

}  // namespace physbench::chipmunk
