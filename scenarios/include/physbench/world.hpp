// What an engine is given and what it gives back. Meters, kilograms, seconds and radians; y points
// up and angles turn counterclockwise.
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

enum class BodyType { Static, Kinematic, Dynamic };
enum class ShapeKind { Circle, Polygon, Chain };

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
  double radius = 0;  ///< Of a circle.
  /// A polygon's 3 to 8 corners, convex and counterclockwise; or a chain's 2 or more points.
  std::vector<Vec2> vertices;
  bool loop = false;       ///< The chain's last point joins its first.
  bool one_sided = false;  ///< The chain is solid only to the right of its direction.
  double friction = 0.6;
  double restitution = 0;
  bool sensor = false;  ///< Reports overlaps and pushes nothing.
  Filter filter;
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

enum class JointKind { Revolute, Distance, Spring, Prismatic, Weld };

struct JointLimit {
  double lower = 0;
  double upper = 0;
  friend bool operator==(const JointLimit&, const JointLimit&) = default;
};

struct JointMotor {
  double speed = 0;      ///< Of b relative to a, rad/s or m/s.
  double max_force = 0;  ///< N·m for a revolute joint, N for a prismatic one.
  friend bool operator==(const JointMotor&, const JointMotor&) = default;
};

/// A joint ends when either of its bodies is removed.
struct Joint {
  JointKind kind = JointKind::Revolute;
  BodyId a = 0;
  BodyId b = 0;
  Vec2 anchor_a;               ///< In a's frame.
  Vec2 anchor_b;               ///< In b's frame.
  Vec2 axis{1, 0};             ///< Prismatic: a unit vector in a's frame.
  double reference_angle = 0;  ///< b's angle minus a's, where the joint's own angle is 0.
  double length = 0;           ///< Distance: the fixed length. Spring: the rest length.
  double stiffness = 0;        ///< Spring, N/m.
  double damping = 0;          ///< Spring, N·s/m.
  /// Bounds a revolute joint's angle, a prismatic joint's travel or a spring's length. A distance
  /// joint with a limit is a rope: its length is free between the two.
  std::optional<JointLimit> limit;
  std::optional<JointMotor> motor;
  bool collide = false;  ///< Whether the two bodies still collide with each other.
  friend bool operator==(const Joint&, const Joint&) = default;
};

enum class CommandKind { Add, Remove, Force, Impulse, SetVelocity, SetPose, SetType };

/// A change made between two steps. It wakes the body, and whatever rested on it.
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
  friend bool operator==(const Command&, const Command&) = default;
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

/// Accelerates every dynamic body toward `center` by strength / distance², m/s².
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
  std::vector<Body> arrivals;         ///< A sample of each sort of body that may be added.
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
  friend bool operator==(const Contact&, const Contact&) = default;
};

}  // namespace physbench
