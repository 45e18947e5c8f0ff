#include "setup.hpp"

#include "adapters/common/settings.hpp"
#include "adapters/common/survey.hpp"
#include "scenarios/support/value.hpp"

namespace physbench::chipmunk {
namespace {

/// Without gravity Chipmunk has no estimate of the speed of an idle body. This is Box2D's, m/s.
constexpr double kIdleSpeedWithoutGravity = 0.01;

/// `value` is as Chipmunk's setters spell it, for a shape and for a pair.
std::string mixing_line(const std::string& value, const std::string& pair_value, Mixing rule,
                        bool by_callback, double typical) {
  if (by_callback) {
    return "cpArbiterSet" + pair_value + "(arbiter, " + formula_of(rule, "a", "b") +
           ");  // in preSolve, for the two shapes' values";
  }
  const std::string setter = "cpShapeSet" + value + "(shape, ";
  if (rule == Mixing::Multiply) return setter + "value);";
  if (rule == Mixing::GeometricMean) return setter + "sqrt(value));  // Chipmunk multiplies";
  if (typical == 0) return setter + "0);";
  const std::string own = to_text(typical);
  return setter + formula_of(rule, "value", own) + " / sqrt(" + own + "));  // Chipmunk multiplies";
}

}  // namespace

double shared_damping(const World& world) {
  const Body* body = first_dynamic(world);
  // The space keeps the share left after a second, which must not round to 0.
  const bool fits =
      body && body->linear_damping == body->angular_damping && body->linear_damping < 100;
  return fits ? body->linear_damping : 0;
}

bool needs_velocity_function(const World& world, const Body& body, double shared_damping) {
  return world.central_force || body.gravity_scale != 1 || body.linear_damping != shared_damping ||
         body.angular_damping != shared_damping;
}

double idle_speed_of(const World& world, const Settings& settings) {
  const double speed = number_of(settings, "idle_speed");
  return speed == 0 && world.gravity == Vec2{} ? kIdleSpeedWithoutGravity : speed;
}

std::vector<std::string> setup_of(const World& world, const Settings& settings,
                                  const Handler& handler) {
  std::vector<std::string> lines;
  const auto set = [&](const std::string& name, const std::string& value) {
    lines.push_back("cpSpaceSet" + name + "(space, " + value + ");");
  };
  if (world.sleep && number_of(settings, "sleep_time") == kSleepTime) {
    set("SleepTimeThreshold", to_text(kSleepTime));
  }
  if (world.sleep && idle_speed_of(world, settings) != number_of(settings, "idle_speed")) {
    set("IdleSpeedThreshold", to_text(kIdleSpeedWithoutGravity));
  }
  const double damping = shared_damping(world);
  if (damping > 0) set("Damping", "exp(-" + to_text(damping) + ')');
  if (any_body(world, [&](const Body& body) {
        return body.type == BodyType::Dynamic && needs_velocity_function(world, body, damping);
      })) {
    lines.emplace_back(
        "cpBodySetVelocityUpdateFunc(body, update);  // for a body's own damping or gravity");
  }
  if (const Body* body = first_dynamic(world)) {
    lines.push_back(mixing_line("Friction", "Friction", world.friction_mixing,
                                handler.mixes_friction(), body->shapes[0].friction));
    lines.push_back(mixing_line("Elasticity", "Restitution", world.restitution_mixing,
                                handler.mixes_restitution(), body->shapes[0].restitution));
  }
  if (any_joint(world, [](const Joint& joint) { return !joint.collide; })) {
    lines.emplace_back("cpConstraintSetCollideBodies(constraint, cpFalse);");
  }
  lines.push_back(step_line(settings, "substeps", "cpSpaceStep(space, ", ");"));
  return lines;
}

}  // namespace physbench::chipmunk
