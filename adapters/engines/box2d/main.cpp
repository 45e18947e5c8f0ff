#include "common/settings.hpp"
#include "common/survey.hpp"
#include "translation.hpp"
#include "world.hpp"

namespace physbench::box2d {
namespace {

class Box2dEngine final : public Engine {
 public:
  EngineInfo info() const override {
    EngineInfo info;
    info.name = "box2d";
    info.version = PHYSBENCH_PEER_VERSION;
    info.float_bits = 32;
    describe_prebuilt(info, PHYSBENCH_PEER_ASSERTIONS);
    info.features = {.joints = true, .commands = true, .contacts = true, .bullets = true};
    info.settings = {
        count_setting({"velocity_iterations", "Passes of the velocity solver in each step",
                       "int32 velocityIterations = {};  // for world.Step"},
                      8, {1, 2, 4, 8, 16, 32}),
        count_setting({"position_iterations", "Most passes of the position solver in each step",
                       "int32 positionIterations = {};  // for world.Step"},
                      3, {1, 2, 3, 6, 12}),
        count_setting({"substeps", "Calls of Step for each step of the scene",
                       "for (int i = 0, n = {}; i < n; ++i) world.Step(dt / n, velocityIterations, "
                       "positionIterations);"},
                      1, {1, 2, 4}),
        flag_setting({"continuous", "Continuous collision", "world.SetContinuousPhysics({});"},
                     true, true),
        flag_setting({"warm_starting", "Start the solver from the last step's impulses",
                      "world.SetWarmStarting({});"},
                     true, false),
        number_setting({"bounce_threshold", "Nothing bounces below this speed, m/s",
                        "fixtureDef.restitutionThreshold = {};"},
                       1, {0.1, 1}),
    };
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
    declare_shortest_length(world, b2_linearSlop, differences);
    return make_world(world, settings);
  }
};

}  // namespace
}  // namespace physbench::box2d

int main() {
  physbench::box2d::Box2dEngine engine;
  return physbench::serve(engine);
}
