// A fast, deterministic 2D rigid-body engine. Meters, kilograms, seconds and radians; angles turn
// counterclockwise. A call with a bad value or a stale handle throws std::invalid_argument and
// changes nothing. Worlds share no state, so each may run on a thread of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace physbench::tuned {

struct Vec2 {
  double x = 0;
  double y = 0;
  friend bool operator==(const Vec2&, const Vec2&) = default;
};

/// A handle goes stale when its body is removed. A default one is always stale.
struct BodyId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;
  friend bool operator==(const BodyId&, const BodyId&) = default;
};

/// Goes stale when the shape or its body is removed.
struct ShapeId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;
  friend bool operator==(const ShapeId&, const ShapeId&) = default;
};

/// Goes stale when the joint breaks, or it or either of its bodies is removed.
struct JointId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;
  friend bool operator==(const JointId&, const JointId&) = default;
};

struct Circle {
  double radius = 0;
  Vec2 center;
};

inline constexpr int kMaxVertices = 8;

struct Polygon {
  /// 3 to kMaxVertices, convex and counterclockwise. With a radius, 2 make a capsule.
  std::vector<Vec2> vertices;
  double radius = 0;  ///< The shape is all that lies within this of the polygon.
};

/// Joined line segments, for a static or kinematic body.
struct Chain {
  std::vector<Vec2> points;
  bool loop = false;       ///< The last point joins the first.
  bool one_sided = false;  ///< Stops only what comes from the right of its direction.
};

/// A rectangle of this full width and height.
Polygon box(double width, double height, Vec2 center = {});
/// All that lies within `radius` of the segment between two points.
Polygon capsule(Vec2 from, Vec2 to, double radius);

/// Two shapes of one nonzero group always collide if it is positive and never if it is negative.
/// Otherwise they collide when each one's category shares a bit with the other's mask.
struct Filter {
  std::uint16_t category = 1;
  std::uint16_t mask = 0xFFFF;
  std::int16_t group = 0;
};

struct ShapeDef {
  std::variant<Circle, Polygon, Chain> geometry;  ///< In the body's frame.
  double density = 1;                             ///< kg/m².
  double friction = 0.6;
  double restitution = 0;
  bool sensor = false;  ///< Reports overlaps with solid shapes and pushes nothing.
  Filter filter;
  /// Solid only from above, which is +y in its body's frame. A body that meets it from elsewhere
  /// passes until none of its shapes overlaps it. Not for a dynamic body.
  bool one_way = false;
  double surface_speed = 0;  ///< m/s. Friction acts as if the outline ran clockwise.
  /// Spin is resisted by up to this × radius × normal force. The pair's larger values count.
  double rolling_resistance = 0;
  std::uint64_t tag = 0;  ///< Yours. Contact events and queries repeat it.
};

/// A dynamic body turns about its center of mass, and a kinematic one about its origin.
enum class BodyType : std::uint8_t { Static, Kinematic, Dynamic };

struct Mass {
  double mass = 1;     ///< kg.
  double inertia = 0;  ///< About the center, kg·m². With 0 the body does not turn.
  Vec2 center;         ///< In the body's frame.
};

struct BodyDef {
  BodyType type = BodyType::Dynamic;
  Vec2 position;  ///< Of the body's origin.
  double angle = 0;
  Vec2 velocity;  ///< Of the center of mass.
  double angular_velocity = 0;
  std::vector<ShapeDef> shapes;
  std::optional<Mass> mass;    ///< If absent, follows from the shapes' densities.
  double linear_damping = 0;   ///< Rate c, 1/s: a free body's speed decays as e^(−ct).
  double angular_damping = 0;  ///< Likewise.
  double gravity_scale = 1;
  bool fixed_rotation = false;
  bool bullet = false;  ///< However fast, does not pass through moving bodies either.
  bool awake = true;
  std::uint64_t tag = 0;  ///< Yours. Contact events repeat it.
};

struct BodyState {
  Vec2 position;
  double angle = 0;  ///< Not wrapped.
  Vec2 velocity;
  double angular_velocity = 0;
  bool awake = true;  ///< False for a sleeping or static body, and a kinematic one at rest.
  friend bool operator==(const BodyState&, const BodyState&) = default;
};

enum class JointKind : std::uint8_t {
  Revolute,
  Distance,
  Spring,
  Prismatic,
  Weld,
  /// b turns freely and slides along `axis`. The spring and the limit act on the travel, and the
  /// motor on the angle.
  Wheel,
  /// Keeps p + ratio·q as it is, where p and q are the coordinates of two revolute or prismatic
  /// joints. It needs no `a` and `b`, and ends when either joint does.
  Gear,
  /// The distance from a's anchor to `ground_a`, plus `ratio` times that from b's to `ground_b`, is
  /// at most `length`.
  Pulley,
  /// A spring of at most `max_force` that drags b's anchor to `target`. It needs no `a`.
  Target,
};

struct Limit {
  double lower = 0;
  double upper = 0;
};

struct Motor {
  double speed = 0;      ///< Of b relative to a, rad/s or m/s.
  double max_force = 0;  ///< N·m or N.
};

/// Pulls a joint's angle toward 0.
struct AngularSpring {
  double stiffness = 0;  ///< N·m/rad.
  double damping = 0;    ///< N·m·s/rad.
};

/// The limit and the motor act on a joint's coordinate: the angle of a revolute joint, the length
/// of a distance or spring joint, or the travel of a prismatic one along its axis.
struct JointDef {
  JointKind kind = JointKind::Revolute;
  BodyId a;
  BodyId b;
  Vec2 anchor_a;               ///< In a's frame.
  Vec2 anchor_b;               ///< In b's frame.
  Vec2 axis{1, 0};             ///< Prismatic and wheel, in a's frame.
  double reference_angle = 0;  ///< b's angle minus a's, where the joint's own angle is 0.
  double length = 0;           ///< Distance: the fixed length. Spring: the rest length.
  double stiffness = 0;        ///< Spring, wheel and target, N/m.
  double damping = 0;          ///< Spring, wheel and target, N·s/m.
  std::optional<Limit> limit;  ///< Turns a distance joint into a rope.
  std::optional<Motor> motor;
  bool collide = false;  ///< Whether the two bodies still collide with each other.
  std::optional<AngularSpring> angular_spring;  ///< Revolute; or weld, whose angle then gives.
  /// N. The joint ends after a step in which World::force() is greater. Not for a gear.
  std::optional<double> break_force;
  JointId joint_a;       ///< Gear.
  JointId joint_b;       ///< Gear.
  double ratio = 1;      ///< Gear: not 0. Pulley: positive.
  Vec2 ground_a;         ///< Pulley, in the world.
  Vec2 ground_b;         ///< Pulley, in the world.
  Vec2 target;           ///< Target, in the world.
  double max_force = 0;  ///< Target, N.
};

enum class ContactPhase : std::uint8_t { Begin, Persist, End };

/// What happened between two shapes during a step. An End, or a sensor's event, has no geometry.
struct ContactEvent {
  ContactPhase phase = ContactPhase::Begin;
  bool sensor = false;
  BodyId a;  ///< Stale in an End that a removal caused.
  BodyId b;
  std::uint64_t tag_a = 0;
  std::uint64_t tag_b = 0;
  Vec2 point;
  Vec2 normal;                ///< Unit, from a to b.
  double impulse = 0;         ///< Along the normal, over the whole step, N·s.
  double approach_speed = 0;  ///< Along the normal, before the step, m/s.
  ShapeId shape_a;            ///< Of body a. Stale in an End that a removal caused.
  ShapeId shape_b;
  std::uint64_t shape_tag_a = 0;
  std::uint64_t shape_tag_b = 0;
};

/// Which shapes a query sees: those whose category shares a bit with `mask`, and whose mask shares
/// one with `category`.
struct QueryFilter {
  std::uint16_t category = 0xFFFF;
  std::uint16_t mask = 0xFFFF;
  BodyId ignore;  ///< None of this body's shapes.
  bool sensors = false;
};

/// A shape that a query found. A chain is listed once for each segment that is found.
struct QueryHit {
  BodyId body;
  ShapeId shape;
  std::uint64_t tag = 0;  ///< The body's.
  std::uint64_t shape_tag = 0;
  double fraction = 0;  ///< Of a cast's way.
  Vec2 point;           ///< On the shape, in the world. Not set by an overlap.
  Vec2 normal;          ///< Unit, out of the shape. Likewise.
};

enum class FigureKind : std::uint8_t { Solid, Sensor, Joint, Contact };

/// Something to draw: all that lies within `radius` of a point, a line or a convex polygon.
struct DebugFigure {
  FigureKind kind = FigureKind::Solid;
  std::span<const Vec2> points;  ///< In the world. Valid during the call.
  double radius = 0;
  BodyId body;  ///< A joint's or a contact's is its b.
};

/// Whether two shapes that are about to touch should. The normal points from a to b.
using ContactFilter = std::function<bool(ShapeId a, ShapeId b, Vec2 normal)>;

/// A game's own task system. It calls task(0) to task(count − 1), on any threads and in any order,
/// and returns when all have returned.
using TaskRunner = std::function<void(int count, const std::function<void(int)>& task)>;

/// How two shapes' values combine into the pair's.
enum class Mixing : std::uint8_t { GeometricMean, Min, Max, Multiply, Average };

/// Accelerates every dynamic body toward `center` by strength / distance².
struct Attractor {
  Vec2 center;
  double strength = 0;  ///< G·M, m³/s².
};

struct Settings {
  Vec2 gravity{0, -9.8};
  std::optional<Attractor> attractor;
  int substeps = 4;  ///< Solver effort, 1 to 64.
  /// The size of detail that does not matter, m. Every other tolerance is a multiple of it, so a
  /// world in pixels scales this alone.
  double slop = 0.005;
  double contact_hertz = 120;  ///< Stiffness of contacts; capped at 0.135 of the substep rate.
  bool sleep = true;
  double time_to_sleep = 0.5;    ///< s.
  bool report_contacts = false;  ///< Fills World::contacts(). Sensors need it.
  Mixing friction_mixing = Mixing::GeometricMean;
  Mixing restitution_mixing = Mixing::Max;
};

namespace detail {
struct State;
struct Simulation;
}  // namespace detail

/// An exact copy of a world. Saving into the same one again reuses its memory.
class Snapshot {
 public:
  Snapshot();
  Snapshot(Snapshot&&) noexcept;
  Snapshot& operator=(Snapshot&&) noexcept;
  ~Snapshot();

  /// The memory that it takes.
  std::size_t bytes() const;

  /// For a file or a network. Only the same version of the engine reads it.
  std::vector<std::byte> serialize() const;
  /// Throws std::invalid_argument if the bytes are damaged or of another version. The check finds
  /// accidents, not forgeries: do not read bytes from someone whom you do not trust.
  static Snapshot deserialize(std::span<const std::byte> bytes);

 private:
  friend class World;
  std::unique_ptr<detail::State> state_;
};

/// Every change to a body wakes it and whatever rests on it. A world that has been moved from can
/// only be assigned to or destroyed. Any number of threads may call const functions at once.
class World {
 public:
  explicit World(const Settings& settings = {});
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Advances by `dt` seconds. Allocates only when the world is busier than it has ever been.
  void step(double dt);
  /// Spreads large steps over 1 to 64 threads, with the same results for any count. The world
  /// starts its own unless you give a runner, which it then calls once in a step.
  void set_threads(int count, TaskRunner runner = {});
  /// Shapes that it refuses pass through each other until they have parted. It is called from one
  /// thread at a time, within step(), and may use the const functions. What it throws counts as
  /// true, and step() throws it again when done.
  void set_contact_filter(ContactFilter filter);

  BodyId add_body(const BodyDef& def);
  void remove_body(BodyId id);
  bool contains(BodyId id) const;
  BodyState state(BodyId id) const;
  Mass mass(BodyId id) const;

  void set_pose(BodyId id, Vec2 position, double angle);
  /// No effect on a static body.
  void set_velocity(BodyId id, Vec2 velocity, double angular_velocity);
  /// A body made static loses its velocity.
  void set_type(BodyId id, BodyType type);
  /// At the center of mass, during the next step only. No effect unless the body is dynamic.
  void apply_force(BodyId id, Vec2 force, double torque = 0);
  /// At the center of mass. No effect unless the body is dynamic.
  void apply_impulse(BodyId id, Vec2 impulse, double angular_impulse = 0);

  /// Unless the body was given a mass, adding or removing a shape changes it.
  ShapeId add_shape(BodyId body, const ShapeDef& def);
  void remove_shape(ShapeId id);
  bool contains(ShapeId id) const;
  /// In the order in which they were added.
  std::vector<ShapeId> shapes(BodyId body) const;
  /// As it was given, rounded to floats.
  ShapeDef shape(ShapeId id) const;
  BodyId body(ShapeId id) const;
  /// Holds for present contacts too.
  void set_filter(ShapeId id, Filter filter);

  JointId add_joint(const JointDef& def);
  void remove_joint(JointId id);
  bool contains(JointId id) const;
  void set_motor(JointId id, std::optional<Motor> motor);
  /// For a target joint.
  void set_target(JointId id, Vec2 target);
  /// On b, N: the mean over the last step in which it was awake.
  Vec2 force(JointId id) const;
  /// Those that broke in the last step.
  std::span<const JointId> broken_joints() const;

  /// The last step's events, valid until the next step or restore. A sleeping pair has none,
  /// unless one of the two is a sensor.
  std::span<const ContactEvent> contacts() const;
  /// Appends all that a body touches since the last step, awake or asleep. Each is a Persist with
  /// this body as a, and has no impulse.
  void touching(BodyId id, std::vector<ContactEvent>& contacts) const;

  // A cast passes over a shape that it starts in, and over a one-sided chain from behind.
  std::optional<QueryHit> cast_ray(Vec2 from, Vec2 to, const QueryFilter& filter = {}) const;
  /// Appends every hit, the nearest first.
  void cast_ray_all(Vec2 from, Vec2 to, std::vector<QueryHit>& hits,
                    const QueryFilter& filter = {}) const;
  /// Casts all that lies within `radius` of 1 to kMaxVertices convex, counterclockwise points,
  /// which are relative to `from`.
  std::optional<QueryHit> cast_shape(std::span<const Vec2> points, double radius, Vec2 from,
                                     Vec2 to, const QueryFilter& filter = {}) const;
  /// Appends every shape that holds the point.
  void overlap_point(Vec2 point, std::vector<QueryHit>& hits, const QueryFilter& filter = {}) const;
  /// Appends every shape that overlaps the box between a lower left and an upper right corner.
  void overlap_box(Vec2 low, Vec2 high, std::vector<QueryHit>& hits,
                   const QueryFilter& filter = {}) const;

  /// Hands over every shape, joint and point of contact.
  void draw(const std::function<void(const DebugFigure&)>& draw_figure) const;

  void save(Snapshot& snapshot) const;
  /// Continues bit for bit as the saved world would have, with its settings and its handles.
  /// Handles made after the save must be dropped: replaying the same calls makes them again.
  /// The threads and the contact filter stay as they are.
  void restore(const Snapshot& snapshot);

 private:
  std::unique_ptr<detail::Simulation> simulation_;
};

/// The SIMD code that runs on this CPU, such as "AVX2". Results do not depend on it.
const char* instruction_set();

}  // namespace physbench::tuned
