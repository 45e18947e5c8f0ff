// Everything that one step hands to the next. It holds no pointers, so a copy is a snapshot. After
// a change to anything in it, raise kFormat in snapshot.cpp.
#pragma once

#include <vector>

#include "box_tree.hpp"
#include "contact_graph.hpp"
#include "containers.hpp"
#include "hulls.hpp"

namespace physbench::tuned::detail {

/// Body 0 never moves and is nobody's. Unused SIMD lanes point at it.
inline constexpr Index kNobody = 0;

/// What contacts and joints need of a body's place, as two 16-byte records.
struct alignas(32) Pose {
  Vec high;  ///< Body::center is the sum of these two, to 48 bits.
  Vec low;
  Rotation rotation;  ///< Not kept up for a body that turning does not change.
  float swing = 0;    ///< The farthest that its outline moves for each radian it turns, m.
  float turned = 0;   ///< How far turning moved its outline in the last step, m.

  void center_at(Vec2 center) {
    high = narrow(center);
    low = narrow({center.x - high.x, center.y - high.y});
  }
};

inline Vec between(const Pose& from, const Pose& to) {
  return (to.high - from.high) + (to.low - from.low);
}

struct Body {
  Vec2 center;  ///< local_center in the world.
  double angle = 0;
  Vec force;
  float torque = 0;
  float gravity_scale = 1;
  float thickness = kHuge;  ///< The least among its shapes, m.
  float extent = 0;         ///< From the center to its farthest point, m.
  float slack = 0;  ///< How far it can still move before its shapes may leave their fat AABBs, m.
  float idle_time = 0;
  Index first_joint = kNone;
  BodyType type = BodyType::Static;
  bool fixed_rotation = false;
  bool bullet = false;
  bool given_mass = false;  ///< Or else it follows from the shapes.
  Index first_shape = kNone;
  float linear_damping = 0;
  float angular_damping = 0;
  std::uint32_t colors = 0;  ///< Those that its contacts have taken.
  std::uint32_t placed = 0;  ///< State::steps when it or its shapes were last put somewhere.
  std::uint32_t generation = 0;
  Vec mass_center;   ///< In its own frame.
  Vec local_center;  ///< What it turns about: mass_center if it is dynamic, or else its origin.
  float mass = 1;
  float inertia = 0;
  std::uint64_t tag = 0;

  float inverse_inertia() const {
    return type == BodyType::Dynamic && !fixed_rotation ? inverse_or_zero(inertia) : 0;
  }
};

/// One convex piece. A chain is a shape for each segment, and its handle is that of the first.
struct Shape {
  Box box;  ///< The fat AABB: its bounding box, enlarged so that small moves need no update.
  Index body = kNobody;
  Index hull = kNone;
  Index next = kNone;        ///< Of the same body, from the newest to the oldest.
  Index first_link = kNone;  ///< Of its contacts. A link is 2 × contact + which side the shape is.
  Filter filter;
  bool sensor = false;
  Index head = kNone;  ///< The piece that the handle names.
  std::uint32_t generation = 0;
  float friction = 0;
  float restitution = 0;
  float density = 0;
  float surface_speed = 0;
  float rolling_resistance = 0;
  bool loop = false;
  std::uint64_t tag = 0;
};

/// Two shapes whose fat AABBs overlap, or lately did. While a body of it is awake, a solid one is
/// in the contact graph: in a group if it touches, and among the near pairs if not.
struct Contact {
  Index bodies[2] = {};  ///< If one of the two cannot be moved, it is the first.
  Index shapes[2] = {};
  Index next[2] = {};  ///< Links of the same shape.
  Index previous[2] = {};
  Index slot = kNone;  ///< In its group, or among the near pairs. kNone if it is in neither.
  float restitution = 0;
  /// What its lane held when it fell asleep.
  float impulses[2] = {};
  float friction_impulse = 0;
  float preload = 0;
  Kind kind = Kind::General;
  std::uint8_t group = 0;
  std::uint8_t bounces = 0;  ///< In this step.
  bool touching = false;     ///< It has a point, though that may be speculative.
  bool sensor = false;
  bool passing = false;   ///< It is on its way through a one-way shape, or was refused.
  bool watched = false;   ///< Is in Scratch::bouncy.
  bool reported = false;  ///< Has begun and not ended.

  bool solved() const { return touching && slot != kNone; }
};

/// What acts on a joint's coordinate where it is not locked.
struct Drive {
  enum Impulse : std::uint8_t { Spring, Motor, Lower, Upper };

  float stiffness = 0;
  float damping = 0;
  float rest = 0;  ///< Of the spring or the lock.
  float motor_speed = 0;
  float motor_force = 0;
  float lower = -kFar;
  float upper = kFar;
  float impulses[4] = {};  ///< Of the last substep.

  bool acts() const { return stiffness + damping + motor_force > 0 || upper < kFar; }
};

/// Where a joint's axis points.
enum class Aim : std::uint8_t {
  World,  ///< Along x.
  Axis,   ///< Along Joint::axis, in a's frame.
  Span,   ///< From one anchor to the other.
};

struct Joint {
  Index bodies[2] = {};  ///< A target joint's first is kNobody.
  Index next[2] = {};    ///< Joints of the same body.
  std::uint32_t generation = 0;
  JointKind kind = JointKind::Revolute;
  Aim aim = Aim::World;
  bool collide = false;
  bool locked[3] = {};  ///< Along the axis, across it, and turning.
  float locks[3] = {};  ///< Impulses of the last substep.
  Vec force;
  Drive drives[2];  ///< Along the axis, and turning.
  Vec anchors[2];   ///< From the centers.
  Vec axis;
  float break_force = kHuge;
  float ratio = 1;
  Index geared[2] = {kNone, kNone};
  double reference = 0;  ///< The reference angle; or what a gear's or a pulley's sum must be.
  Vec2 grounds[2];       ///< A pulley's. A target is the second.

  int side_of(Index body) const { return bodies[1] == body ? 1 : 0; }
};

struct State {
  Settings settings;
  float last_substep = 0;
  float parting_time = 0;  ///< For which overlap that parting causes is still excused, s.
  std::uint32_t steps = 0;
  bool disturbed = false;               ///< The game has changed something since the last step.
  bool damped = false;                  ///< Some body has ever had damping.
  std::uint16_t moving_categories = 0;  ///< All that have ever been in moving_tree.
  std::uint16_t moving_masks = 0;
  std::uint32_t moved_count = 0;  ///< Of fat AABBs, since pairs were last looked for.

  Pool<Body> bodies;
  std::vector<Pose> poses;  ///< By body, as are the next two.
  std::vector<Motion> velocities;
  std::vector<Motion> inverse_masses;  ///< Zero unless dynamic.
  Pool<Shape> shapes;
  Hulls hulls;
  Pool<Contact> contacts;
  PairSet paired;  ///< The shapes of each contact.
  ContactGraph graph;
  Pool<Joint> joints;

  IndexSet awake_bodies;       ///< Dynamic ones that do not sleep, and kinematic ones that move.
  IndexSet active_contacts;    ///< Those with an awake body or a sensor.
  IndexSet lopsided_contacts;  ///< Those in a group whose bodies differ greatly in mass.
  BoxTree static_tree;
  BoxTree moving_tree;

  std::vector<ContactEvent> events;
  std::vector<ContactEvent> ended;  ///< For the next list of events.
  std::vector<JointId> broken_joints;

  static void parts(auto& s, auto&& visit) {
    visit(s.settings, s.last_substep, s.parting_time, s.steps, s.disturbed, s.damped,
          s.moving_categories, s.moving_masks, s.moved_count, s.bodies, s.poses, s.velocities,
          s.inverse_masses, s.shapes, s.hulls, s.contacts, s.paired, s.graph, s.joints,
          s.awake_bodies, s.active_contacts, s.lopsided_contacts, s.static_tree, s.moving_tree,
          s.events, s.ended, s.broken_joints);
  }

  bool dynamic(Index body) const { return bodies[body].type == BodyType::Dynamic; }
  bool awake(Index body) const { return awake_bodies.contains(body); }
  /// Whether either body has been put somewhere since the last step.
  bool just_placed(const Contact& contact) const {
    return bodies[contact.bodies[0]].placed == steps || bodies[contact.bodies[1]].placed == steps;
  }
  BodyId body_id(Index body) const { return {body, bodies[body].generation}; }
  ShapeId shape_id(Index piece) const {
    return {shapes[piece].head, shapes[shapes[piece].head].generation};
  }
  const Hull& hull_of(Index shape) const { return hulls[shapes[shape].hull]; }
  Placement placement(Index a, Index b) const {
    const Rotation frame = poses[a].rotation;
    return {unrotate(frame, poses[b].rotation), unrotate(frame, between(poses[a], poses[b]))};
  }

  /// Calls visit(shape). It may destroy that shape.
  template <class Visit>
  void for_each_shape(Index body, Visit visit) const {
    for (Index shape = bodies[body].first_shape; shape != kNone;) {
      const Index after = shapes[shape].next;
      visit(shape);
      shape = after;
    }
  }

  /// Calls visit(contact, its side that the shape is not). It may destroy that contact.
  template <class Visit>
  void for_each_link(Index shape, Visit visit) const {
    for (Index link = shapes[shape].first_link; link != kNone;) {
      const Index after = contacts[link / 2].next[link % 2];
      visit(link / 2, 1 - link % 2);
      link = after;
    }
  }

  /// Calls visit(contact, other body). It may destroy that contact.
  template <class Visit>
  void for_each_contact(Index body, Visit visit) const {
    for_each_shape(body, [&](Index shape) {
      for_each_link(shape, [&](Index contact, Index side) {
        visit(contact, contacts[contact].bodies[side]);
      });
    });
  }

  /// Calls visit(joint, other body). It may destroy that joint.
  template <class Visit>
  void for_each_joint(Index body, Visit visit) const {
    for (Index index = bodies[body].first_joint; index != kNone;) {
      const Joint& joint = joints[index];
      const int side = joint.side_of(body);
      const Index after = joint.next[side];
      visit(index, joint.bodies[1 - side]);
      index = after;
    }
  }
};

}  // namespace physbench::tuned::detail
