// Capsules, surfaces, the later joints and queries, as a scene file writes them.
#include <numbers>
#include <set>

#include "helpers.hpp"
#include "scenarios/support/selectors.hpp"

namespace physbench {
namespace {

constexpr double kPi = std::numbers::pi;

/// The joints begin on line 7.
std::string with_joints(const std::string& joints, const std::string& more = "") {
  return R"(body = [
  { name = "post", type = "static" },
  { name = "left", circle = 1, mass = 2, position = [-2, 0] },
  { name = "right", circle = 1, mass = 6, position = [2, 0] },
]
joint = [
)" + joints +
         "]\n" + more;
}

constexpr const char* kPixels = "[units]\npixels_per_meter = 10\ny_down = true\n";
constexpr const char* kDrivers = R"({ kind = "revolute", name = "axle", a = "post", b = "left" },
  { kind = "prismatic", name = "rack", a = "post", b = "right" },
)";

TEST(Shapes, ACapsuleWeighsAsABoxAndADisc) {
  const Body body = parse_scene("[[body]]\ncapsule = { from = [0, 1], to = [0, 3], radius = 0.5 }")
                        .world.bodies.at(0);
  EXPECT_EQ(body.shapes.at(0).kind, ShapeKind::Capsule);
  EXPECT_NEAR(body.mass, 2 + kPi / 4, 1e-12);
  EXPECT_THAT(body.center_of_mass, is_at(0, 2));
  // The box; and two half discs, whose centroids lie 4r/3π beyond its ends.
  const double ends = kPi / 4 * (0.125 + 1 + 2 * 2 / (3 * kPi));
  EXPECT_NEAR(body.inertia, 2 * 5.0 / 12 + ends, 1e-12);
}

TEST(Shapes, ACornerRadiusGrowsABox) {
  const Body body = parse_scene("[[body]]\nbox = [2, 1]\ncorner_radius = 0.1").world.bodies.at(0);
  EXPECT_NEAR(body.mass, 2 + 6 * 0.1 + kPi * 0.01, 1e-12);
}

TEST(Shapes, ABeltRunsTheSameWayWithYDown) {
  const Scene scene = parse_scene(std::string(kPixels) + R"(
    [material.belt]
    surface_speed = 20
    one_way = true
    [[body]]
    type = "static"
    material = "belt"
    shape = [{ box = [10, 10] }, { name = "eye", circle = 5, sensor = true }])");
  const std::vector<Shape>& shapes = scene.world.bodies.at(0).shapes;
  EXPECT_EQ(shapes.at(0).surface_speed, 2);
  EXPECT_TRUE(shapes.at(0).one_way);
  EXPECT_FALSE(shapes.at(1).one_way);
  EXPECT_THAT(scene.labels[0].shape_names, ElementsAre("", "eye"));
}

TEST(Shapes, BadOnesAreRefusedWithTheirLine) {
  for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
           {"capsule = { from = [0, 0], to = [0, 1], radius = 0 }", ":2: radius: the radius must"},
           {"capsule = { from = [0, 0], to = [0, 1] }", ":2: radius: this key is missing"},
           {"capsule = { from = [0, 0], to = [0, 0], radius = 1 }", ":2: capsule: its two ends"},
           {"circle = 1\ncorner_radius = 1", ":3: corner_radius: applies only"},
           {"box = [1, 1]\ncorner_radius = -1", ":3: corner_radius: must not be negative"},
           {"circle = 1\none_way = true", ":3: one_way: a dynamic body"},
           {"circle = 1\nsensor = true\none_way = true", ":4: one_way: a sensor"}}) {
    EXPECT_THAT(refusal_of("[[body]]\n" + keys), HasSubstr(message));
  }
}

TEST(Joints, AWheelSlidesUpAndItsMotorTurns) {
  const Joint wheel = parse_scene(with_joints(R"({ kind = "wheel", a = "left", b = "right", )"
                                              R"(frequency = 2, limit = [-1, 3], )"
                                              R"(motor = { speed = 5, max_force = 300 } })",
                                              kPixels))
                          .world.joints.at(0);
  EXPECT_THAT(wheel.axis, is_at(0, 1));
  EXPECT_NEAR(wheel.stiffness, 1.5 * 16 * kPi * kPi, 1e-9);
  EXPECT_NEAR(wheel.limit.value().upper, 0.3, 1e-12);
  EXPECT_EQ(wheel.motor.value().speed, -5);
  EXPECT_NEAR(wheel.motor.value().max_force, 3, 1e-12);
}

TEST(Joints, AHingeSpringGoesByTheReducedInertia) {
  const Joint hinge = parse_scene(with_joints(R"({ kind = "revolute", a = "left", b = "right", )"
                                              R"(frequency = 1, damping_ratio = 0.5 })"))
                          .world.joints.at(0);
  EXPECT_NEAR(hinge.angular_spring.value().stiffness, 0.75 * 4 * kPi * kPi, 1e-9);
  EXPECT_NEAR(hinge.angular_spring.value().damping, 0.75 * 2 * kPi, 1e-9);
  EXPECT_EQ(hinge.stiffness, 0);
}

TEST(Joints, AGearsRatioFollowsTheUnitsOfBothItsJoints) {
  const std::string gear = R"({ kind = "gear", joint_a = "axle", joint_b = "rack", ratio = 0.5 })";
  const Joint joint = parse_scene(with_joints(kDrivers + gear, kPixels)).world.joints.at(2);
  // Clockwise radians + 0.5 × pixels, where a meter has 10.
  EXPECT_DOUBLE_EQ(joint.ratio, -5);
  EXPECT_EQ(std::tie(joint.a, joint.b, joint.joint_a, joint.joint_b), std::tuple(1U, 2U, 0U, 1U));
}

TEST(Joints, APulleyStartsTautAndATargetAtRest) {
  const World world = parse_scene(with_joints(R"(
    { kind = "pulley", a = "left", b = "right", ground_a = [-2, 3], ground_b = [2, 4], ratio = 2 },
    { kind = "target", b = "right", anchor = [3, 0], frequency = 1 })"))
                          .world;
  EXPECT_EQ(world.joints.at(0).length, 11);
  EXPECT_THAT(world.joints.at(1).target, is_at(3, 0));
  EXPECT_THAT(world.joints.at(1).anchor_b, is_at(1, 0));
  EXPECT_NEAR(world.joints.at(1).stiffness, 6 * 4 * kPi * kPi, 1e-9);
}

TEST(Joints, BadOnesAreRefusedWithTheirLine) {
  const std::string gear = R"({ kind = "gear", joint_a = "axle", )";
  for (
      const auto& [joint, message] : std::vector<std::pair<std::string, std::string>>{
          {R"({ kind = "weld", name = "w", a = "post", b = "right" }, )" + gear + "joint_b = 'w' }",
           ":9: joint_b: 'w' is a weld joint; only a revolute or a prismatic one can drive a gear"},
          {R"({ kind = "revolute", name = "r", a = "right", b = "post" }, )" + gear +
               "joint_b = 'r' }",
           ":9: joint_b: 'r' cannot drive a gear"},
          {gear + "joint_b = 'rak' }",
           ":9: joint_b: unknown earlier joint 'rak'; did you mean 'rack'"},
          {gear + "joint_b = 'axle' }", ":9: joint_b: both joints"},
          {gear + "joint_b = 'rack', ratio = 0 }", ":9: ratio: a gear's ratio cannot be 0"},
          {gear + "joint_b = 'rack', break_force = 1 }", ":9: break_force: does not apply"},
          {"{ kind = 'weld', name = 'axle', a = 'post', b = 'left' }", ":9: name: duplicate"},
          {"{ kind = 'pulley', a = 'left', b = 'right' }", ":9: ground_a: this key is missing"},
          {"{ kind = 'target', b = 'post', frequency = 1 }", ":9: b: a target joint's body"},
          {"{ kind = 'weld', a = 'post', b = 'left', damping = 1 }", ":9: stiffness: a spring"}}) {
    EXPECT_THAT(refusal_of(with_joints(kDrivers + joint)), HasSubstr(message));
  }
}

TEST(Joints, NumberedCopiesShareASelector) {
  EXPECT_THAT(
      parse_scene(with_joints("{ kind = 'weld', name = 'w', count = 2, a = 'post', b = 'left' }"))
          .joint_names,
      ElementsAre("w_0", "w_1"));
  EXPECT_THAT(selectors_of_joint("w_1#20"), ElementsAre("w_1#20", "w_1", "w"));
  EXPECT_THAT(selectors_of_joint("w1"), ElementsAre("w1"));
  EXPECT_THAT(selectors_of_joint("12"), ElementsAre("12"));
}

TEST(Hash, EveryLaterKeyChangesIt) {
  std::vector<std::string> scenes;
  for (const char* keys :
       {"box = [1, 1]", "box = [1, 1], corner_radius = 1", "box = [1, 1], one_way = true",
        "box = [1, 1], surface_speed = 1", "box = [1, 1], rolling_resistance = 1",
        "box = [1, 1], name = 'n'", "capsule = { from = [0, 0], to = [0, 1], radius = 1 }",
        "capsule = { from = [0, 0], to = [0, 1], radius = 2 }"}) {
    scenes.push_back(std::string("[[body]]\ntype = 'static'\nmass = 1\ninertia = 1\nshape = [{ ") +
                     keys + " }]");
  }
  const auto joints = [&](const std::string& common, const std::vector<std::string>& keys) {
    for (const std::string& more : keys) {
      scenes.push_back(with_joints(kDrivers + ("{ " + common + ", " + more + " }")));
    }
  };
  joints("kind = 'weld', a = 'left', b = 'right'",
         {"collide = false", "name = 'n'", "break_force = 1", "stiffness = 1",
          "stiffness = 1, damping = 1"});
  joints("kind = 'gear', joint_a = 'axle', joint_b = 'rack'", {"ratio = 1", "ratio = 2"});
  joints("kind = 'pulley', a = 'left', b = 'right', length = 9",
         {"ground_a = [0, 1], ground_b = [0, 1]", "ground_a = [0, 2], ground_b = [0, 1]",
          "ground_a = [0, 1], ground_b = [0, 2]"});
  joints("kind = 'target', b = 'left', stiffness = 1",
         {"damping = 0", "target = [1, 1]", "max_force = 1"});
  for (const char* query : {"", "[[query]]\npoint = [0, 0]", "[[query]]\npoint = [0, 1]"}) {
    scenes.push_back(with_joints("", query));
  }
  std::set<std::string> hashes;
  for (const std::string& toml : scenes) {
    EXPECT_TRUE(hashes.insert(parse_scene(toml).hash).second) << toml;
  }
}

TEST(Hash, OfASceneWithNothingLaterIsThatOfTheFirstRelease) {
  EXPECT_EQ(parse_scene(with_joints(R"(
    { kind = "revolute", a = "post", b = "left", limit = [-1, 1], motor = { speed = 1, max_force = 2 } },
    { kind = "spring", a = "left", b = "right", frequency = 2, damping_ratio = 0.3 },
    { kind = "prismatic", a = "post", b = "right", motor = { speed = 1, max_force = 2 } })",
                                    kPixels))
                .hash,
            "a25c899080a54200");
}

}  // namespace
}  // namespace physbench
