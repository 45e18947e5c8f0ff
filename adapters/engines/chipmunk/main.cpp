#include "adapters/common/settings.hpp"
#include "adapters/common/survey.hpp"
#include "setup.hpp"
#include "world.hpp"

namespace physbench::chipmunk {
namespace {

SettingInfo recovery_setting(SettingText text) {
  SettingInfo info = number_setting(std::move(text), kShippedRecovery, {0.1, 0.3, 0.6});
  info.max = 1;
  return info;
}

std::vector<SettingInfo> all_settings() {
  SettingInfo slop = number_setting(
      {"slop", "Overlap that is left alone, m", "cpSpaceSetCollisionSlop(space, {});"}, 0.1,
      {0.001, 0.005, 0.02});
  slop.matched = 0.005;
  return {
      effort_setting(
          {"iterations", "Passes of the solver in each step", "cpSpaceSetIterations(space, {});"},
          10, kMostIterations),
      effort_setting(
          {"substeps", "Calls of cpSpaceStep for each step of the scene", "int stepCalls = {};"}, 1,
          kMostSubsteps),
      slop,
      recovery_setting({"overlap_recovery", "The share of an overlap that is undone in 1/60 s",
                        "cpSpaceSetCollisionBias(space, pow(1 - {}, 60));"}),
      recovery_setting({"joint_recovery", "The share of a joint's error that is undone in 1/60 s",
                        "cpConstraintSetErrorBias(constraint, pow(1 - {}, 60));"}),
      number_setting({"bevel", "Rounds sharp corners, so that they slide over seams, m",
                      "cpPolyShapeNewRaw(body, count, corners, {});  // corners inset by as much"},
                     0, {0, 0.01, 0.05}),
      choice_setting({"broad_phase", "A box tree, or a spatial hash sized to the bodies",
                      "cpSpaceUseSpatialHash(space, meanShapeSize, 10 * shapeCount);  // {}"},
                     {"tree", "hash"}, true),
      number_setting({"sleep_time", "Seconds at rest before sleep, in a scene that allows it",
                      "cpSpaceSetSleepTimeThreshold(space, {});"},
                     kSleepTime),
      number_setting({"idle_speed", "A slower body is at rest, m/s; 0 for gravity × dt",
                      "cpSpaceSetIdleSpeedThreshold(space, {});"},
                     0),
  };
}

class ChipmunkEngine final : public Engine {
 public:
  EngineInfo info() const override {
    EngineInfo info;
    info.name = "chipmunk";
    info.version = cpVersionString;
    info.float_bits = 8 * sizeof(cpFloat);
    describe_prebuilt(info, PHYSBENCH_PEER_ASSERTIONS, PHYSBENCH_PEER_INSTRUCTION_SET);
    // As it says itself when it starts.
    if (PHYSBENCH_PEER_ASSERTIONS) info.build_type = "debug";
    info.features = {.joints = true, .commands = true, .contacts = true};
    info.settings = all_settings();
    using enum Extension;
    info.understands = {Capsule,  CornerRadius, OneWay,        SurfaceSpeed, Wheel,
                        Gear,     Target,       AngularSpring, BreakForce,   SetMotor,
                        AddJoint, RemoveJoint,  SetShapes,     SetFilter,    ContactShapes,
                        Ray,      RayAll,       PointOverlap,  BoxOverlap};
    return info;
  }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& differences) override {
    if (any_body(world, [](const Body& body) { return body.bullet; })) {
      differences.approximations.emplace_back("bullet: no continuous collision");
    }
    if (number_of(settings, "bevel") > 0 && any_shape(world, [](const Shape& shape) {
          return shape.kind == ShapeKind::Polygon && !is_rounded(shape);
        })) {
      differences.approximations.emplace_back("shape: sharp corners are beveled");
    }
    declare_joints(world, differences);
    return make_world(world, settings, differences);
  }
};

}  // namespace
}  // namespace physbench::chipmunk

int main() {
  physbench::chipmunk::ChipmunkEngine engine;
  return physbench::serve(engine);
}
