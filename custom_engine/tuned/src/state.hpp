// Everything that one step hands to the next. It holds no pointers, so a copy is a snapshot.
#pragma once

#include <vector>

#include "box_tree.hpp"
#include "collide.hpp"
#include "containers.hpp"

namespace physbench::tuned::detail {

/// Body 0 never moves and is nobody's. Unused SIMD lanes point at it.
inline constexpr Index kNobody = 0;

struct Pose {
  Vec2 center;        ///< Body::local_center in the world.
  Rotation rotation;  ///< Not kept up for a body that turning does not change.
  float swing = 0;    ///< The farthest that its outline moves for each radian it turns, m.
  float extent = 0;   ///< From the center of mass to its farthest point, m.
};

struct Body {
  double angle = 0;
  std::uint64_t colors = 0;  ///< Those that its contacts have taken.
  std::uint64_t tag = 0;
  Vec mass_center;   ///< In its own frame.
  Vec local_center;  ///< What it turns about: mass_center if it is dynamic, or else its origin.
  float mass = 1;
  float inertia = 0;
  Vec force;
  float torque = 0;
  float linear_damping = 0;
  float angular_damping = 0;
  float gravity_scale = 1;
  float thickness = 0;  ///< The least inner radius among its shapes, m.
  float slack = 0;      ///< How far it can still move before its shapes may leave their boxes, m.
  float idle_time = 0;
  Index first_shape = kNone;
  Index first_joint = kNone;
  std::uint32_t generation = 0;  ///< Odd while it lives.
  BodyType type = BodyType::Static;
  bool fixed_rotation = false;
  bool bullet = false;
};

struct Shape {
  Box box;  ///< Roomy, so that it seldom changes.
  Vec center;
  float radius = 0;
  float friction = 0;
  float restitution = 0;
  Index hull = kNone;
  Index body = kNobody;
  Index next = kNone;        ///< Of the same body.
  Index first_link = kNone;  ///< Of its contacts. A link is 2 × contact + which side the shape is.
  Filter filter;
  Form form = Form::Circle;
  bool sensor = false;
  bool queued = false;  ///< Is in State::moved_shapes.
};

/// Two shapes whose boxes overlap.
struct Contact {
  Index bodies[2] = {};
  /// Two round bodies: the sum of their radii. Two polygons: how far they may still move before
  /// `face` is searched for again.
  float range = 0;
  float friction = 0;
  float restitution = 0;
  float impulses[2] = {};  ///< Along the normal at each point, in the last substep.
  float friction_impulse = 0;
  float pressed_time = 0;  ///< For which it has overlapped deeply, s.
  float preload = 0;       ///< Added to the overlap that the solver sees, m.
  Index lane = 0;          ///< Where the solver has it in this step.
  std::uint8_t color = 0;
  std::uint8_t count = 0;  ///< Of points. With any, the contact is solved and has a color.
  std::uint8_t face : 4 = 0;
  std::uint8_t bounces : 4 = 0;  ///< In this step.
  bool round : 1 = false;        ///< Both are circles around their centers of mass.
  bool slides : 1 = false;       ///< It has no friction and can exert no torque.
  bool sensor : 1 = false;
  bool far_end : 1 = false;   ///< Its one point is the second of an edge's two.
  bool watched : 1 = false;   ///< Is in Scratch::bouncy.
  bool reported : 1 = false;  ///< Has begun and not ended.
  Index shapes[2] = {};
  Index next[2] = {};  ///< Links of the same shape.
  Index previous[2] = {};

  float load() const { return impulses[0] + impulses[1]; }
};

struct Joint {
  Index bodies[2] = {};
  Index next[2] = {};  ///< Joints of the same body.
  Vec anchors[2];      ///< From the centers of mass.
  Vec axis;
  double reference_angle = 0;
  float length = 0;
  float stiffness = 0;
  float damping = 0;
  float lower = 0;
  float upper = 0;
  float motor_speed = 0;
  float motor_force = 0;
  /// Impulses of the last substep.
  float locks[3] = {};
  float spring_impulse = 0;
  float motor_impulse = 0;
  float limit_impulses[2] = {};
  std::uint32_t generation = 0;  ///< Odd while it lives.
  JointKind kind = JointKind::Revolute;
  bool limited = false;
  bool collide = false;

  int side_of(Index body) const { return bodies[1] == body ? 1 : 0; }
};

struct State {
  Settings settings;
  float last_substep = 0;
  std::uint32_t steps = 0;

  Pool<Body> bodies;
  std::vector<Pose> poses;  ///< By body, as are the next two.
  std::vector<Motion> velocities;
  std::vector<Motion> inverse_masses;  ///< Zero unless dynamic.
  Pool<Shape> shapes;
  Pool<Hull> hulls;
  Pool<Contact> contacts;
  Pool<Joint> joints;

  IndexSet awake_bodies;     ///< Dynamic ones that do not sleep, and kinematic ones that move.
  IndexSet active_contacts;  ///< Those with an awake body.
  BoxTree static_tree;
  BoxTree moving_tree;
  std::uint16_t moving_categories = 0;  ///< All that have ever been in moving_tree.
  std::vector<Index> moved_shapes;      ///< Whose pairs must be looked for again.

  std::vector<ContactEvent> events;
  std::vector<ContactEvent> ended;  ///< For the next list of events.

  bool dynamic(Index body) const { return bodies[body].type == BodyType::Dynamic; }
  bool awake(Index body) const { return awake_bodies.contains(body); }

  Outline outline(const Shape& shape) const {
    return {shape.form, shape.center, shape.radius,
            shape.hull == kNone ? nullptr : &hulls[shape.hull]};
  }
  Placement placement(Index a, Index b) const {
    const Rotation frame = poses[a].rotation;
    return {unrotate(frame, poses[b].rotation),
            unrotate(frame, between(poses[a].center, poses[b].center))};
  }

  /// Calls visit(contact, other body). It may destroy that contact.
  template <class Visit>
  void for_each_contact(Index body, Visit visit) {
    for (Index shape = bodies[body].first_shape; shape != kNone; shape = shapes[shape].next) {
      for (Index link = shapes[shape].first_link; link != kNone;) {
        const Contact& contact = contacts[link / 2];
        const Index after = contact.next[link % 2];
        visit(link / 2, contact.bodies[1 - link % 2]);
        link = after;
      }
    }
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
