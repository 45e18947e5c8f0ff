// What an engine is given and what it gives back. Meters, kilograms, seconds and radians; y points
// up and angles turn counterclockwise. What is marked "Extension" reaches only an engine that lists
// it in EngineInfo::understands.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace physbench {

struct Vec2 {
  double x = 0;
  double y = 0;
  friend bool operator==(const Vec2&, const Vec2&) = default;
};

/// Ids count up from 0 in order of creation and are never reused.
using BodyId = std::uint32_t;
/// Likewise: an index of World::joints, and counting on from there for joints that are added.
using JointId = std::uint32_t;
/// An index of Body::shapes, as they are now.
using ShapeIndex = std::uint32_t;

enum class BodyType { Static, Kinematic, Dynamic };
enum class ShapeKind {
  Circle,
  Polygon,
  Chain,
  Capsule,  ///< Extension: all points within `radius` of the segment between two `vertices`.
};

/// Two shapes of one nonzero group always collide if it is positive and never if it is negative.
/// Otherwise they collide when each one's category shares a bit with the other's mask.
struct Filter {
  std::uint16_t category = 1;
  std::uint16_t mask = 0xFFFF;
  std::int16_t group = 0;
  friend bool operator==(const Filter&, const Filter&) = default;
};

/// Coordinates are in the body's frame.
struct Shape {
  ShapeKind kind = ShapeKind::Circle;
  Vec2 center;        ///< Of a circle.
  double radius = 0;  ///< Of a circle or a capsule.
  /// A polygon's 3 to 8 corners, convex and counterclockwise; a chain's 2 or more points; or the
  /// centers of a capsule's two ends, over 5 mm apart.
  std::vector<Vec2> vertices;
  bool loop = false;       ///< The chain's last point joins its first.
  bool one_sided = false;  ///< The chain is solid only to the right of its direction.
  double friction = 0.6;
  double restitution = 0;
  bool sensor = false;  ///< Reports overlaps and pushes nothing.
  Filter filter;

  // Extensions.
  /// Of a polygon: the shape is all points within this of it, so it reaches beyond `vertices`.
  double corner_radius = 0;
  /// Solid only from above, which is +y in its body's frame. A body that meets it from below or
  /// from the side passes, with all its shapes, until none of them overlaps it. While it passes,
  /// no contact is reported. Never on a sensor, a one-sided chain or a dynamic body.
  bool one_way = false;
  /// m/s. Friction acts as if the surface ran clockwise around the shape, so that the top of a box
  /// carries things toward +x. The speeds of two shapes add.
  double surface_speed = 0;
  /// A contact resists the two bodies' relative spin with a torque of up to c·r·N: c is the larger
  /// of the two coefficients, r the larger `radius` or `corner_radius`, and N the normal force.
  double rolling_resistance = 0;
  friend bool operator==(const Shape&, const Shape&) = default;
};

struct Body {
  BodyId id = 0;
  BodyType type = BodyType::Dynamic;
  Vec2 position;  ///< Of the body's origin.
  double angle = 0;
  Vec2 velocity;  ///< Of the center of mass.
  double angular_velocity = 0;
  /// Set these three as given, and never derive them from the shapes. Static and kinematic bodies
  /// carry them too, for the day that a command makes them dynamic.
  double mass = 1;
  double inertia = 1;          ///< About the center of mass, kg·m².
  Vec2 center_of_mass;         ///< In the body's frame.
  double linear_damping = 0;   ///< Rate c, 1/s: a free body's speed decays as e^(−ct).
  double angular_damping = 0;  ///< Likewise.
  double gravity_scale = 1;
  bool fixed_rotation = false;
  bool bullet = false;  ///< Wants continuous collision against moving bodies too.
  bool awake = true;
  bool wall = false;  ///< One of the four static boxes that realize World::bounds.
  std::vector<Shape> shapes;
  friend bool operator==(const Body&, const Body&) = default;
};

enum class JointKind {
  Revolute,
  Distance,
  Spring,
  Prismatic,
  Weld,
  // Extensions.
  /// b, the wheel, turns freely, and its anchor slides along `axis` through a's. `stiffness` and
  /// `damping` pull the travel toward 0, `limit` bounds the travel, and `motor` turns the wheel.
  Wheel,
  /// Keeps p + ratio·q at its first value, where p and q are the angles or travels of the revolute
  /// or prismatic joints `joint_a` and `joint_b`. Whole turns count. Both are older than the gear,
  /// and it ends when either does. Its `a` and `b` are those joints' `b` bodies, both dynamic.
  Gear,
  /// A rope from a's anchor to `ground_a`, and from `ground_b` to b's anchor. The first length plus
  /// `ratio` times the second is at most `length`. It goes slack, and never pushes.
  Pulley,
  /// Drags b's anchor toward `target` with a force of stiffness·offset − damping·velocity, cut to
  /// `max_force`. It has one body, so `a` equals `b`.
  Target,
};

struct JointLimit {
  double lower = 0;
  double upper = 0;
  friend bool operator==(const JointLimit&, const JointLimit&) = default;
};

struct JointMotor {
  double speed = 0;      ///< Of b relative to a, rad/s or m/s.
  double max_force = 0;  ///< N·m for a revolute or wheel joint, N for a prismatic one.
  friend bool operator==(const JointMotor&, const JointMotor&) = default;
};

/// A torque on b of −stiffness·angle − damping·(its rate), where the angle is the joint's own.
struct AngularSpring {
  double stiffness = 0;  ///< N·m/rad; positive.
  double damping = 0;    ///< N·m·s/rad.
  friend bool operator==(const AngularSpring&, const AngularSpring&) = default;
};

/// A joint ends when either of its bodies is removed.
struct Joint {
  JointKind kind = JointKind::Revolute;
  BodyId a = 0;
  BodyId b = 0;
  Vec2 anchor_a;               ///< In a's frame.
  Vec2 anchor_b;               ///< In b's frame.
  Vec2 axis{1, 0};             ///< Prismatic and wheel: a unit vector in a's frame.
  double reference_angle = 0;  ///< b's angle minus a's, where the joint's own angle is 0.
  double length = 0;           ///< Distance: the fixed length. Spring: the rest length.
  double stiffness = 0;        ///< Spring, wheel and target, N/m.
  double damping = 0;          ///< Spring, wheel and target, N·s/m.
  /// Bounds a revolute joint's angle, a prismatic joint's travel or a spring's length. A distance
  /// joint with a limit is a rope: its length is free between the two.
  std::optional<JointLimit> limit;
  std::optional<JointMotor> motor;
  bool collide = false;  ///< Whether the two bodies still collide with each other.

  // Extensions.
  /// On a revolute joint; or on a weld, whose anchors then stay together while its angle gives.
  std::optional<AngularSpring> angular_spring;
  /// N. The joint ends after the first step in which the force that it puts on b is greater. That
  /// is the linear impulse over dt, with its spring, limit and motor. Never on a gear.
  std::optional<double> break_force;
  JointId joint_a = 0;   ///< Gear.
  JointId joint_b = 0;   ///< Gear.
  double ratio = 1;      ///< Gear: not 0. Pulley: positive.
  Vec2 ground_a;         ///< Pulley, in the world.
  Vec2 ground_b;         ///< Pulley, in the world.
  Vec2 target;           ///< Target, in the world.
  double max_force = 0;  ///< Target, N.
  friend bool operator==(const Joint&, const Joint&) = default;
};

enum class CommandKind {
  Add,
  Remove,
  Force,
  Impulse,
  SetVelocity,
  SetPose,
  SetType,
  // Extensions.
  SetMotor,     ///< Replaces the `motor` of `joint`, which was made with one.
  SetTarget,    ///< Moves the target of `joint` to `linear`. Part of the extension Target.
  AddJoint,     ///< Adds `added_joints`, whose first has the next unused id, `joint`.
  RemoveJoint,  ///< Ends `joint`. Its bodies may then collide.
  SetShapes,    ///< Replaces the body's `shapes`. Its mass, inertia and center of mass stay.
  SetFilter,    ///< Gives all the body's shapes the `filter`, which holds for present contacts too.
};

/// A change made between two steps. It wakes the body, and whatever rested on it. A command for a
/// joint wakes both its bodies, has its b as `body`, and does nothing if the joint has ended.
struct Command {
  CommandKind kind = CommandKind::Remove;
  BodyId body = 0;
  /// Force: N at the center of mass, for the next step only. Impulse: N·s at the center of mass.
  /// SetVelocity: m/s. SetPose: the position.
  Vec2 linear;
  /// The matching torque, angular impulse, angular velocity or angle.
  double angular = 0;
  BodyType type = BodyType::Dynamic;  ///< SetType. A body made static loses its velocity.
  std::optional<Body> added;          ///< Add. Its id equals `body`.

  // Extensions: see CommandKind.
  JointId joint = 0;
  JointMotor motor;
  std::vector<Joint> added_joints;
  std::vector<Shape> shapes;
  Filter filter;
  friend bool operator==(const Command&, const Command&) = default;
};

/// Extensions, each. A cast passes over any shape that it starts in.
enum class QueryKind {
  Ray,           ///< The first shape on the way from `from` to `to`.
  RayAll,        ///< Every shape on that way, in any order.
  ShapeCast,     ///< The first shape that `points` with `radius` meet as they go that way.
  PointOverlap,  ///< Every shape that holds the point `from`. A chain holds none.
  BoxOverlap,    ///< Every shape that itself overlaps the box from `from` (lower left) to `to`.
};

/// A question about the world as the last step left it. All is in the world's frame. It sees no
/// sensors, and one-way shapes from every side. It may miss a one-sided chain from behind.
struct Query {
  QueryKind kind = QueryKind::Ray;
  Vec2 from;
  Vec2 to;
  /// ShapeCast, relative to `from`: a circle's center, a capsule's two ends, or a polygon's 3 to 8
  /// corners, counterclockwise. The shape is all within `radius` of them, and does not turn.
  std::vector<Vec2> points;
  double radius = 0;
  /// It sees a shape when each one's category shares a bit with the other's mask. Groups play no
  /// part.
  std::uint16_t category = 0xFFFF;
  std::uint16_t mask = 0xFFFF;
  std::optional<BodyId> ignore;  ///< It sees none of this body's shapes.
  friend bool operator==(const Query&, const Query&) = default;
};

/// A shape that a query found. A chain may be listed once for each of its segments.
struct Hit {
  BodyId body = 0;
  ShapeIndex shape = 0;
  // Unused for an overlap.
  double fraction = 0;  ///< Of the way from `from` to `to`.
  Vec2 point;           ///< On the shape that was hit, in the world.
  Vec2 normal;          ///< Unit, out of that shape.
  friend bool operator==(const Hit&, const Hit&) = default;
};

/// How two shapes' values combine into the pair's.
enum class Mixing { GeometricMean, Min, Max, Multiply, Average };

struct Bounds {
  double left = 0;
  double bottom = 0;
  double right = 0;
  double top = 0;
  friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// Accelerates every dynamic body toward `center` by strength / distance², m/s². Apply it as an
/// impulse before each call of the engine's step, for that call's length.
struct CentralForce {
  Vec2 center;
  double strength = 0;  ///< G·M, m³/s².
  friend bool operator==(const CentralForce&, const CentralForce&) = default;
};

struct World {
  Vec2 gravity{0, -9.8};
  double dt = 1.0 / 60;  ///< The usual step; single steps may differ.
  bool sleep = false;
  /// The container's inside. Its walls are also among `bodies`, after the scene's own, so an engine
  /// uses either these bounds or those bodies.
  std::optional<Bounds> bounds;
  Mixing friction_mixing = Mixing::GeometricMean;
  Mixing restitution_mixing = Mixing::Max;
  std::optional<CentralForce> central_force;
  std::vector<Body> bodies;  ///< bodies[i].id == i.
  std::vector<Joint> joints;

  // What the run will ask for later, so that an engine can decline or declare it now.
  bool contacts = false;              ///< Contacts will be read after each step.
  std::vector<CommandKind> commands;  ///< Every kind of command that may follow.
  /// A sample of each sort of body that may be added, or that SetShapes or SetFilter may leave.
  std::vector<Body> arrivals;

  // Extensions.
  std::vector<Joint> joint_arrivals;  ///< A sample of each sort of joint that may be added.
  bool contact_shapes = false;        ///< Contacts must name their shapes.
  std::vector<QueryKind> queries;     ///< Every kind of query that may follow.
  friend bool operator==(const World&, const World&) = default;
};

struct BodyState {
  BodyId id = 0;
  Vec2 position;
  double angle = 0;  ///< May be wrapped to one turn or not.
  Vec2 velocity;
  double angular_velocity = 0;
  bool awake = true;  ///< True in an engine without sleep. Ignored for a static body.
  friend bool operator==(const BodyState&, const BodyState&) = default;
};

/// Two bodies that touched during the last step. A pair may be listed several times; the impulses
/// then add up. A pair in which neither body is awake may be left out.
struct Contact {
  BodyId a = 0;
  BodyId b = 0;
  Vec2 point;   ///< In the world. Unused for a sensor.
  Vec2 normal;  ///< Unit, from a to b. Unused for a sensor.
  /// The total normal impulse over the whole step, N·s. Absent if the engine cannot tell.
  std::optional<double> impulse;
  bool sensor = false;
  /// With World::contact_shapes. Each pair of shapes that touched is then listed by itself.
  ShapeIndex shape_a = 0;
  ShapeIndex shape_b = 0;
  friend bool operator==(const Contact&, const Contact&) = default;
};

}  // namespace physbench
