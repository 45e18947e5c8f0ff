// What a check is written with. Tolerances admit any first-order integrator at 60 steps a second
// and a centimeter or two of skin: the checks ask whether the scene is the same, not how accurate
// the engine is.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "adapters/harness/worker.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench::conformance {

constexpr double kDt = 1.0 / 60;
constexpr double kGravity = 10;
/// m. A body that lands may stay as deep as its last step took it, if the engine's slop is wide.
constexpr double kLanding = 0.06;
/// Of the load in hung().
constexpr double kMass = 2;
constexpr double kInertia = 0.5;

/// The engine moved otherwise than the scene demands.
class Mismatch : public std::runtime_error {
 public:
  explicit Mismatch(const std::string& what, double size = 1)
      : std::runtime_error(what), error(size) {}

  /// As a share of the right value, or in SI units where that is 0. What simply does not happen
  /// is 1.
  double error;
};

/// While one lives, expect() hands it each mismatch of its thread and goes on, unless it throws.
class MismatchHandler {
 public:
  explicit MismatchHandler(std::function<void(const Mismatch&)> handle);
  ~MismatchHandler();
  MismatchHandler(const MismatchHandler&) = delete;
  MismatchHandler& operator=(const MismatchHandler&) = delete;
};

/// One check's use of a worker.
class Trial {
 public:
  Trial(Worker& worker, const Settings& settings) : worker_(worker), settings_(settings) {}

  Worker& worker() { return worker_; }
  /// What the engine declared for the latest world.
  const std::vector<std::string>& approximations() const { return approximations_; }

  /// Numbers the bodies in order. Throws Unsupported if the engine declines.
  void build(World world);
  /// Applies the commands, takes the steps and returns each one's frame.
  std::vector<StepFrame> run(int steps, std::vector<Command> commands = {}, double dt = kDt);
  /// A body as it is now.
  BodyState operator[](BodyId id) const;

 private:
  Worker& worker_;
  const Settings& settings_;
  std::vector<std::string> approximations_;
  Frame frame_;
};

struct Check {
  std::string name;
  /// The check's own topic, then any other whose declaration also explains a difference.
  std::vector<std::string> topics;
  std::function<void(Trial&)> run;
};

using Checks = std::vector<Check>;
Checks motion_checks();
Checks material_checks();
Checks shape_checks();
Checks joint_checks();
Checks command_checks();
Checks contact_checks();
Checks surface_checks();
Checks mechanism_checks();
Checks query_checks();

/// A wrong value that gives its cause away.
struct Symptom {
  double value = 0;
  std::string cause;
};

/// A measured quantity and its right value. `what` ends with the unit, as in "the speed in m/s".
struct Claim {
  std::string what;
  double got = 0;
  double right = 0;
  double tolerance = 0;
};

/// Throws Mismatch, with the cause of a matching symptom or else with `advice`.
void expect(const Claim& claim, const std::string& advice,
            const std::vector<Symptom>& symptoms = {});
void require(bool holds, const std::string& complaint);

/// `angle`, moved by whole turns to lie nearest to `near`.
double unwrapped(double angle, double near);

/// No gravity, no sleep.
World weightless(std::vector<Body> bodies);
/// kGravity downward.
World on_earth(std::vector<Body> bodies);
/// Dynamic, of 1 kg and 1 kg·m², without friction or restitution.
Body body_of(Shape shape, Vec2 position, Vec2 velocity = {});
/// Of radius 0.5.
Body ball(Vec2 position, Vec2 velocity = {});
Body fixed(Body body);
/// Static, 40 m wide, with its top at y = 0.
Body ground();
/// A joint that holds the load, body 1, to the static body 0 at the origin.
World hung(JointKind kind, Vec2 position, Vec2 gravity = {});
/// With its four walls, which are without friction or restitution.
World enclosed(World world, Bounds bounds);

}  // namespace physbench::conformance
