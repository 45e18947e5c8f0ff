#include "common/settings.hpp"
#include "common/survey.hpp"
#include "translation.hpp"
#include "world.hpp"

namespace physbench::chipmunk {
namespace {

/// Whether a joint's lever is so long that its mass matrix rounds to a singular one, on which
/// Chipmunk aborts.
bool has_singular_joint(const World& world) {
  const auto singular = [&world](BodyId id, Vec2 anchor) {
    const Body& body = world.bodies[id];
    const Vec2 lever = anchor - body.center_of_mass;
    return may_be_dynamic(world, body) && !body.fixed_rotation &&
           body.mass * dot(lever, lever) > 1e14 * body.inertia;
  };
  return std::any_of(world.joints.begin(), world.joints.end(), [&](const Joint& joint) {
    return singular(joint.a, joint.anchor_a) || singular(joint.b, joint.anchor_b);
  });
}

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
    if (has_singular_joint(world)) throw Unsupported("a joint's anchor is too far from its body");
    if (any_body(world, [](const Body& body) { return body.bullet; })) {
      differences.approximations.emplace_back("bullet: no continuous collision");
    }
    declare_jointed_awake(world, differences);
    return make_world(world, settings);
  }
};

}  // namespace
}  // namespace physbench::chipmunk

int main() {
  physbench::chipmunk::ChipmunkEngine engine;
  return physbench::serve(engine);
}
