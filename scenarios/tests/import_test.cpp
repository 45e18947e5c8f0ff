#include "scenarios/import/import.hpp"

#include <zlib.h>
#include <zstd.h>

#include <numbers>

#include "helpers.hpp"
#include "scenarios/geometry/geometry.hpp"

namespace physbench {
namespace {

using ::testing::UnorderedElementsAre;

// A body's vertices in the world, in the pixels of a map with 16 to the meter.
std::vector<Vec2> pixels_of(const Body& body) {
  std::vector<Vec2> points;
  for (const Vec2 vertex : body.shapes.at(0).vertices) {
    const Vec2 point = body.position + rotated(vertex, body.angle);
    points.push_back({16 * point.x, -16 * point.y});
  }
  return points;
}

std::string base64_of(const std::string& bytes) {
  const char* digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    const int pair = static_cast<unsigned char>(bytes[bit / 8]) << 8 |
                     static_cast<unsigned char>(bytes[bit / 8 + 1]);
    text += digits[pair >> (10 - bit % 8) & 63];
  }
  return text.append((4 - text.size() % 4) % 4, '=');
}

std::string packed_with(const std::string& method, std::string bytes) {
  std::string packed(bytes.size() + 100, '\0');
  if (method == "zstd") {
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
  }
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (method == "gzip" ? 16 : 0), 8,
               Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

class TiledMap : public ::testing::Test {
 protected:
  // Tile 1 has no collision shape, and tile 2 is a triangle in its top left corner.
  TiledMap() {
    folder.write("sets/tiles.tsx", R"(<tileset tilewidth="16" tileheight="16" tilecount="2">
<tile id="1"><objectgroup><object x="0" y="0"><polygon points="0,0 8,0 0,4"/></object></objectgroup></tile>
</tileset>)");
  }

  std::string write_map(const std::string& layers) const {
    return folder.write("map.tmx", R"(<map orientation="orthogonal" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="sets\tiles.tsx"/>)" +
                                       layers + "</map>");
  }

  Scene imported(const std::string& layers, ImportOptions options = {.test_bodies = 0}) const {
    return import_scene(write_map(layers), options).scene;
  }

  std::string refusal_for(const std::string& layers) const {
    return refusal([&] { imported(layers); });
  }

  static std::string layer(const std::string& name, int width, int height, const std::string& data,
                           const std::string& how = "encoding='csv'") {
    return "<layer name='" + name + "' width='" + std::to_string(width) + "' height='" +
           std::to_string(height) + "'><data " + how + ">" + data + "</data></layer>";
  }

  testing::ScratchDir folder;
};

TEST_F(TiledMap, ObjectsAndTilesStandWhereTheEditorDrawsThem) {
  const Scene scene = import_scene(fixture("tiled/level.tmx")).scene;
  const Body& ball = body_named(scene, "ball");
  EXPECT_EQ(ball.type, BodyType::Dynamic);
  EXPECT_THAT(ball.position, is_at(14.0 / 16, 0));
  EXPECT_THAT(ball.shapes, ElementsAre(Shape{.radius = 0.25, .restitution = 0.5}));
  EXPECT_THAT(pixels_of(body_named(scene, "plank")),
              UnorderedElementsAre(is_at(30, -4), is_at(30, 16), is_at(26, 16), is_at(26, -4)));
  EXPECT_THAT(pixels_of(body_named(scene, "rail")),
              ElementsAre(is_at(40, -24), is_at(50, -19), is_at(70, -19)));
  EXPECT_THAT(pixels_of(body_named(scene, "wedge")),
              UnorderedElementsAre(is_at(74, -20), is_at(106, -20), is_at(106, -28)));
  EXPECT_EQ(body_named(scene, "wedge").shapes[0].friction, 0.1);
  EXPECT_NEAR(body_named(scene, "rock").mass, std::numbers::pi * 4 * 6 / 256, 0.01);
  EXPECT_THAT(scene.notes,
              ::testing::IsSupersetOf({"left out: custom property (1: 'score')",
                                       "layer 'sky': left out; it has neither tiles nor objects"}));
  EXPECT_THAT(scene.notes, Contains(StartsWith("layer 'ground': 8 solid ('ramp'), 1 left out")));
  EXPECT_EQ(import_scene(fixture("tiled/level.tmj")).scene.hash, scene.hash);
}

TEST_F(TiledMap, TheDiagonalFlipComesFirst) {
  const auto flipped = [&](std::uint32_t flags) {
    return pixels_of(
        imported(layer("a", 1, 1, std::to_string(flags << 28 | 2))).world.bodies.at(0));
  };
  EXPECT_THAT(flipped(8), UnorderedElementsAre(is_at(16, 0), is_at(8, 0), is_at(16, 4)));
  EXPECT_THAT(flipped(4), UnorderedElementsAre(is_at(0, 16), is_at(8, 16), is_at(0, 12)));
  EXPECT_THAT(flipped(2 + 1), UnorderedElementsAre(is_at(0, 0), is_at(0, 8), is_at(4, 0)));
  EXPECT_THAT(flipped(8 + 2), UnorderedElementsAre(is_at(16, 0), is_at(16, 8), is_at(12, 0)));
}

TEST_F(TiledMap, EveryEncodingGivesTheSameScene) {
  const std::string hash = imported(layer("a", 3, 1, "2,0,2147483650")).hash;
  const std::string bytes("\2\0\0\0\0\0\0\0\2\0\0\x80", 12);
  EXPECT_EQ(imported(layer("a", 3, 1, "<tile gid='2'/><tile/><tile gid='2147483650'/>", "")).hash,
            hash);
  EXPECT_EQ(imported(layer("a", 3, 1, "\n " + base64_of(bytes), "encoding='base64'")).hash, hash);
  for (const std::string method : {"zlib", "gzip", "zstd"}) {
    const std::string how = "encoding='base64' compression='" + method + "'";
    const std::string packed = packed_with(method, bytes);
    EXPECT_EQ(imported(layer("a", 3, 1, base64_of(packed), how)).hash, hash);
    for (const std::string& bad :
         {packed.substr(0, packed.size() - 3), packed_with(method, std::string(1 << 20, '\0'))}) {
      EXPECT_THAT(refusal_for(layer("a", 3, 1, base64_of(bad), how)),
                  HasSubstr("cut short or larger"));
    }
  }
}

TEST_F(TiledMap, ChunksFuseAcrossTheirBordersUnlessSeamsAreWanted) {
  const std::string chunks = layer("a", 9, 9,
                                   "<chunk x='0' y='-2' width='2' height='2'>1,0,1,0</chunk>"
                                   "<chunk x='-2' y='-2' width='2' height='2'>1,1,1,1</chunk>");
  const World fused = imported(chunks).world;
  ASSERT_EQ(fused.bodies.size(), 1U);
  EXPECT_THAT(pixels_of(fused.bodies[0]),
              UnorderedElementsAre(is_at(-32, -32), is_at(16, -32), is_at(16, 0), is_at(-32, 0)));
  const World separate =
      imported(chunks, {.pixels_per_meter = 32, .fuse_tiles = false, .test_bodies = 0}).world;
  ASSERT_EQ(separate.bodies.size(), 6U);
  EXPECT_EQ(area(separate.bodies[5].shapes[0]), 0.25);
}

TEST_F(TiledMap, SolidLayersAreNamedOrElseGuessed) {
  const std::string layers = layer("Background", 2, 1, "1,1") + layer("Walls", 2, 1, "0,1");
  const Scene guessed = imported(layers);
  EXPECT_THAT(guessed.labels, ElementsAre(::testing::Field(&BodyLabel::name, "Walls")));
  EXPECT_THAT(guessed.notes, Contains(HasSubstr("'Walls': 1 solid; its name suggests")));
  EXPECT_THAT(imported(layers, {.solid = {"background"}, .test_bodies = 0}).labels,
              ElementsAre(::testing::Field(&BodyLabel::name, "Background")));
  EXPECT_THAT(refusal([&] { imported(layers, {.solid = {"Wals"}}); }),
              HasSubstr("did you mean 'Walls'"));
}

TEST_F(TiledMap, ATemplateHasItsOwnTileIdsAndYieldsToTheObject) {
  folder.write("things/shard.tj",
               R"({"type": "template", "tileset": {"firstgid": 7, "source": "../sets/tiles.tsx"},
"object": {"name": "{shard}", "gid": 2147483656, "width": 32, "height": 32, "rotation": 90,
"properties": {"body_type": "dynamic", "density": 3, "friction": 0.9, "material": "ice"}}})");
  const Scene scene = imported(R"(<objectgroup><object template="things/shard.tj" x="100" y="50">
<properties><property name="Friction" value="0.2"/></properties></object></objectgroup>)");
  const Body& shard = body_named(scene, "{shard}");
  EXPECT_THAT(pixels_of(shard),
              UnorderedElementsAre(is_at(132, 82), is_at(132, 66), is_at(124, 82)));
  EXPECT_DOUBLE_EQ(shard.mass, 3 * 0.25);
  EXPECT_EQ(shard.shapes[0].friction, 0.2);
  EXPECT_TRUE(scene.labels[0].matches("ice"));
}

TEST_F(TiledMap, TestBodiesStartInTheClearAndFollowTheSeed) {
  const std::string floor = layer("a", 8, 1, "1,1,1,1,1,1,1,1");
  for (const std::optional<int> count : {std::optional<int>(), std::optional(60)}) {
    const Scene scene = imported(floor, {.test_bodies = count});
    std::vector<Vec2> spots;
    for (const Body& body : scene.world.bodies) {
      if (body.type != BodyType::Dynamic) continue;
      EXPECT_TRUE(body.position.y > 0.25 && body.position.x >= 0 && body.position.x <= 8);
      for (const Vec2 other : spots) EXPECT_GT(length(other - body.position), 0.5);
      spots.push_back(body.position);
    }
    EXPECT_GE(std::ssize(spots), count.value_or(5));
    EXPECT_EQ(scene.world.bounds.has_value(), count.has_value());
    EXPECT_EQ(imported(floor, {.test_bodies = count}).hash, scene.hash);
    EXPECT_NE(imported(floor, {.test_bodies = count, .seed = 1}).hash, scene.hash);
  }
}

TEST_F(TiledMap, BadMapsAreRefusedWithTheCause) {
  EXPECT_THAT(refusal_for("<tileset firstgid='9' source='gone.tsx'/>"),
              AllOf(HasSubstr("map.tmx:2: source"), HasSubstr("gone.tsx is missing")));
  EXPECT_THAT(refusal_for("<tileset firstgid='9' source='map.tmx'/>"),
              HasSubstr("is not a tileset"));
  EXPECT_THAT(refusal_for(layer("a", 2, 2, "1,1,1")), HasSubstr("holds 3 tiles"));
  EXPECT_THAT(refusal_for(layer("a", 1, 1, "3")), HasSubstr("tile 3 is in no tileset"));
  EXPECT_THAT(refusal_for(layer("a", 99999, 99999, "")), HasSubstr("the limit of"));
  EXPECT_THAT(refusal_for("<objectgroup><object x='1,5' width='2' height='2'/></objectgroup>"),
              HasSubstr("decimal point"));
  EXPECT_THAT(refusal_for(""), HasSubstr("nothing solid"));
  const std::pair<const char*, const char*> files[] = {
      {"<map orientation='isometric'/>", "the map is isometric"},
      {"<html/>", "not a Tiled map"},
      {"<map><layer na", "cut short"},
      {R"({"layers": [)", "cut short"},
      {"", "empty"},
      {R"({"metaworld": {}})", "R.U.B.E. project"},
      {R"({"version": 3})", "not a level that physbench reads"},
      {"a,b\n1,2", "not a level that physbench reads"},
      {"\x89PNG", "not UTF-8 text"}};
  for (const auto& file : files) {
    EXPECT_THAT(refusal([&] { import_scene(folder.write("level.dat", file.first)); }),
                HasSubstr(file.second));
  }
}

TEST(Rube, ReadsHexFloatsOmittedDefaultsAndMassData) {
  const Scene scene = import_scene(fixture("rube/cart.json")).scene;
  EXPECT_EQ(scene.world.gravity, (Vec2{0, -10}));
  EXPECT_EQ(scene.world.dt, 1.0 / 30);
  const std::vector<Shape>& ground = body_named(scene, "ground").shapes;
  ASSERT_EQ(ground.size(), 3U);
  EXPECT_EQ(ground[0].friction, 0.2);
  EXPECT_EQ(ground[2],
            (Shape{.kind = ShapeKind::Chain, .vertices = {{-9, 1}, {-9, 5}}, .friction = 0}));
  const Body& cart = body_named(scene, "cart");
  EXPECT_EQ(std::tuple(cart.position.y, cart.angle, cart.mass, cart.inertia),
            std::tuple(2, 0.5, 4, 3 - 4 * 0.25));
  EXPECT_EQ(cart.shapes.at(0).filter, (Filter{1, 0xFFFD, -2}));
  EXPECT_FALSE(body_named(scene, "wheel_0").awake);
  EXPECT_EQ(body_named(scene, "wheel_1").gravity_scale, 1);
  EXPECT_DOUBLE_EQ(body_named(scene, "wheel_1").mass, std::numbers::pi / 2);
}

TEST(Rube, CarriesJointsOverOrListsThem) {
  const Scene scene = import_scene(fixture("rube/cart.json")).scene;
  const std::vector<Joint>& joints = scene.world.joints;
  ASSERT_EQ(joints.size(), 4U);
  EXPECT_EQ(std::tuple(joints[0].kind, joints[0].axis), std::tuple(JointKind::Wheel, Vec2{0, 1}));
  EXPECT_EQ(scene.joint_names.at(0), "axle");
  EXPECT_EQ(joints[0].motor, (JointMotor{-2, 5}));
  // A disc of mass m and radius 0.5, pulled at 45° at 1 m from its center, feels like m / 5.
  EXPECT_NEAR(joints[1].stiffness, 8 * std::pow(std::numbers::pi, 3) / 5, 1e-9);
  EXPECT_EQ(joints[2], (Joint{.kind = JointKind::Prismatic,
                              .b = 1,
                              .anchor_a = {1, 2},
                              .axis = {0, 1},
                              .reference_angle = 0.25,
                              .limit = JointLimit{-1, 2},
                              .collide = true}));
  EXPECT_EQ(std::tuple(joints[3].a, joints[3].b, joints[3].limit),
            std::tuple(2U, 3U, JointLimit{0, 7}));
  EXPECT_THAT(
      scene.notes,
      ::testing::IsSupersetOf(
          {"left out: gear joint that does not link two dynamic bodies (1: 'gearbox')",
           "left out: inactive body (1: 'ghost')", "left out: joint of an inactive body (1)"}));
}

TEST(Rube, KeepsGearsPulleysAndSoftWelds) {
  const testing::ScratchDir folder;
  const std::string disc = R"({"type": 2, "massData-mass": 2, "massData-I": 3, "position": )";
  const Scene scene =
      import_scene(folder.write("rig.json", R"({"allowSleep": true, "body": [{}, )" + disc +
                                                "0}, " + disc + R"({"x": 2}}],
"joint": [{"type": "gear", "bodyA": 1, "bodyB": 2, "joint1": 3, "joint2": 2, "ratio": -2},
 {"type": "friction", "bodyB": 1}, {"type": "revolute", "bodyB": 1}, {"type": "prismatic", "bodyB": 2, "localAxisA": {"x": 1}},
 {"type": "pulley", "bodyA": 1, "bodyB": 2, "groundAnchorA": {"y": 3}, "groundAnchorB": {"x": 2, "y": 4},
  "lengthA": 3, "lengthB": 4, "ratio": 1.5},
 {"type": "weld", "bodyB": 2, "frequency": 2},
 {"type": "wheel", "bodyB": 1, "localAxisA": {"y": 1}, "springFrequency": 4, "springDampingRatio": 0.5},
 {"type": "mouse", "bodyB": 2, "anchorB": {"x": 3}, "target": {"y": 1}, "frequency": 5, "maxForce": 9}]})"))
          .scene;
  const std::vector<Joint>& joints = scene.world.joints;
  const double turn = 2 * std::numbers::pi;
  ASSERT_EQ(joints.size(), 7U);
  EXPECT_EQ(std::tuple(joints[2].kind, joints[2].ground_b, joints[2].length),
            std::tuple(JointKind::Pulley, Vec2{2, 4}, 9));
  EXPECT_DOUBLE_EQ(joints[3].angular_spring.value().stiffness, 3 * std::pow(2 * turn, 2));
  EXPECT_DOUBLE_EQ(joints[4].stiffness, 2 * std::pow(4 * turn, 2));
  EXPECT_DOUBLE_EQ(joints[4].damping, 2 * 4 * turn);
  EXPECT_EQ(std::tuple(joints[5].kind, joints[5].anchor_b),
            std::tuple(JointKind::Target, Vec2{1, 0}));
  EXPECT_EQ(
      joints[6],
      (Joint{.kind = JointKind::Gear, .a = 2, .b = 1, .joint_a = 1, .joint_b = 0, .ratio = -2}));
}

TEST(Planck, FollowsReferencesAndRestoresTheOrderOfCreation) {
  const World world = import_scene(fixture("planck/pendulum.json")).scene.world;
  ASSERT_EQ(world.bodies.size(), 2U);
  EXPECT_TRUE(world.bodies[0].shapes.at(0).loop);
  EXPECT_DOUBLE_EQ(world.bodies[1].mass, 0.5 + std::numbers::pi / 2);
  EXPECT_EQ(world.bodies[1].shapes.at(1).filter.category, 4);
  EXPECT_THAT(world.joints,
              ElementsAre(Joint{
                  .b = 1, .anchor_a = {0, 5}, .anchor_b = {-2, 0}, .limit = JointLimit{-2, 0.5}}));
}

TEST(Import, WritesTheSceneThatRunningTheLevelGives) {
  for (const char* name :
       {"tiled/level.tmx", "rube/cart.json", "planck/pendulum.json", "ldtk/world.ldtk"}) {
    const std::string hash = find_scenes({fixture(name)}).at(0).instantiate({}).hash;
    const std::string toml = import_scene(fixture(name)).toml;
    EXPECT_EQ(parse_scene(toml).hash, hash) << name;
    EXPECT_THAT(toml, HasSubstr("laws = true"));
  }
}

}  // namespace
}  // namespace physbench
