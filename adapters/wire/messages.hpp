// The messages of the worker protocol, and the keys that each type has on the wire. Both ends read
// and write through these tables. docs/protocol.md is the specification.
#pragma once

#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <type_traits>

#include "extensions.hpp"
#include "physbench/engine.hpp"
#include "scenarios/support/member_count.hpp"
#include "script.hpp"

namespace physbench::wire {

constexpr int kVersion = 1;

/// Set in the environment of every worker.
constexpr const char* kWorkerVariable = "PHYSBENCH_WORKER";

/// The other end broke the protocol.
class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The other end kept to the protocol, but sent more than the harness holds.
class Overload : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Op { Hello, Build, Step, Read, Save, Restore, Weigh, Query };

/// Only the members that belong to `op` travel.
struct Request {
  Op op = Op::Hello;
  Settings settings;
  World world;
  StepMode mode = StepMode::Frames;
  std::vector<Segment> script;
  int slot = 0;
  std::vector<Query> queries;
};

struct Greeting : EngineInfo {
  int protocol = kVersion;
  bool countable = false;
  /// Callgrind writes a profile for each counted request, and a build can be one.
  bool counts_parts = false;
  bool weighable = false;      ///< Answers "weigh".
  bool omit_defaults = false;  ///< Asks for requests without the keys that have their defaults.
};

/// A body is id, x, y, angle, vx, vy, angular velocity, awake. A contact is a, b, point x, point y,
/// normal x, normal y, impulse (NaN if unknown), sensor. A hit is its query's index, body, shape,
/// fraction, point x, point y, normal x, normal y.
constexpr std::size_t kRowSize = 8;
/// A contact and then its two shapes, in a world with `contact_shapes`.
constexpr std::size_t kLongRowSize = 10;
static_assert(std::endian::native == std::endian::little, "binary rows are little-endian");

constexpr std::string_view name_of(Op value) {
  switch (value) {
    case Op::Hello:
      return "hello";
    case Op::Build:
      return "build";
    case Op::Step:
      return "step";
    case Op::Read:
      return "read";
    case Op::Save:
      return "save";
    case Op::Restore:
      return "restore";
    case Op::Weigh:
      return "weigh";
    case Op::Query:
      return "query";
  }
  return {};
}

/// Marks a key that the first release lacks. A worker that lists no extensions never sees it.
struct Since {
  bool later = false;
  std::optional<Extension> extension;  ///< What any value but the default needs.
};
constexpr Since needs(Extension extension) { return {true, extension}; }
/// For a key that means something only beside a kind, which has an extension itself.
constexpr Since kWithItsKind{true};

/// Each overload of keys() calls `key(name, member)` or `key(name, member, since)` for every member
/// of one type.
template <class T>
using Of = std::type_identity<T>;

struct IgnoreKey {
  void operator()(auto&&...) const {}
};

constexpr void keys(Of<Filter>, auto&& key) {
  key("category", &Filter::category);
  key("mask", &Filter::mask);
  key("group", &Filter::group);
}

constexpr void keys(Of<Shape>, auto&& key) {
  key("kind", &Shape::kind);
  key("center", &Shape::center);
  key("radius", &Shape::radius);
  key("vertices", &Shape::vertices);
  key("loop", &Shape::loop);
  key("one_sided", &Shape::one_sided);
  key("friction", &Shape::friction);
  key("restitution", &Shape::restitution);
  key("sensor", &Shape::sensor);
  key("filter", &Shape::filter);
  key("corner_radius", &Shape::corner_radius, needs(Extension::CornerRadius));
  key("one_way", &Shape::one_way, needs(Extension::OneWay));
  key("surface_speed", &Shape::surface_speed, needs(Extension::SurfaceSpeed));
  key("rolling_resistance", &Shape::rolling_resistance, needs(Extension::RollingResistance));
}

constexpr void keys(Of<Body>, auto&& key) {
  key("id", &Body::id);
  key("type", &Body::type);
  key("position", &Body::position);
  key("angle", &Body::angle);
  key("velocity", &Body::velocity);
  key("angular_velocity", &Body::angular_velocity);
  key("mass", &Body::mass);
  key("inertia", &Body::inertia);
  key("center_of_mass", &Body::center_of_mass);
  key("linear_damping", &Body::linear_damping);
  key("angular_damping", &Body::angular_damping);
  key("gravity_scale", &Body::gravity_scale);
  key("fixed_rotation", &Body::fixed_rotation);
  key("bullet", &Body::bullet);
  key("awake", &Body::awake);
  key("wall", &Body::wall);
  key("shapes", &Body::shapes);
}

constexpr void keys(Of<JointLimit>, auto&& key) {
  key("lower", &JointLimit::lower);
  key("upper", &JointLimit::upper);
}

constexpr void keys(Of<JointMotor>, auto&& key) {
  key("speed", &JointMotor::speed);
  key("max_force", &JointMotor::max_force);
}

constexpr void keys(Of<AngularSpring>, auto&& key) {
  key("stiffness", &AngularSpring::stiffness);
  key("damping", &AngularSpring::damping);
}

constexpr void keys(Of<Joint>, auto&& key) {
  key("kind", &Joint::kind);
  key("a", &Joint::a);
  key("b", &Joint::b);
  key("anchor_a", &Joint::anchor_a);
  key("anchor_b", &Joint::anchor_b);
  key("axis", &Joint::axis);
  key("reference_angle", &Joint::reference_angle);
  key("length", &Joint::length);
  key("stiffness", &Joint::stiffness);
  key("damping", &Joint::damping);
  key("limit", &Joint::limit);
  key("motor", &Joint::motor);
  key("collide", &Joint::collide);
  key("angular_spring", &Joint::angular_spring, needs(Extension::AngularSpring));
  key("break_force", &Joint::break_force, needs(Extension::BreakForce));
  key("joint_a", &Joint::joint_a, kWithItsKind);
  key("joint_b", &Joint::joint_b, kWithItsKind);
  key("ratio", &Joint::ratio, kWithItsKind);
  key("ground_a", &Joint::ground_a, kWithItsKind);
  key("ground_b", &Joint::ground_b, kWithItsKind);
  key("target", &Joint::target, kWithItsKind);
  key("max_force", &Joint::max_force, kWithItsKind);
}

constexpr void keys(Of<Bounds>, auto&& key) {
  key("left", &Bounds::left);
  key("bottom", &Bounds::bottom);
  key("right", &Bounds::right);
  key("top", &Bounds::top);
}

constexpr void keys(Of<CentralForce>, auto&& key) {
  key("center", &CentralForce::center);
  key("strength", &CentralForce::strength);
}

constexpr void keys(Of<World>, auto&& key) {
  key("gravity", &World::gravity);
  key("dt", &World::dt);
  key("sleep", &World::sleep);
  key("bounds", &World::bounds);
  key("friction_mixing", &World::friction_mixing);
  key("restitution_mixing", &World::restitution_mixing);
  key("central_force", &World::central_force);
  key("bodies", &World::bodies);
  key("joints", &World::joints);
  key("contacts", &World::contacts);
  key("commands", &World::commands);
  key("arrivals", &World::arrivals);
  key("joint_arrivals", &World::joint_arrivals, kWithItsKind);
  key("contact_shapes", &World::contact_shapes, needs(Extension::ContactShapes));
  key("queries", &World::queries, kWithItsKind);
}

constexpr void keys(Of<Command>, auto&& key) {
  key("kind", &Command::kind);
  key("body", &Command::body);
  key("linear", &Command::linear);
  key("angular", &Command::angular);
  key("type", &Command::type);
  key("added", &Command::added);
  key("joint", &Command::joint, kWithItsKind);
  key("motor", &Command::motor, kWithItsKind);
  key("added_joints", &Command::added_joints, kWithItsKind);
  key("shapes", &Command::shapes, kWithItsKind);
  key("filter", &Command::filter, kWithItsKind);
}

constexpr void keys(Of<Query>, auto&& key) {
  key("kind", &Query::kind);
  key("from", &Query::from);
  key("to", &Query::to);
  key("points", &Query::points);
  key("radius", &Query::radius);
  key("category", &Query::category);
  key("mask", &Query::mask);
  key("ignore", &Query::ignore);
}

constexpr void keys(Of<Segment>, auto&& key) {
  key("commands", &Segment::commands);
  key("dt", &Segment::dt);
  key("count", &Segment::count);
}

constexpr void keys(Of<StandIn>, auto&& key) {
  key("body", &StandIn::body);
  key("shapes", &StandIn::shapes);
}

constexpr void keys(Of<Features>, auto&& key) {
  key("joints", &Features::joints);
  key("commands", &Features::commands);
  key("contacts", &Features::contacts);
  key("snapshots", &Features::snapshots);
  key("bullets", &Features::bullets);
}

constexpr void keys(Of<SettingInfo>, auto&& key) {
  key("key", &SettingInfo::key);
  key("description", &SettingInfo::description);
  key("shipped", &SettingInfo::shipped);
  key("matched", &SettingInfo::matched);
  key("min", &SettingInfo::min);
  key("max", &SettingInfo::max);
  key("whole", &SettingInfo::whole);
  key("choices", &SettingInfo::choices);
  key("candidates", &SettingInfo::candidates);
  key("code", &SettingInfo::code);
}

constexpr void keys(Of<Greeting>, auto&& key) {
  key("protocol", &Greeting::protocol);
  key("name", &Greeting::name);
  key("version", &Greeting::version);
  key("runtime", &Greeting::runtime);
  key("threads", &Greeting::threads);
  key("float_bits", &Greeting::float_bits);
  key("position_bits", &Greeting::position_bits);
  key("jit", &Greeting::jit);
  key("all_pairs", &Greeting::all_pairs);
  key("build_type", &Greeting::build_type);
  key("compiler", &Greeting::compiler);
  key("flags", &Greeting::flags);
  key("instruction_set", &Greeting::instruction_set);
  key("features", &Greeting::features);
  key("settings", &Greeting::settings);
  key("understands", &Greeting::understands);
  key("countable", &Greeting::countable);
  key("counts_parts", &Greeting::counts_parts);
  key("weighable", &Greeting::weighable);
  key("omit_defaults", &Greeting::omit_defaults);
}

template <class... Types>
constexpr bool every_member_has_a_key() {
  const auto complete = []<class T>(Of<T> type) {
    std::size_t count = 0;
    keys(type, [&](auto&&...) { ++count; });
    return count == member_count<T>();
  };
  return (complete(Of<Types>{}) && ...);
}
static_assert(every_member_has_a_key<Filter, Shape, Body, JointLimit, JointMotor, AngularSpring,
                                     Joint, Bounds, CentralForce, World, Command, Query>());

}  // namespace physbench::wire
