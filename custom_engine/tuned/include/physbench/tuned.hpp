// A fast, deterministic 2D rigid-body engine. Meters, kilograms, seconds and radians; angles turn
// counterclockwise. A call with a bad value or a stale handle throws std::invalid_argument and
// changes nothing. Worlds share no state, so each may run on a thread of its own.
#pragma once

#include <cstddef>
#include <cstdint>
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

/// Goes stale when the joint or either of its bodies is removed.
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
  std::vector<Vec2> vertices;  ///< 3 to kMaxVertices, convex and counterclockwise.
};

/// Joined line segments, for a static or kinematic body.
struct Chain {
  std::vector<Vec2> points;
  bool loop = false;       ///< The last point joins the first.
  bool one_sided = false;  ///< Stops only what comes from the right of its direction.
};

/// A rectangle of this full width and height.
Polygon box(double width, double height, Vec2 center = {});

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

enum class JointKind : std::uint8_t { Revolute, Distance, Spring, Prismatic, Weld };

struct Limit {
  double lower = 0;
  double upper = 0;
};

struct Motor {
  double speed = 0;      ///< Of b relative to a, rad/s or m/s.
  double max_force = 0;  ///< N·m or N.
};

/// Every kind but the weld has one coordinate, on which the limit and the motor act: an angle, a
/// length or the travel along the axis.
struct JointDef {
  JointKind kind = JointKind::Revolute;
  BodyId a;
  BodyId b;
  Vec2 anchor_a;               ///< In a's frame.
  Vec2 anchor_b;               ///< In b's frame.
  Vec2 axis{1, 0};             ///< Prismatic, in a's frame.
  double reference_angle = 0;  ///< b's angle minus a's, where the joint's own angle is 0.
  double length = 0;           ///< Distance: the fixed length. Spring: the rest length.
  double stiffness = 0;        ///< Spring, N/m.
  double damping = 0;          ///< Spring, N·s/m.
  std::optional<Limit> limit;  ///< Turns a distance joint into a rope.
  std::optional<Motor> motor;
  bool collide = false;  ///< Whether the two bodies still collide with each other.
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
};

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

  std::size_t bytes() const;

 private:
  friend class World;
  std::unique_ptr<detail::State> state_;
};

/// Every change to a body wakes it and whatever rests on it. A world that has been moved from can
/// only be assigned to or destroyed.
class World {
 public:
  explicit World(const Settings& settings = {});
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Advances by `dt` seconds. Allocates only when the world is busier than it has ever been.
  void step(double dt);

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

  JointId add_joint(const JointDef& def);
  void remove_joint(JointId id);
  bool contains(JointId id) const;
  void set_motor(JointId id, std::optional<Motor> motor);

  /// The last step's events, valid until the next step or restore. Sleeping pairs have none.
  std::span<const ContactEvent> contacts() const;

  void save(Snapshot& snapshot) const;
  /// Continues bit for bit as the saved world would have, with its settings and its handles.
  /// Handles made after the save must be dropped: replaying the same calls makes them again.
  void restore(const Snapshot& snapshot);

 private:
  std::unique_ptr<detail::Simulation> simulation_;
};

/// The SIMD code that runs on this CPU, such as "AVX2". Results do not depend on it.
const char* instruction_set();

}  // namespace physbench::tuned
