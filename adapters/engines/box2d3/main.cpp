#include <string>

#include "common/settings.hpp"
#include "translation.hpp"
#include "world.hpp"

namespace physbench::box2d3 {
namespace {

class Box2d3Engine final : public Engine {
 public:
  EngineInfo info() const override {
    const b2Version version = b2GetVersion();
    EngineInfo info;
    info.name = "box2d3";
    info.version = std::to_string(version.major) + '.' + std::to_string(version.minor) + '.' +
                   std::to_string(version.revision);
    describe_prebuilt(info, PHYSBENCH_PEER_ASSERTIONS);
    info.float_bits = 32;
    info.features = {.joints = true, .commands = true, .contacts = true, .bullets = true};
    const b2WorldDef shipped = b2DefaultWorldDef();
    SettingInfo max_speed =
        number_setting({"max_speed", "The cap on speed, m/s", "worldDef.maximumLinearSpeed = {};"},
                       shipped.maximumLinearSpeed);
    max_speed.min = 0.001;
    info.settings = {
        count_setting({"substeps", "Substeps in each step", "b2World_Step(worldId, dt, {});"}, 4,
                      {1, 2, 4, 8, 16}),
        number_setting({"contact_hertz", "Stiffness of contacts, at most 1/8 of the substep rate",
                        "worldDef.contactHertz = {};"},
                       shipped.contactHertz, {30, 60, 120}),
        flag_setting({"continuous", "Continuous collision", "worldDef.enableContinuous = {};"},
                     shipped.enableContinuous, true),
        number_setting({"bounce_threshold", "Nothing bounces below this speed, m/s",
                        "worldDef.restitutionThreshold = {};"},
                       shipped.restitutionThreshold, {0.1, 1}),
        max_speed,
        flag_setting({"fast_rotation", "Lift the cap on turning of 45° a step",
                      "bodyDef.allowFastRotation = {};"},
                     false, false),
    };
    return info;
  }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& differences) override {
    declare_joints(world, differences);
    if (world.contacts) {
      differences.approximations.emplace_back(
          "contacts: impulses are estimated from solver totals");
    }
    return make_world(world, settings);
  }
};

}  // namespace
}  // namespace physbench::box2d3

int main() {
  physbench::box2d3::Box2d3Engine engine;
  return physbench::serve(engine);
}
