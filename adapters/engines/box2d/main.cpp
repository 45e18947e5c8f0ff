#include "adapters/common/settings.hpp"
#include "adapters/common/survey.hpp"
#include "translation.hpp"
#include "world.hpp"

namespace physbench::box2d {
namespace {

// As the manual advises.
constexpr int kVelocityIterations = 8;
constexpr int kPositionIterations = 3;

std::vector<SettingInfo> all_settings() {
  return {
      effort_setting({"velocity_iterations", "Passes of the velocity solver in each step",
                      "int32 velocityIterations = {};"},
                     kVelocityIterations, kMostIterations),
      effort_setting({"position_iterations", "Most passes of the position solver in each step",
                      "int32 positionIterations = {};"},
                     kPositionIterations, kMostIterations),
      effort_setting(
          {"substeps", "Calls of Step for each step of the scene", "int stepCalls = {};"}, 1,
          kMostSubsteps),
      flag_setting({"continuous", "Continuous collision", "world.SetContinuousPhysics({});"}, true,
                   true),
      flag_setting({"warm_starting", "Start the solver from the last step's impulses",
                    "world.SetWarmStarting({});"},
                   true, false),
      number_setting({"bounce_threshold", "Nothing bounces below this speed, m/s",
                      "fixtureDef.restitutionThreshold = {};"},
                     1, {0.1, 1}),
  };
}

std::vector<std::string> setup_of(const World& world, const Settings& settings) {
  std::vector<std::string> lines;
  const auto mix_by = [&](const std::string& value, Mixing rule) {
    const std::string getter = "->Get" + value + "()";
    lines.push_back("contact->Set" + value + '(' + formula_of(rule, "a" + getter, "b" + getter) +
                    ");  // in BeginContact, for the fixtures a and b");
  };
  if (!world.sleep) lines.emplace_back("world.SetAllowSleeping(false);");
  if (world.friction_mixing != Mixing::GeometricMean) mix_by("Friction", world.friction_mixing);
  if (world.restitution_mixing != Mixing::Max) mix_by("Restitution", world.restitution_mixing);
  if (any_body(world, [](const Body& body) { return body.bullet; })) {
    lines.emplace_back("bodyDef.bullet = true;  // for each bullet");
  }
  if (any_shape(world, [](const Shape& shape) { return shape.one_way; })) {
    lines.emplace_back(
        "contact->SetEnabled(false);  // in PreSolve, while a body passes a one-way shape");
  }
  const bool divided = count_of(settings, "substeps") > 1;
  if (divided) lines.emplace_back("world.SetAutoClearForces(false);");
  lines.push_back(step_line(
      settings, "substeps", "world.Step(",
      ", " + spelled(settings, "velocity_iterations", kVelocityIterations, "velocityIterations") +
          ", " +
          spelled(settings, "position_iterations", kPositionIterations, "positionIterations") +
          ");"));
  if (divided) lines.emplace_back("world.ClearForces();");
  return lines;
}

class Box2dEngine final : public Engine {
 public:
  EngineInfo info() const override {
    EngineInfo info;
    info.name = "box2d";
    info.version = PHYSBENCH_PEER_VERSION;
    info.float_bits = 32;
    describe_prebuilt(info, PHYSBENCH_PEER_ASSERTIONS, PHYSBENCH_PEER_INSTRUCTION_SET);
    info.features = {.joints = true, .commands = true, .contacts = true, .bullets = true};
    info.settings = all_settings();
    using enum Extension;
    info.understands = {Capsule,     CornerRadius, OneWay,        SurfaceSpeed,  Wheel,    Gear,
                        Pulley,      Target,       AngularSpring, BreakForce,    SetMotor, AddJoint,
                        RemoveJoint, SetShapes,    SetFilter,     ContactShapes, Ray,      RayAll,
                        ShapeCast,   PointOverlap, BoxOverlap};
    return info;
  }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& differences) override {
    if (any_body(world, [&world](const Body& body) {
          return may_be_dynamic(world, body) && loses_inertia(body);
        })) {
      differences.approximations.emplace_back(
          "inertia: rounded, as a center of mass is far from its body's origin");
    }
    if (!world.queries.empty() && any_shape(world, is_rounded)) {
      differences.approximations.emplace_back(
          "queries: the flat sides of a rounded shape lie 10 mm too deep");
    }
    declare_joints(world, differences);
    differences.setup = setup_of(world, settings);
    return make_world(world, settings);
  }
};

}  // namespace
}  // namespace physbench::box2d

int main() {
  physbench::box2d::Box2dEngine engine;
  return physbench::serve(engine);
}
