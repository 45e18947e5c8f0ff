// For engine authors: implement Engine and WorldHandle, and call serve() from main().
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "physbench/world.hpp"

namespace physbench {

using SettingValue = std::variant<bool, double, std::string>;
using Settings = std::map<std::string, SettingValue>;

/// One knob of an engine, for --set and for `physbench recommend`.
struct SettingInfo {
  std::string key;
  std::string description;
  SettingValue shipped;  ///< In the profile "default". Its type is the setting's type.
  /// In the profile "matched", where that differs: 5 mm of slop, 0.5 s to sleep.
  std::optional<SettingValue> matched;
  std::optional<double> min;  ///< For a number.
  std::optional<double> max;
  bool whole = false;                    ///< The number must be an integer.
  std::vector<std::string> choices;      ///< For a text.
  std::vector<SettingValue> candidates;  ///< What a search should try; empty to leave it alone.
  std::string code;  ///< The line of the engine's own API that applies it; "{}" is the value.
};

/// What an engine can do beyond rigid bodies. A world that needs a missing one is unsupported
/// without being sent.
struct Features {
  bool joints = false;
  bool commands = false;
  bool contacts = false;
  bool snapshots = false;
  bool bullets = false;  ///< Informative: without it, Body::bullet has no effect.
};

/// The kinds and keys of world.hpp that came after the protocol's first release. A world that needs
/// one that the engine does not list is unsupported without being sent. To list one is to promise
/// that it is never ignored: build() may still decline it, or declare an approximation.
enum class Extension {
  // Shapes and surfaces.
  Capsule,
  CornerRadius,
  OneWay,
  SurfaceSpeed,
  RollingResistance,
  // Joints, with Features::joints.
  Wheel,
  Gear,
  Pulley,
  Target,
  AngularSpring,
  BreakForce,
  // Commands, with Features::commands.
  SetMotor,
  AddJoint,
  RemoveJoint,
  SetShapes,
  SetFilter,
  // With Features::contacts.
  ContactShapes,
  // Queries.
  Ray,
  RayAll,
  ShapeCast,
  PointOverlap,
  BoxOverlap,
};

struct EngineInfo {
  std::string name;
  std::string version;
  std::string runtime = "native";  ///< Or such as "Node 20.11" and "Wasm on Node 20.11".
  int threads = 1;
  int float_bits = 0;      ///< 0 if unknown.
  bool jit = false;        ///< Needs warming up before it is timed.
  bool all_pairs = false;  ///< Has no broad phase.
  std::string build_type;  ///< Of the engine's own code: "release", "debug", or empty if unknown.
  std::string compiler;    ///< Left empty, the C++ header fills it in.
  std::string flags;       ///< Left empty, it is PHYSBENCH_COMPILE_FLAGS, if that is defined.
  std::string instruction_set;  ///< What the code that runs uses, such as "x86-64 AVX2".
  Features features;
  std::vector<SettingInfo> settings;
  std::vector<Extension> understands;
  int position_bits = 0;  ///< Of positions, where they are wider than `float_bits`.
};

/// Thrown by Engine::build to decline a world, with the reason.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The shapes that an engine simulates in place of a body's own.
struct StandIn {
  BodyId body = 0;
  std::vector<Shape> shapes;
};

/// How a built world differs from the one asked for. Empty means that it does not.
struct Differences {
  /// Each is "topic: how", such as "friction: none". The topics are those of `physbench conform`,
  /// which holds one that ends with "(within 20%)" to that bound.
  std::vector<std::string> approximations;
  std::vector<StandIn> stand_ins;
  /// Lines of the engine's own API, beyond those of its settings, that a game needs in order to
  /// behave as this world does: the call that steps it, a rule for mixing friction. No difference.
  std::vector<std::string> setup;
};

/// One live world of an engine.
class WorldHandle {
 public:
  virtual ~WorldHandle() = default;

  /// On the clock, with apply().
  virtual void step(double dt) = 0;
  /// Appends every living body, walls too, in order of id.
  virtual void read(std::vector<BodyState>& bodies) const = 0;

  /// Features::commands.
  virtual void apply(const Command& /*command*/) { throw Unsupported("takes no commands"); }
  /// Features::contacts: appends those of the last step. Called only if World::contacts.
  virtual void read_contacts(std::vector<Contact>& /*contacts*/) const {
    throw Unsupported("reports no contacts");
  }
  /// Features::snapshots: keeps an exact copy of the state in a numbered slot, replacing what was
  /// there, and returns its size in bytes.
  virtual std::size_t save(int /*slot*/) { throw Unsupported("has no snapshots"); }
  /// Returns to a slot's state. The slot keeps it.
  virtual void restore(int /*slot*/) { throw Unsupported("has no snapshots"); }

  /// Extension::BreakForce: appends every joint that has broken so far, in any order. Joints break
  /// inside step(), and restore() mends those that broke since the save.
  virtual void read_broken_joints(std::vector<JointId>& /*joints*/) const {}
  /// Appends the answer to a query of a kind in World::queries, on a clock of its own. It comes
  /// only straight after a step, and must not change how the world moves on.
  virtual void answer(const Query& /*query*/, std::vector<Hit>& /*hits*/) {
    throw Unsupported("answers no queries");
  }
};

class Engine {
 public:
  virtual ~Engine() = default;

  virtual EngineInfo info() const = 0;
  /// `settings` has a checked value for every key of info().settings. The last world is destroyed
  /// before the next is built, and `world` outlives its handle. Throws Unsupported, or lists in
  /// `differences` all that it changes.
  virtual std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                             Differences& differences) = 0;
};

/// How the file that calls serve() is being compiled. It fills in what EngineInfo leaves empty.
struct Compilation {
  const char* compiler = "";
  const char* flags = "";
  bool optimized = true;
};

// A constant has internal linkage, so each file that includes this header describes itself.
constexpr Compilation kThisCompilation {
#if defined(__clang__)
  .compiler = "Clang " __clang_version__,
#elif defined(__GNUC__)
  .compiler = "GCC " __VERSION__,
#endif
#ifdef PHYSBENCH_COMPILE_FLAGS
  .flags = PHYSBENCH_COMPILE_FLAGS,
#endif
#ifndef __OPTIMIZE__
  .optimized = false,
#endif
};

/// Speaks the worker protocol on standard input and output until input ends, and returns main()'s
/// exit code. Whatever the engine prints goes to standard error.
int serve(Engine& engine, const Compilation& compilation = kThisCompilation);

}  // namespace physbench
