#include "common/settings.hpp"
#include "common/survey.hpp"
#include "translation.hpp"
#include "world.hpp"

namespace physbench::chipmunk {
namespace {

class ChipmunkEngine final : public Engine {
 public:
  EngineInfo info() const override {
    EngineInfo info;
    info.name = "chipmunk";
    info.version = cpVersionString;
    info.float_bits = 8 * sizeof(cpFloat);
    describe_prebuilt(info, PHYSBENCH_PEER_ASSERTIONS);
    // As it says itself when it starts.
    if (PHYSBENCH_PEER_ASSERTIONS) info.build_type = "debug";
    info.features = {.joints = true, .commands = true, .contacts = true};
    SettingInfo slop = number_setting(
        {"slop", "Overlap that is left alone, m", "cpSpaceSetCollisionSlop(space, {});"}, 0.1,
        {0.001, 0.005, 0.02});
    slop.matched = 0.005;
    info.settings = {
        count_setting(
            {"iterations", "Passes of the solver in each step", "cpSpaceSetIterations(space, {});"},
            10, {1, 2, 4, 8, 10, 16, 32}),
        count_setting({"substeps", "Calls of cpSpaceStep for each step of the scene",
                       "for (int i = 0, n = {}; i < n; ++i) cpSpaceStep(space, dt / n);"},
                      1, {1, 2, 4, 8}),
        slop,
        choice_setting({"broad_phase", "A box tree, or a spatial hash sized to the bodies",
                        "/* {}: for a hash only */ cpSpaceUseSpatialHash(space, meanBodySize, 10 * "
                        "shapeCount);"},
                       {"tree", "hash"}, true),
        number_setting({"sleep_time", "Seconds at rest before sleep, in a scene that allows it",
                        "cpSpaceSetSleepTimeThreshold(space, {});"},
                       0.5),
        number_setting({"idle_speed", "A slower body is at rest, m/s; 0 for gravity × dt",
                        "cpSpaceSetIdleSpeedThreshold(space, {});"},
                       0),
    };
    return info;
  }

  std::unique_ptr<WorldHandle> build(const World& world, const Settings& settings,
                                     Differences& differences) override {
    if (any_body(world, [](const Body& body) { return body.bullet; })) {
      differences.approximations.emplace_back("bullet: no continuous collision");
    }
    const auto asleep = [&world](BodyId id) {
      return !world.bodies[id].awake && world.bodies[id].type == BodyType::Dynamic;
    };
    if (world.sleep && std::any_of(world.joints.begin(), world.joints.end(),
                                   [&](const Joint& j) { return asleep(j.a) || asleep(j.b); })) {
      differences.approximations.emplace_back("sleep: jointed bodies start awake");
    }
    return make_world(world, settings);
  }
};

}  // namespace
}  // namespace physbench::chipmunk

int main() {
  physbench::chipmunk::ChipmunkEngine engine;
  return physbench::serve(engine);
}
