// The messages of the worker protocol, and the keys that each type has on the wire. Both ends read
// and write through these tables. docs/protocol.md is the specification.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <type_traits>

#include "adapters/script.hpp"
#include "physbench/engine.hpp"

namespace physbench::wire {

constexpr int kVersion = 1;

/// Set in the environment of every worker.
constexpr const char* kWorkerVariable = "PHYSBENCH_WORKER";

/// The other end broke the protocol.
class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Op { Hello, Build, Step, Read, Save, Restore, Weigh };

/// Only the members that belong to `op` travel.
struct Request {
  Op op = Op::Hello;
  Settings settings;
  World world;
  StepMode mode = StepMode::Frames;
  std::vector<Segment> script;
  int slot = 0;
};

struct Greeting : EngineInfo {
  int protocol = kVersion;
  bool countable = false;
  bool weighable = false;      ///< Answers "weigh".
  bool omit_defaults = false;  ///< Asks for requests without the keys that have their defaults.
};

/// A body is id, x, y, angle, vx, vy, angular velocity, awake. A contact is a, b, point x, point y,
/// normal x, normal y, impulse (NaN if unknown), sensor.
using Row = std::array<double, 8>;
static_assert(std::endian::native == std::endian::little, "binary rows are little-endian");

template <std::size_t N>
using Names = std::array<std::string_view, N>;

constexpr Names<7> names(Op) {
  return {"hello", "build", "step", "read", "save", "restore", "weigh"};
}
constexpr Names<3> names(StepMode) { return {"frames", "timed", "counted"}; }
constexpr Names<3> names(BodyType) { return {"static", "kinematic", "dynamic"}; }
constexpr Names<3> names(ShapeKind) { return {"circle", "polygon", "chain"}; }
constexpr Names<5> names(JointKind) {
  return {"revolute", "distance", "spring", "prismatic", "weld"};
}
constexpr Names<7> names(CommandKind) {
  return {"add", "remove", "force", "impulse", "set_velocity", "set_pose", "set_type"};
}
constexpr Names<5> names(Mixing) { return {"geometric_mean", "min", "max", "multiply", "average"}; }

/// Each overload of keys() calls `key(name, member)` for every member of one type.
template <class T>
using Of = std::type_identity<T>;

void keys(Of<Filter>, auto&& key) {
  key("category", &Filter::category);
  key("mask", &Filter::mask);
  key("group", &Filter::group);
}

void keys(Of<Shape>, auto&& key) {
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
}

void keys(Of<Body>, auto&& key) {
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

void keys(Of<JointLimit>, auto&& key) {
  key("lower", &JointLimit::lower);
  key("upper", &JointLimit::upper);
}

void keys(Of<JointMotor>, auto&& key) {
  key("speed", &JointMotor::speed);
  key("max_force", &JointMotor::max_force);
}

void keys(Of<Joint>, auto&& key) {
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
}

void keys(Of<Bounds>, auto&& key) {
  key("left", &Bounds::left);
  key("bottom", &Bounds::bottom);
  key("right", &Bounds::right);
  key("top", &Bounds::top);
}

void keys(Of<CentralForce>, auto&& key) {
  key("center", &CentralForce::center);
  key("strength", &CentralForce::strength);
}

void keys(Of<World>, auto&& key) {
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
}

void keys(Of<Command>, auto&& key) {
  key("kind", &Command::kind);
  key("body", &Command::body);
  key("linear", &Command::linear);
  key("angular", &Command::angular);
  key("type", &Command::type);
  key("added", &Command::added);
}

void keys(Of<Segment>, auto&& key) {
  key("commands", &Segment::commands);
  key("dt", &Segment::dt);
  key("count", &Segment::count);
}

void keys(Of<StandIn>, auto&& key) {
  key("body", &StandIn::body);
  key("shapes", &StandIn::shapes);
}

void keys(Of<Features>, auto&& key) {
  key("joints", &Features::joints);
  key("commands", &Features::commands);
  key("contacts", &Features::contacts);
  key("snapshots", &Features::snapshots);
  key("bullets", &Features::bullets);
}

void keys(Of<SettingInfo>, auto&& key) {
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

void keys(Of<Greeting>, auto&& key) {
  key("protocol", &Greeting::protocol);
  key("name", &Greeting::name);
  key("version", &Greeting::version);
  key("runtime", &Greeting::runtime);
  key("threads", &Greeting::threads);
  key("float_bits", &Greeting::float_bits);
  key("jit", &Greeting::jit);
  key("all_pairs", &Greeting::all_pairs);
  key("build_type", &Greeting::build_type);
  key("compiler", &Greeting::compiler);
  key("flags", &Greeting::flags);
  key("instruction_set", &Greeting::instruction_set);
  key("features", &Greeting::features);
  key("settings", &Greeting::settings);
  key("countable", &Greeting::countable);
  key("weighable", &Greeting::weighable);
  key("omit_defaults", &Greeting::omit_defaults);
}

}  // namespace physbench::wire
