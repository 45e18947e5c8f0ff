#include <string>

#include "adapters/common/settings.hpp"
#include "adapters/common/survey.hpp"
#include "contacts.hpp"
#include "world.hpp"

namespace physbench::box2d3 {
namespace {

constexpr int kShippedSubsteps = 4;

std::vector<SettingInfo> all_settings() {
  b2WorldDef shipped = b2DefaultWorldDef();
  SettingInfo max_speed =
      number_setting({"max_speed", "The cap on speed, m/s", "worldDef.maximumLinearSpeed = {};"},
                     shipped.maximumLinearSpeed, {400, 2000, 20000});
  max_speed.min = 0.001;
  SettingInfo threads =
      count_setting({"threads", "Threads that share each step",
                     kIs32 ? "worldDef.workerCount = {};"
                           : "worldDef.workerCount = {};  // with your enqueueTask and finishTask"},
                    1, {});
  threads.max = 32;
  std::vector settings{
      effort_setting({"substeps", "Substeps in each step", "int subStepCount = {};"},
                     kShippedSubsteps, kMostSubsteps),
      effort_setting(
          {"step_calls", "Calls of b2World_Step for each step of the scene", "int stepCalls = {};"},
          1, kMostStepCalls),
      number_setting({"contact_hertz", "Stiffness of contacts, at most 1/8 of the substep rate",
                      "worldDef.contactHertz = {};"},
                     shipped.contactHertz, {30, 60, 120, 240}),
      number_setting({"contact_damping_ratio", "Damping of contacts; 1 is critical",
                      "worldDef.contactDampingRatio = {};"},
                     shipped.contactDampingRatio),
      number_setting({"push_speed", "The fastest that contacts undo an overlap, m/s",
                      std::string("worldDef.") + kPushSpeedName + " = {};"},
                     push_speed_of(shipped), {3, 10}),
      number_setting({"joint_hertz", "Stiffness of joints, at most 1/4 of the substep rate",
                      "b2Joint_SetConstraintTuning(jointId, {}, 2);"},
                     60, {60, 120, 240, 480}),
      flag_setting({"continuous", "Continuous collision", "worldDef.enableContinuous = {};"},
                   shipped.enableContinuous, true),
      number_setting({"bounce_threshold", "Nothing bounces below this speed, m/s",
                      "worldDef.restitutionThreshold = {};"},
                     shipped.restitutionThreshold, {0.1, 1}),
      max_speed,
      flag_setting({"fast_rotation", "Lift the cap on turning of 45° a step",
                    "bodyDef.allowFastRotation = {};"},
                   false, true),
      threads,
  };
  for (SettingInfo& setting : version_settings()) settings.push_back(std::move(setting));
  return settings;
}

std::vector<std::string> setup_of(const World& world, const Settings& settings) {
  std::vector<std::string> lines;
  const auto mix_by = [&](const std::string& value, Mixing rule) {
    const std::string id = kIs32 ? "uint64_t" : "int";
    lines.push_back("worldDef." + value + "Callback = [](float a, " + id + ", float b, " + id +
                    ") -> float { return " + formula_of(rule, "a", "b") + "; };");
  };
  if (!world.sleep) lines.emplace_back("worldDef.enableSleep = false;");
  if (world.friction_mixing != Mixing::GeometricMean) mix_by("friction", world.friction_mixing);
  if (world.restitution_mixing != Mixing::Max) mix_by("restitution", world.restitution_mixing);
  if (any_body(world, [](const Body& body) { return body.bullet; })) {
    lines.emplace_back("bodyDef.isBullet = true;  // for each bullet");
  }
  if (world.contacts && any_shape(world, [](const Shape& shape) { return shape.sensor; })) {
    lines.emplace_back("shapeDef.enableSensorEvents = true;  // on sensors and visitors");
  }
  if (any_shape(world, [](const Shape& shape) { return shape.one_way; })) {
    lines.emplace_back("shapeDef.enablePreSolveEvents = true;  // on each one-way shape");
  }
  lines.push_back(
      step_line(settings, "step_calls", "b2World_Step(worldId, ",
                ", " + spelled(settings, "substeps", kShippedSubsteps, "subStepCount") + ");"));
  return lines;
}

class Box2d3Engine final : public Engine {
 public:
  EngineInfo info() const override {
    const b2Version version = b2GetVersion();
    EngineInfo info;
    info.name = PHYSBENCH_PEER_NAME;
    info.version = std::to_string(version.major) + '.' + std::to_string(version.minor) + '.' +
                   std::to_string(version.revision);
    describe_prebuilt(info, PHYSBENCH_PEER_ASSERTIONS, PHYSBENCH_PEER_INSTRUCTION_SET);
    info.float_bits = 32;
    if (kPositionsInDoubles) info.position_bits = 64;
    info.features = {
        .joints = true, .commands = true, .contacts = true, .snapshots = kIs32, .bullets = true};
    info.settings = all_settings();
    using enum Extension;
    info.understands = {Capsule,  CornerRadius, OneWay,        SurfaceSpeed, RollingResistance,
                        Wheel,    Target,       AngularSpring, BreakForce,   SetMotor,
                        AddJoint, RemoveJoint,  SetShapes,     SetFilter,    ContactShapes,
                        Ray,      RayAll,       ShapeCast,     PointOverlap, BoxOverlap};
    return info;
  }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& differences) override {
    declare_joints(world, differences);
    if (world.contacts && !has_exact_impulses(count_of(settings, "substeps"))) {
      differences.approximations.emplace_back(
          "contacts: impulses are estimated from solver totals (within 25%)");
    }
    if (count_of(settings, "substeps") > 1 &&
        any_joint(world, [](const Joint& joint) { return !!joint.break_force; })) {
      differences.approximations.emplace_back("break force: read in the last substep alone");
    }
    differences.setup = setup_of(world, settings);
    return make_world(world, settings);
  }
};

}  // namespace
}  // namespace physbench::box2d3

int main() {
  physbench::box2d3::Box2d3Engine engine;
  return physbench::serve(engine);
}
