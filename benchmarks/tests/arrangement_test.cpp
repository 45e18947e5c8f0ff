// Shuffled and mirrored starts must look to the harness like the scene as written.
#include <gtest/gtest.h>

#include "benchmarks/runner/plan.hpp"
#include "benchmarks/runner/simulation.hpp"
#include "scenarios/geometry/vec2.hpp"

namespace physbench {
namespace {

// Machines that stand apart, none of them symmetric or chaotic, with every field that has a hand.
constexpr const char* kWorkshop = R"toml(
  world = { gravity = [1, -10], steps = 45, bounds = [-5, -5, 60, 20] }
  ensemble = { size = 5, jitter = 0, shuffle = true, mirror = true }
  body = [
    { name = "frame", type = "static", position = [1, 2], angle = 0.3 },
    { name = "ramp", type = "static", chain = [[4, -1], [-2, 0]], one_sided = true },
    { name = "ball", position = [0, 0.2], circle = 0.5, angular_velocity = -2 },
    { name = "belt", type = "static", position = [8, -0.5], box = [6, 1], surface_speed = 2 },
    { name = "parcel", position = [7, 0.02], polygon = [[0, 0], [1, 0], [0.3, 0.4]] },
    { name = "arm", position = [15, 0], angle = 0.2, box = [2, 0.2], center_of_mass = [0.3, 0] },
    { name = "pinion", position = [20, 0], circle = 0.5 },
    { name = "cog", position = [20, 3], circle = 0.5 },
    { name = "rack", position = [24, 0], box = [1, 0.2] },
    { name = "tire", position = [30, 0], circle = 0.5 },
    { name = "weight", count = 2, position = ["35 + 3 * i", 0], circle = 0.3, mass = "1 + i" },
    { name = "puck", position = [43, 0], circle = 0.2, offset = [0.1, 0] },
    { name = "lamp", position = [48, 0], circle = 0.3, mass = 5 },
    { name = "stray", position = [58.5, 5], velocity = [4, 0], circle = 0.3, friction = 0 },
  ]
  joint = [
    { kind = "revolute", a = "frame", b = "arm", anchor = [14, 0], limit = [-0.3, 1] },
    { name = "drive", kind = "revolute", a = "frame", b = "pinion", motor = { speed = 2, max_force = 90 } },
    { name = "slide", kind = "prismatic", a = "frame", b = "rack", axis = [0.8, 0.6] },
    { kind = "gear", joint_a = "drive", joint_b = "slide", ratio = 2 },
    { name = "idler", kind = "revolute", a = "frame", b = "cog" },
    { kind = "gear", joint_a = "drive", joint_b = "idler", ratio = 3 },
    { name = "axle", kind = "wheel", a = "frame", b = "tire", axis = [0.6, 0.8], frequency = 1, limit = [-0.1, 1], motor = { speed = 3, max_force = 9 } },
    { kind = "pulley", a = "weight_0", b = "weight_1", ground_a = [35, 5], ground_b = [38.5, 5] },
    { name = "mouse", kind = "target", b = "puck", target = [44, 1], frequency = 2, damping_ratio = 1 },
    { kind = "distance", a = "frame", b = "lamp", anchor_a = [48, 2], break_force = 10 },
  ]
  action = [
    { kind = "set_motor", joint = ["drive", "axle"], step = 20, speed = -1 },
    { kind = "set_target", joint = "mouse", step = 20, target = [42, 2] },
    { kind = "remove_joint", joint = "idler", step = 30 },
    { kind = "impulse", body = "lamp", step = 10, impulse = [3, 1], angular_impulse = 0.2 },
    { kind = "add", step = 5, body = { name = "cart", position = [53, 5], velocity = [1, 0], box = [1, 0.3] } },
    { kind = "add_joint", step = 5, joint = { name = "rail", kind = "prismatic", a = "frame", b = "cart", axis = [0.6, 0.8], motor = { speed = 1, max_force = 90 } } },
    { kind = "set_motor", joint = "rail", step = 25, speed = -2 },
  ]
  query = [
    { body = "ball", ray = { from = [0, 0], to = [0, -3] }, upright = true },
    { ray = { from = [5, 3], to = [6, -3] }, polygon = [[0, 0], [0.5, 0.2], [0.1, 0.5]] },
    { region = [29, -2, 32, 2] },
  ]
)toml";

Moment end_of(const Scene& scene) {
  Worker worker(built_in_contender("box2d").command, {});
  const Settings settings = effective_settings(worker.info(), Profile::Matched,
                                               {{"velocity_iterations", 100.0}}, "box2d");
  Simulation simulation(worker, scene, settings, {.contacts = true});
  while (!simulation.finished()) simulation.advance();
  return simulation.now();
}

TEST(Arrangement, EveryStartOfAWorkshopEndsAsTheFirstDoes) {
  const SceneFile file = SceneFile::parse(kWorkshop, "workshop.toml");
  const Moment first = end_of(file.instantiate({}));
  ASSERT_GE(first.contacts.size(), 3U);
  ASSERT_EQ(first.answers.size(), 3U);
  for (int start = 1; start < 5; ++start) {
    SCOPED_TRACE(start);
    const Moment other = end_of(file.instantiate({}, 0, start));
    for (const BodyState& body : first.frame) {
      SCOPED_TRACE(first.bodies[body.id].label.name);
      const BodyState& same = other.frame.at(body.id);
      EXPECT_LT(length(same.position - body.position), 0.02);
      // Box2D may drop a resting contact for one step.
      EXPECT_LT(length(same.velocity - body.velocity), 0.2);
      EXPECT_NEAR(same.angle, body.angle, 0.02);
    }
    ASSERT_EQ(other.contacts.size(), first.contacts.size());
    for (std::size_t i = 0; i < first.contacts.size(); ++i) {
      EXPECT_EQ(other.contacts[i].b, first.contacts[i].b);
      EXPECT_LT(length(other.contacts[i].normal - first.contacts[i].normal), 0.02);
    }
    for (std::size_t i = 0; i < first.joints.size(); ++i) {
      EXPECT_EQ(other.joints.at(i).alive, first.joints[i].alive) << i;
    }
    for (std::size_t i = 0; i < first.answers.size(); ++i) {
      const Hit& hit = other.answers.at(i).hits.at(0);
      EXPECT_EQ(hit.body, first.answers[i].hits.at(0).body);
      EXPECT_LT(length(hit.point - first.answers[i].hits[0].point), 0.02);
    }
  }
}

// `minimal` solves each pair once, in order of id, so a row of touching balls shows that order.
TEST(Arrangement, TheEngineDoesGetAnotherOrder) {
  const SceneFile file = SceneFile::parse(R"toml(
    world = { gravity = [0, 0], steps = 1 }
    ensemble = { jitter = 0, shuffle = true }
    body = [{ count = 9, position = ["0.9 * i", 0], circle = 0.5 }])toml",
                                          "row.toml");
  Worker worker(built_in_contender("minimal").command, {});
  const auto end = [&](int start) {
    const Scene scene = file.instantiate({}, 0, start);
    Simulation simulation(worker, scene, effective_settings(worker.info(), {}, {}, "minimal"));
    simulation.advance();
    return simulation.now().frame;
  };
  EXPECT_EQ(end(1), end(1));
  EXPECT_NE(end(1), end(0));
  EXPECT_NE(end(1), end(2));
}

TEST(Arrangement, StartZeroIsAsWrittenAndTheKeysCountOnlyInTheWholeHash) {
  const auto scene = [](const std::string& keys, int start) {
    return SceneFile::parse("body = [{ circle = 1 }]\n[ensemble]\n" + keys, "s.toml")
        .instantiate({}, 0, start);
  };
  const std::string both = "shuffle = true\nmirror = true";
  EXPECT_FALSE(scene(both, 0).arrangement.mirrored || scene(both, 0).arrangement.shuffle);
  EXPECT_TRUE(scene(both, 1).arrangement.mirrored);
  EXPECT_FALSE(scene(both, 2).arrangement.mirrored);
  EXPECT_EQ(scene(both, 0).plain_hash, scene("", 0).hash);
  EXPECT_NE(scene("mirror = true", 0).hash, scene("", 0).hash);
  EXPECT_NE(scene("mirror = true", 0).hash, scene(both, 0).hash);
}

}  // namespace
}  // namespace physbench
