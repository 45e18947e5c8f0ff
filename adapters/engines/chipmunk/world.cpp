#include "world.hpp"

#include <chipmunk/chipmunk.h>
// Must follow chipmunk.h. A velocity function writes the fields, as the setters wake the body.
#include <chipmunk/chipmunk_structs.h>

#include <cmath>
#include <deque>

#include "common/settings.hpp"
#include "common/survey.hpp"
#include "scenarios/geometry.hpp"
#include "translation.hpp"

namespace physbench::chipmunk {
namespace {

/// Without gravity Chipmunk has no estimate of the speed of an idle body. This is Box2D's, m/s.
constexpr double kIdleSpeedWithoutGravity = 0.01;

/// The user data of a cpBody. That of a cpShape is one of `body.shapes`.
struct Member {
  Body body;                 ///< With its present type.
  cpBody* handle = nullptr;  ///< Null once removed.
  std::vector<cpShape*> shapes;
  std::vector<std::size_t> links;
};

struct Link {
  Joint joint;
  std::vector<cpConstraint*> parts;
};

const Body& body_of(const cpBody* body) {
  return static_cast<const Member*>(cpBodyGetUserData(body))->body;
}

const Shape& shape_of(const cpShape* shape) {
  return *static_cast<const Shape*>(cpShapeGetUserData(shape));
}

/// Whether `shape` is a one-sided chain that would push along `normal` toward its open side.
bool pushes_backward(const cpShape* shape, cpVect normal) {
  if (shape_of(shape).kind != ShapeKind::Chain || !shape_of(shape).one_sided) return false;
  const cpVect along = cpvsub(cpSegmentShapeGetB(shape), cpSegmentShapeGetA(shape));
  return cpvdot(normal, cpvrotate(cpvrperp(along), cpBodyGetRotation(cpShapeGetBody(shape)))) < 0;
}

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

class ChipmunkWorld final : public WorldHandle {
 public:
  ChipmunkWorld(const World& world, const Settings& settings)
      : space_(cpSpaceNew()),
        substeps_(count_of(settings, "substeps")),
        central_force_(world.central_force),
        friction_(world.friction_mixing),
        restitution_(world.restitution_mixing),
        sleep_(world.sleep),
        record_contacts_(world.contacts) {
    cpSpaceSetUserData(space_, this);
    cpSpaceSetGravity(space_, to_engine(world.gravity));
    cpSpaceSetIterations(space_, count_of(settings, "iterations"));
    cpSpaceSetCollisionSlop(space_, number_of(settings, "slop"));
    if (sleep_) {
      const double idle_speed = number_of(settings, "idle_speed");
      const bool no_estimate = idle_speed == 0 && world.gravity == Vec2{};
      cpSpaceSetSleepTimeThreshold(space_, number_of(settings, "sleep_time"));
      cpSpaceSetIdleSpeedThreshold(space_, no_estimate ? kIdleSpeedWithoutGravity : idle_speed);
    }
    if (record_contacts_) cpSpaceAddDefaultCollisionHandler(space_)->postSolveFunc = post_solve;
    any_body(world, [this](const Body& body) { return adopt_as_typical(body); });
    for (const Body& body : world.bodies) add(body);
    if (choice_of(settings, "broad_phase") == "hash") use_spatial_hash(space_, members_);
    for (const Joint& joint : world.joints) {
      members_[joint.a].links.push_back(links_.size());
      members_[joint.b].links.push_back(links_.size());
      connect(links_.emplace_back(Link{joint}));
    }
  }

  ~ChipmunkWorld() override {
    cpSpaceFree(space_);
    for (const Link& link : links_) {
      for (cpConstraint* part : link.parts) cpConstraintFree(part);
    }
    for (const Member& member : members_) {
      for (cpShape* shape : member.shapes) cpShapeFree(shape);
      cpBodyFree(member.handle);
    }
  }

  ChipmunkWorld(const ChipmunkWorld&) = delete;
  ChipmunkWorld& operator=(const ChipmunkWorld&) = delete;

  void step(double dt) override {
    contacts_.clear();
    for (int i = 0; i < substeps_; ++i) {
      // Chipmunk clears forces in each of its steps.
      for (const Command& force : forces_) push(force);
      cpSpaceStep(space_, dt / substeps_);
    }
    forces_.clear();
  }

  void read(std::vector<BodyState>& bodies) const override {
    for (const Member& member : members_) {
      if (member.handle) bodies.push_back(state_of(member));
    }
  }

  void read_contacts(std::vector<Contact>& contacts) const override {
    contacts.insert(contacts.end(), contacts_.begin(), contacts_.end());
  }

  void apply(const Command& command) override {
    if (command.kind == CommandKind::Add) return add(*command.added);
    Member& member = members_.at(command.body);
    wake(member);
    if (command.kind == CommandKind::Remove) {
      destroy(member);
    } else if (command.kind == CommandKind::Force) {
      forces_.push_back(command);
    } else if (command.kind == CommandKind::Impulse) {
      push(command);
    } else if (command.kind == CommandKind::SetVelocity) {
      set_velocity(member, command.linear, command.angular);
    } else if (command.kind == CommandKind::SetPose) {
      set_pose(member, command.linear, command.angular);
      cpSpaceReindexShapesForBody(space_, member.handle);
    } else if (command.type != member.body.type) {
      // Made anew, as the type decides the shapes' factors and which constraints can be solved.
      const BodyState state = state_of(member);
      destroy(member);
      member.body.type = command.type;
      create(member, state);
      for (const std::size_t link : member.links) connect(links_[link]);
    }
  }

 private:
  static BodyState state_of(const Member& member) {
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

  /// Bodies like the first dynamic one need no callback for their materials or their damping.
  bool adopt_as_typical(const Body& body) {
    if (body.type != BodyType::Dynamic || body.shapes.empty()) return false;
    friction_.expect_dynamic(body.shapes[0].friction);
    restitution_.expect_dynamic(body.shapes[0].restitution);
    // The space keeps the share left after a second, which must not round to 0.
    if (body.linear_damping == body.angular_damping && body.linear_damping < 100) {
      damping_ = body.linear_damping;
      cpSpaceSetDamping(space_, std::exp(-damping_));
    }
    return true;
  }

  void add(const Body& body) {
    Member& member = members_.emplace_back(Member{body});
    create(member, {body.id, body.position, body.angle, body.velocity, body.angular_velocity});
    const bool still = body.velocity == Vec2{} && body.angular_velocity == 0;
    if (sleep_ && !body.awake && still && body.type == BodyType::Dynamic) {
      cpBodySleep(member.handle);
    }
  }

  void create(Member& member, const BodyState& state) {
    Body& body = member.body;
    if (body.type == BodyType::Dynamic) {
      member.handle = cpBodyNew(body.mass, body.fixed_rotation ? INFINITY : body.inertia);
      cpBodySetCenterOfGravity(member.handle, to_engine(body.center_of_mass));
      if (central_force_ || body.gravity_scale != 1 || body.linear_damping != damping_ ||
          body.angular_damping != damping_) {
        cpBodySetVelocityUpdateFunc(member.handle, update_velocity);
      }
    } else {
      member.handle = body.type == BodyType::Static ? cpBodyNewStatic() : cpBodyNewKinematic();
    }
    cpBodySetUserData(member.handle, &member);
    set_pose(member, state.position, state.angle);
    set_velocity(member, state.velocity, state.angular_velocity);
    cpSpaceAddBody(space_, member.handle);
    for (Shape& shape : body.shapes) attach(member, shape);
  }

  void attach(Member& member, Shape& shape) {
    const bool dynamic = member.body.type == BodyType::Dynamic;
    const auto friction = friction_.factor(shape.friction, dynamic);
    const auto restitution = restitution_.factor(shape.restitution, dynamic);
    const Filter& filter = shape.filter;
    remix_friction_ |= !friction;
    remix_restitution_ |= !restitution;
    // Chipmunk has neither groups that always collide nor one-sided segments.
    screen_pairs_ |= filter.group > 0 || shape.one_sided || (shape.sensor && record_contacts_);
    if (remix_friction_ || remix_restitution_ || screen_pairs_) {
      cpSpaceAddDefaultCollisionHandler(space_)->preSolveFunc = pre_solve;
    }
    for (cpShape* piece : new_shapes(member.handle, shape)) {
      cpShapeSetUserData(piece, &shape);
      cpShapeSetFriction(piece, friction.value_or(0));
      cpShapeSetElasticity(piece, restitution.value_or(0));
      cpShapeSetSensor(piece, shape.sensor);
      if (filter.group <= 0) {
        cpShapeSetFilter(piece,
                         {static_cast<cpGroup>(-filter.group), filter.category, filter.mask});
      }
      member.shapes.push_back(cpSpaceAddShape(space_, piece));
    }
  }

  void connect(Link& link) {
    cpBody* a = members_[link.joint.a].handle;
    cpBody* b = members_[link.joint.b].handle;
    if (!a || !b) return;
    link.parts = new_constraints(link.joint, a, b);
    for (cpConstraint* part : link.parts) cpSpaceAddConstraint(space_, part);
  }

  void destroy(Member& member) {
    for (const std::size_t link : member.links) {
      for (cpConstraint* part : links_[link].parts) {
        cpSpaceRemoveConstraint(space_, part);
        cpConstraintFree(part);
      }
      links_[link].parts.clear();
    }
    for (cpShape* shape : member.shapes) cpSpaceRemoveShape(space_, shape);
    cpSpaceRemoveBody(space_, member.handle);
    for (cpShape* shape : member.shapes) cpShapeFree(shape);
    member.shapes.clear();
    cpBodyFree(member.handle);
    member.handle = nullptr;
  }

  void wake(const Member& member) {
    if (member.body.type != BodyType::Static) return cpBodyActivate(member.handle);
    cpBodyActivateStatic(member.handle, nullptr);
    for (const std::size_t link : member.links) {
      cpBodyActivate(members_[links_[link].joint.a].handle);
      cpBodyActivate(members_[links_[link].joint.b].handle);
    }
  }

  /// The angle first: Chipmunk turns a body about its center of gravity.
  static void set_pose(const Member& member, Vec2 position, double angle) {
    cpBodySetAngle(member.handle, angle);
    cpBodySetPosition(member.handle, to_engine(position));
  }

  static void set_velocity(const Member& member, Vec2 velocity, double spin) {
    const Body& body = member.body;
    cpBodySetVelocity(member.handle, to_engine(allowed_velocity(body.type, velocity)));
    cpBodySetAngularVelocity(member.handle, allowed_spin(body.type, body.fixed_rotation, spin));
  }

  void push(const Command& command) const {
    const Member& member = members_[command.body];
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

  static ChipmunkWorld& world_of(const cpSpace* space) {
    return *static_cast<ChipmunkWorld*>(cpSpaceGetUserData(space));
  }

  static void update_velocity(cpBody* handle, cpVect gravity, cpFloat /*damping*/, cpFloat dt) {
    const Body& body = body_of(handle);
    Vec2 acceleration = from_engine(gravity) * body.gravity_scale;
    if (const auto& force = world_of(cpBodyGetSpace(handle)).central_force_) {
      const cpVect center = cpBodyLocalToWorld(handle, cpBodyGetCenterOfGravity(handle));
      acceleration += central_acceleration(*force, from_engine(center));
    }
    handle->v = cpvmult(handle->v, std::exp(-body.linear_damping * dt));
    handle->w *= std::exp(-body.angular_damping * dt);
    cpBodyUpdateVelocity(handle, to_engine(acceleration), 1, dt);
  }

  static cpBool pre_solve(cpArbiter* arbiter, cpSpace* space, cpDataPointer /*data*/) {
    ChipmunkWorld& world = world_of(space);
    CP_ARBITER_GET_SHAPES(arbiter, piece_a, piece_b);
    const Shape& a = shape_of(piece_a);
    const Shape& b = shape_of(piece_b);
    if (world.remix_friction_) {
      cpArbiterSetFriction(arbiter, mix(world.friction_.rule(), a.friction, b.friction));
    }
    if (world.remix_restitution_) {
      cpArbiterSetRestitution(arbiter,
                              mix(world.restitution_.rule(), a.restitution, b.restitution));
    }
    return !world.screen_pairs_ || world.admit(arbiter, piece_a, piece_b);
  }

  bool admit(cpArbiter* arbiter, const cpShape* a, const cpShape* b) {
    if (!filters_collide(shape_of(a).filter, shape_of(b).filter)) return false;
    if (shape_of(a).sensor || shape_of(b).sensor) {
      const Body& body_a = body_of(cpShapeGetBody(a));
      const Body& body_b = body_of(cpShapeGetBody(b));
      if (record_contacts_ &&
          (body_a.type == BodyType::Dynamic || body_b.type == BodyType::Dynamic)) {
        contacts_.push_back({.a = body_a.id, .b = body_b.id, .sensor = true});
      }
      return false;
    }
    const cpVect normal = cpArbiterGetNormal(arbiter);
    if (pushes_backward(a, normal) || pushes_backward(b, cpvneg(normal))) {
      return cpArbiterIgnore(arbiter);
    }
    return true;
  }

  static void post_solve(cpArbiter* arbiter, cpSpace* space, cpDataPointer /*data*/) {
    CP_ARBITER_GET_BODIES(arbiter, a, b);
    const cpVect normal = cpArbiterGetNormal(arbiter);
    const int last = cpArbiterGetCount(arbiter) - 1;
    if (last < 0) return;
    const cpVect point =
        cpvlerp(cpArbiterGetPointA(arbiter, 0), cpArbiterGetPointB(arbiter, last), 0.5);
    // The total includes friction.
    const double impulse = std::abs(cpvdot(cpArbiterTotalImpulse(arbiter), normal));
    world_of(space).contacts_.push_back(
        {body_of(a).id, body_of(b).id, from_engine(point), from_engine(normal), impulse});
  }

  cpSpace* space_;
  int substeps_;
  std::optional<CentralForce> central_force_;
  Factoring friction_;
  Factoring restitution_;
  bool sleep_;
  bool record_contacts_;
  double damping_ = 0;  ///< The space's own rate, 1/s.
  bool remix_friction_ = false;
  bool remix_restitution_ = false;
  bool screen_pairs_ = false;
  std::deque<Member> members_;  ///< By id, at fixed addresses.
  std::vector<Link> links_;
  std::vector<Command> forces_;  ///< For the next step.
  std::vector<Contact> contacts_;
};

}  // namespace

std::unique_ptr<WorldHandle> make_world(const World& world, const Settings& settings) {
  return std::make_unique<ChipmunkWorld>(world, settings);
}

}  // namespace physbench::chipmunk
