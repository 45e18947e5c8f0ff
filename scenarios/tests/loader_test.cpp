#include <numbers>
#include <numeric>
#include <set>
#include <sstream>

#include "helpers.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

Scene stored_scene(const std::string& name, int start = 0) {
  const SceneFile file = find_scenes({fixture("scenes/" + name)}).at(0);
  return file.instantiate(file.variants().front(), 0, start);
}

TEST(Loader, HasTheDefaultsOfTheContract) {
  const Scene scene = parse_scene("[world]\nbounds = [0, 0, 10, 6]\n[[body]]\ncircle = 2");
  const World& world = scene.world;
  EXPECT_EQ(world.gravity, (Vec2{0, -9.8}));
  EXPECT_EQ(world.dt, 1.0 / 60);
  EXPECT_EQ(scene.steps, 600);
  EXPECT_FALSE(world.sleep);
  ASSERT_EQ(world.bodies.size(), 5U);
  EXPECT_DOUBLE_EQ(world.bodies[0].mass, 4 * std::numbers::pi);
  EXPECT_THAT(world.bodies[0].shapes, ElementsAre(circle_shape(2)));
  const Body& lid = body_named(scene, "bounds_top");
  EXPECT_TRUE(lid.wall && lid.type == BodyType::Static);
  EXPECT_EQ(lid.position, (Vec2{5, 7}));
  EXPECT_THAT(lid.shapes, ElementsAre(box_shape(14, 2)));
}

TEST(Format1, BodiesKeepTheirMeaning) {
  const Scene scene = stored_scene("format_1.toml");
  EXPECT_EQ(to_text(scene.parameters), "bounce=0.25, floor=slab");
  EXPECT_EQ(scene.world.bodies.size(), 14U);
  EXPECT_EQ(body_named(scene, "link_2").position, (Vec2{2.5, 6.5}));
  EXPECT_DOUBLE_EQ(body_named(scene, "link_2").inertia, 0.1 * (1 + 0.04) / 12);
  const Shape& wall = body_named(scene, "bounds_left").shapes[0];
  EXPECT_EQ(std::pair(wall.friction, wall.restitution), std::pair(0.02, 0.0));
  const Body& hammer = body_named(scene, "hammer");
  EXPECT_DOUBLE_EQ(hammer.mass, 0.9 * (0.6 + 0.35) + std::numbers::pi * 0.16);
  ASSERT_EQ(hammer.shapes.size(), 3U);
  EXPECT_EQ(hammer.shapes[0].friction, 0.02);
  EXPECT_EQ(hammer.shapes[2], (Shape{.center = {-0.4, 0},
                                     .radius = 0.4,
                                     .restitution = 0.25,
                                     .sensor = true,
                                     .filter = {2, 0xFFFD, 0}}));
  const BodyLabel& pebble = scene.labels[body_named(scene, "pebble_3").id];
  EXPECT_TRUE(pebble.matches("ice") && pebble.data.boolean("brittle", false));
  EXPECT_FALSE(body_named(scene, "slider").awake);
  EXPECT_THAT(scene.notes, ElementsAre("A note with {braces}."));
}

TEST(Format1, JointsKeepTheirMeaning) {
  const Scene scene = stored_scene("format_1.toml");
  const std::vector<Joint>& joints = scene.world.joints;
  ASSERT_EQ(joints.size(), 7U);
  EXPECT_EQ(joints[2].a, body_named(scene, "link_1").id);
  EXPECT_THAT(joints[2].anchor_a, is_at(0.5, 0));
  EXPECT_THAT(joints[3].anchor_a, is_at(-6, 1.5));
  EXPECT_EQ(joints[3].motor, (JointMotor{0.5, 100}));
  const double mass = body_named(scene, "hammer").mass;
  EXPECT_DOUBLE_EQ(joints[4].stiffness, mass * std::numbers::pi * std::numbers::pi);
  EXPECT_DOUBLE_EQ(joints[4].damping, 0.2 * mass * std::numbers::pi);
  EXPECT_DOUBLE_EQ(joints[4].length, std::hypot(4, 3.5));
  EXPECT_THAT(joints[6].anchor_b, is_at(0, -0.5));
}

TEST(Format1, TimeAndOptionsKeepTheirMeaning) {
  const Scene scene = stored_scene("format_1.toml");
  for (const int step : {10, 50}) {
    EXPECT_EQ(scene.dt_of(step), 0.05);
    EXPECT_EQ(scene.frame_lengths.at(static_cast<std::size_t>(step) - 1), 0.1);
  }
  EXPECT_NEAR(scene.dt_of(11), 0.02, 0.002);
  EXPECT_NE(scene.dt_of(11), scene.dt_of(12));
  EXPECT_NEAR(std::accumulate(scene.frame_lengths.begin(), scene.frame_lengths.end(), 0.0), 2.05,
              0.05);
  EXPECT_EQ(scene.engine_settings.at("box2d").at("velocity_iterations"), Value(6.0));
  EXPECT_EQ(std::tuple(scene.settling.steps, scene.count_from, scene.count_to, scene.ensemble_size),
            std::tuple(5, 10, 20, 3));
  ASSERT_EQ(scene.expectations.size(), 3U);
  EXPECT_THAT(scene.expectations[2].metric, StartsWith("hook.y@4"));
  EXPECT_DOUBLE_EQ(scene.expectations[2].max.value(), 6.501);
}

// Baselines store these, so they must hold on every platform and in every version.
TEST(Format1, HashesNeverChange) {
  EXPECT_EQ(stored_scene("format_1.toml").hash, "b0c04dfa26d62e77");
  EXPECT_EQ(stored_scene("format_1.json").hash, "3f91a4c48b84959c");
}

TEST(Format1, PixelsWithYDownBecomeMetersWithYUp) {
  const Scene scene = stored_scene("format_1.json");
  const Body& ball = scene.world.bodies[0];
  EXPECT_EQ(scene.world.gravity, (Vec2{0, -9.8}));
  EXPECT_EQ(scene.world.bounds, (Bounds{0, -6, 8, 0}));
  EXPECT_THAT(ball.position, is_at(4, -1));
  EXPECT_THAT(ball.velocity, is_at(0.5, -2));
  EXPECT_EQ(ball.angle, -0.5);
  EXPECT_DOUBLE_EQ(ball.mass, std::numbers::pi / 16);
  EXPECT_DOUBLE_EQ(scene.expectations.at(0).min.value(), -5.8);
  EXPECT_DOUBLE_EQ(scene.expectations[0].max.value(), -5);
}

TEST(Ensemble, MovesEveryFreeBodyAndTearsNoJoint) {
  const Scene first = stored_scene("format_1.toml");
  const Scene other = stored_scene("format_1.toml", 2);
  const auto offset = [&](const char* name) {
    return body_named(other, name).position - body_named(first, name).position;
  };
  for (const char* name : {"hammer", "pebble_0"}) EXPECT_NEAR(length(offset(name)), 0.0015, 0.0005);
  EXPECT_THAT(offset("pebble_3"), is_at(offset("pebble_0").x, offset("pebble_0").y));
  for (const char* name : {"floor", "hook", "link_2"}) EXPECT_EQ(offset(name), Vec2{});
  EXPECT_NEAR(length(body_named(other, "link_2").velocity), 0.015, 0.005);
  EXPECT_NE(first.seed, other.seed);
}

TEST(SceneHash, IgnoresFormButSeesEveryChangeOfSubstance) {
  const std::string hash = parse_scene("[[body]]\nbox = [1, 2]\n[[action]]\na = 1\nb = 2").hash;
  EXPECT_EQ(
      SceneFile::parse("\xEF\xBB\xBF{\"purpose\": \"x\", \"action\": [{\"b\": 2.0, \"a\": 1}],\r\n"
                       R"("body": [{"type": "Dynamic", "friction": 0.6, "box": ["1", 2.0]}]})",
                       "OTHER.JSON")
          .instantiate({})
          .hash,
      hash);
  std::set<std::string> hashes = {hash};
  for (const std::string change :
       {"[[body]]\nbox = [1, 2.0000001]", "[world]\nsteps = 9", "[world]\nmax_dt = 0.01",
        "[ensemble]", "[ensemble]\njitter = 0", "[settle]\nsteps = 1", "[settings.x]\ny = 1",
        "[defaults]\ngroup = 1", "[[expect]]\nmetric = 'm'\nmax = 1",
        "[[expect]]\nmetric = 'm'\nmin = 1", "[[rule]]", "[[measure]]"}) {
    EXPECT_TRUE(
        hashes
            .insert(parse_scene("[[body]]\nbox = [1, 2]\n[[action]]\na = 1\nb = 2\n" + change).hash)
            .second)
        << change;
  }
}

TEST(BadInput, NamesTheLineTheKeyAndTheCause) {
  const std::string two = "[[body]]\nname = 'a'\ncircle = 1\n[[body]]\nname = 'b'\ncircle = 1\n";
  const std::string joint = two + "[[joint]]\nkind = 'weld'\na = 'a'\n";
  const std::pair<std::string, const char*> cases[] = {
      {"format = 2\nfuture = 1", "1: format: format 2 is newer"},
      {"[wrold]", "1: wrold: unknown key 'wrold'; did you mean 'world'?"},
      {"[[body]]\nwhen = false\nfricton = 1",
       "3: fricton: unknown key 'fricton'; did you mean 'friction'?"},
      {"[[body]]\ncircle = -1", "2: circle: the radius must be positive"},
      {"[[body]]\ncircle = nan", "2: circle: NaN"},
      {"[[body]]\ncircle = 0,5", "2: circle: write numbers with a decimal point"},
      {"[[body]]\ncircle = true", "2: circle: expected a number, not a boolean"},
      {"[[body]]\ncircle = 1\nposition = [\n0,\n-inf]", "5: position: the number is not finite"},
      {"[[body]]\ncircle = 1\nvelocity = [1e30, 0]", "3: velocity: 1e+30 is outside the limits"},
      {"[[body]]\ncount = 3\ncircle = '2 - i'",
       "3: circle: the radius must be positive, not 0 (at i = 2)"},
      {"[[body]]\ncircle = 1\nbox = [1, 1]", "3: box: there is a circle already"},
      {"[[body]]\nname = 'x'", "1: body: a dynamic body needs a shape"},
      {"[[body]]\ncircle = 1\ndensity = 0", "3: density: a dynamic body needs a positive density"},
      {"[[body]]\ncircle = 1\nmass = 1\ndensity = 1", "4: density: give either mass or density"},
      {"[[body]]\ncircle = 0.001\noffset = [100, 0]", "1: inertia: too small"},
      {"[[body]]\ncircle = 1\ntype = 'statc'",
       "3: type: unknown type 'statc'; did you mean 'static'?"},
      {"[material.ice]\n[[body]]\nmaterial = 'ise'",
       "3: material: unknown material 'ise'; did you mean 'ice'?"},
      {"[[body]]\npolygon = [[0, 0], [1, 1], [2, 2]]",
       "2: polygon: the polygon is degenerate: it has no area"},
      {"[[body]]\npolygon = [[0, 0], [1, 1], [1, 0], [0, 1]]", "2: polygon: the polygon crosses"},
      {"[[body]]\npolygon = [[0, 0], [2, 0], [1, 1e-5]]",
       "2: polygon: the polygon is degenerate: it must be 1 mm"},
      {"[[body]]\nbox = [0.01, 0.01]\noffset = [1e5, 0]",
       "2: box: the polygon is degenerate: an edge"},
      {"[[body]]\nchain = [[0, 0], [1, 0]]", "2: chain: a chain cannot be on a dynamic body"},
      {"[[body]]\ntype = 'static'\nchain = [[0, 0], [0.005, 0]]", "3: chain: points 1 and 2"},
      {two + "[[body]]\nname = 'a'\ncircle = 1",
       "8: name: duplicate name 'a', first used on line 2"},
      {joint + "b = 'c'", "10: b: unknown body 'c'"},
      {joint + "b = 'a'", "10: b: joins 'a' to itself"},
      {joint + "b = 'b'\nlength = 1", "11: length: does not apply to a weld joint"},
      {"[world]\nhz = 60\ndt = 0.1", "3: dt: give either hz or dt"},
      {"[world]\nsteps = 1.5", "2: steps: must be a whole number"},
      {"[world]\nbounds = [0, 0, -1, 1]", "2: bounds: left must be less than right"},
      {"[parameters]\na = 'b + 1'\nb = 'a + 1'", "2: a: its formula depends on itself"},
      {"[[variant]]\na = 1\n[[variant]]\nb = 1", "1: variant: some lack 'b'"},
      {"[[expect]]\nmetric = 'm'", "1: expect: needs min, max"},
      {"[[expect]]\nmetric = 'm'\nmin = 2\nmax = 1", "4: max: is less than min"},
      {two + "[[expect]]\nbody = 'c'\nquantity = 'x'\nmax = 1", "8: body: unknown body 'c'"},
      {two + "[[expect]]\nbody = 'a'\ntime = 11", "9: time: is after the end"},
      {"name = 'a'\nname = 'b'", "2: name: not valid TOML"}};
  for (const auto& [toml, message] : cases) {
    EXPECT_THAT(refusal_of(toml), StartsWith(std::string("scene.toml:") + message));
  }
}

TEST(BadInput, HasLinesInJsonToo) {
  const auto json = [](const char* text) {
    return refusal([&] { SceneFile::parse(text, "s.json").instantiate({}); });
  };
  EXPECT_THAT(json("{\"body\": [\n{\"circle\": -1\n}]}"),
              StartsWith("s.json:2: circle: the radius"));
  EXPECT_THAT(json("{\"name\": \"a\",\n\"name\": \"b\"}"),
              StartsWith("s.json:2: name: this key is given twice"));
  EXPECT_THAT(json("{\n\"body\": [,]}"), StartsWith("s.json:2: not valid JSON: syntax error"));
  EXPECT_THAT(json("{\"body\": ["), HasSubstr("cut short"));
  EXPECT_THAT(json("[1]"), HasSubstr("a scene is a table, not a list"));
}

TEST(Limits, AreEnforcedBeforeTheWorkIsDone) {
  const auto repeated = [](const std::string& text, int count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
  };
  const std::string ten = " = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]\n";
  for (const std::string& toml : std::vector<std::string>{
           "a = " + repeated("[", 100000), repeated("a.", 100000) + "a = 1",
           "a = [" + repeated("1,", 1000001) + "]", "[world]\nsteps = 1e9",
           "[world]\nsteps = 1e7\nmax_dt = 1",
           "[world]\nsteps = 1e6\nlag = [" + repeated("{ every = 1, length = 1 },", 1000) + "]",
           repeated("[[body]]\nregular_polygon = { sides = 1000, radius = 9 }\n", 3000),
           "[world]\nduration = 1e9", "[[body]]\ncount = 1e9",
           "[[body]]\nrows = 1000\ncolumns = 1000",
           repeated("[[body]]\ncount = 150000\ncircle = 1\n", 2), "[[joint]]\ncount = 1e6",
           "[[body]]\ncount = 1e5\nregular_polygon = { sides = 900, radius = 9 }",
           "[[body]]\ncount = 1e5\nwhen = 'i > 0'\nregular_polygon = { sides = 900, radius = 9 }",
           "[[body]]\ncount = 1e5\n[[body.shape]]\ncount = 1e3\nwhen = 'i == 0'\ncircle = 1",
           "[[body]]\npolygon = { count = 2000, point = ['k', 'k^2 / 9'] }",
           "[ensemble]\nsize = 1e6", "[sweep]\na" + ten + "b" + ten + "c" + ten + "d" + ten,
           "[world]\nhz = '" + repeated("1+", 2000) + "1'"}) {
    EXPECT_THAT(refusal_of(toml), HasSubstr("the limit of")) << toml.substr(0, 80);
  }
}

TEST(Manual, EveryExampleLoads) {
  std::istringstream page(testing::read_file(testing::source_dir() / "docs/scenes.md"));
  int examples = 0;
  for (std::string line; std::getline(page, line);) {
    if (line != "```toml") continue;
    std::string toml;
    while (std::getline(page, line) && line != "```") toml += line + "\n";
    if (toml.starts_with("[[expect]]")) toml += "[[body]]\nname = 'ball'\ncircle = 1";
    EXPECT_EQ(refusal_of(toml), "(accepted)");
    ++examples;
  }
  EXPECT_GT(examples, 5);
}

}  // namespace
}  // namespace physbench
