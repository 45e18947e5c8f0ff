// What the layers, tiles and objects of a map are taken for.
#include <pugixml.hpp>

#include "helpers.hpp"
#include "scenarios/geometry/convex.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/import/import.hpp"
#include "scenarios/import/names.hpp"

namespace physbench {
namespace {

using ::testing::SizeIs;

const ImportOptions kBare{.test_bodies = 0};

// What is at the middle of each cell of 1 m: '#' solid, '=' one-way, 's' a sensor, 'o' dynamic.
std::vector<std::string> picture_of(const World& world, std::size_t columns, std::size_t rows) {
  std::vector<std::string> picture(rows, std::string(columns, '.'));
  std::vector<Vec2> storage;
  for (const Body& body : world.bodies) {
    for (const Shape& shape : body.shapes) {
      const char mark = shape.sensor                    ? 's'
                        : shape.one_way                 ? '='
                        : body.type == BodyType::Static ? '#'
                                                        : 'o';
      for_each_part(shape, [&](const Convex& part) {
        for (std::size_t i = 0; i < columns * rows; ++i) {
          const std::size_t row = i / columns;
          const Vec2 middle{static_cast<double>(i % columns) + 0.5,
                            -0.5 - static_cast<double>(row)};
          if (depth_between({{&middle, 1}}, placed(part, {0, body.position, body.angle}, storage)) >
              0) {
            picture[row][i % columns] = mark;
          }
        }
      });
    }
  }
  return picture;
}

class Meaning : public ::testing::Test {
 protected:
  // A digit is that tile. 2 has a collision shape, 3 is a ladder and 4 is one-way.
  std::string tiles(const std::string& name, const std::vector<std::string>& rows,
                    const std::string& attributes = "") {
    columns_ = rows[0].size();
    rows_ = rows.size();
    std::string data;
    for (const std::string& row : rows) {
      for (const char cell : row) data += {cell == '.' ? '0' : cell, ','};
    }
    return "<layer name='" + name + "' " + size() + attributes + "><data encoding='csv'>" + data +
           "</data></layer>";
  }

  static std::string objects(const std::string& name, const std::string& contents) {
    return "<objectgroup name='" + name + "'>" + contents + "</objectgroup>";
  }

  static std::string cell(int column, int row, const std::string& attributes = "") {
    return "<object x='" + std::to_string(16 * column) + "' y='" + std::to_string(16 * row) +
           "' width='16' height='16' " + attributes + "/>";
  }

  std::string write(const std::string& layers, const std::string& file = "map.tmx") const {
    return folder.write(file, "<map tilewidth='16' tileheight='16' " + size() + R"(>
<tileset firstgid="1" tilewidth="16" tileheight="16">
<tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile><tile id="2" type="Ladder"/>
<tile id="3"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
</tileset>)" + layers + "</map>");
  }

  std::vector<std::string> picture(const std::string& layers,
                                   const ImportOptions& options = kBare) {
    scene = import_scene(write(layers), options).scene;
    return picture_of(scene.world, columns_, rows_);
  }

  std::string room_from_above() {
    const std::string floor =
        tiles("Ground", {"........", ".1111...", ".1111...", ".1111...", "........"});
    return floor + tiles("Walls", {"111111..", "1....1..", "1....1..", "1....1..", "111111.."});
  }

  testing::ScratchDir folder;
  Scene scene;

 private:
  std::string size() const {
    return "width='" + std::to_string(columns_) + "' height='" + std::to_string(rows_) + "' ";
  }

  std::size_t columns_ = 4;
  std::size_t rows_ = 4;
};

TEST(Names, AreReadWordByWordAndTheStrongerWordWins) {
  const std::pair<const char*, Sense> names[] = {
      {"BGWall", Sense::Backdrop},       {"Wall_shadows", Sense::Backdrop},
      {"killFloor", Sense::Zone},        {"end wall", Sense::Wall},
      {"cameraBounds", Sense::Marker},   {"One-Way", Sense::OneWay},
      {"no collision", Sense::Backdrop}, {"COLLIDERS", Sense::Collision},
      {"Foreground", Sense::Decoration}, {"Boxes2", Sense::Prop},
      {"monkey", Sense::Unknown},        {"", Sense::Unknown}};
  for (const auto& [name, sense] : names) EXPECT_EQ(Words(name).sense(), sense) << name;
}

TEST(FaultyLevels, ABackdropDoesNotBuryTheCrate) {
  const Scene scene = import_scene(fixture("tiled/backdrop_buries_level.tmx"), kBare).scene;
  EXPECT_THAT(picture_of(scene.world, 4, 4), ElementsAre("....", "....", "....", ".##."));
  EXPECT_THAT(scene.notes,
              Contains("layer 'Background': 16 left out; its name suggests a backdrop"));
}

TEST(FaultyLevels, PropertiesOnACollisionShapeCount) {
  const Scene scene = import_scene(fixture("tiled/shape_props.tmx")).scene;
  EXPECT_THAT(picture_of(scene.world, 4, 4), ElementsAre("o...", "....", "....", "####"));
  EXPECT_EQ(body_named(scene, "crate").mass, 5);
}

TEST(FaultyLevels, ASheetMayHaveGrown) {
  const Scene scene = import_scene(fixture("tiled/stale_tilecount.tmx"), kBare).scene;
  EXPECT_THAT(picture_of(scene.world, 3, 2), ElementsAre("...", "###"));
  EXPECT_THAT(scene.notes, Contains(AllOf(HasSubstr("past the count"), HasSubstr("'5'"))));
}

TEST(FaultyLevels, TileObjectsAloneMakeALevel) {
  const World world = import_scene(fixture("tiled/tile_objects_only.tmx"), kBare).scene.world;
  EXPECT_THAT(world.bodies, SizeIs(2));
  EXPECT_THAT(picture_of(world, 4, 4), ElementsAre("....", "....", "....", "####"));
}

TEST(FaultyLevels, ATriggerIsASensor) {
  const Scene scene = import_scene(fixture("tiled/trigger_becomes_wall.tmx")).scene;
  EXPECT_TRUE(body_named(scene, "exit").shapes.at(0).sensor);
  EXPECT_FALSE(body_named(scene, "floor").shapes.at(0).sensor);
  EXPECT_THAT(scene.notes,
              Contains("layer 'triggers': 1 sensor ('exit'); its name suggests zones"));
}

TEST_F(Meaning, BesideACollisionLayerOnlyWhatSaysSoIsSolid) {
  const std::string layers =
      tiles("Ground", {"111111"}) + objects("Collisions", cell(0, 0)) +
      objects("Things", cell(1, 0) + cell(2, 0, "type='Door'") + cell(3, 0, "name='secret wall'")) +
      objects("Goombas", cell(4, 0)) + objects("Pipes", cell(5, 0));
  EXPECT_THAT(picture(layers), ElementsAre("#.s#.#"));
  EXPECT_THAT(
      picture(layers, {.solid = {"goombas", "door"}, .sensors = {"Pipes"}, .test_bodies = 0}),
      ElementsAre("..#.#s"));
}

TEST_F(Meaning, TilesKeepTheirClassesAndEveryOneWayTop) {
  const std::string layers = tiles("Sky", {"2222", "2222", "2222"}) +
                             tiles("Far", {"2222", "....", "...."}, "parallaxx='0.5'") +
                             tiles("Main", {"44.3", "44.3", "2221"});
  EXPECT_THAT(picture(layers), ElementsAre("==.s", "==.s", "###."));
  EXPECT_THAT(scene.world.bodies, SizeIs(4));
}

TEST_F(Meaning, WhatIsNotMarkedWalkableBlocks) {
  const std::string floor = R"(<tileset firstgid="9" tilewidth="16" tileheight="16"><tile id="0">
<properties><property name="isWalkable" value="true"/></properties></tile></tileset>)";
  EXPECT_THAT(picture(floor + tiles("Dungeon", {"1111", "1991", "1111"})),
              ElementsAre("####", "#..#", "####"));
  EXPECT_EQ(scene.world.gravity, Vec2{});
}

TEST_F(Meaning, ACapsuleStaysOneAndABeltRuns) {
  picture(objects("Walls", R"(<object x="16" y="0" width="16" height="48"><capsule/>
<properties><property name="surfaceSpeed" value="32"/></properties></object>)"));
  const Body& body = scene.world.bodies.at(0);
  EXPECT_EQ(body.position, (Vec2{1.5, -1.5}));
  EXPECT_THAT(body.shapes, ElementsAre(Shape{.kind = ShapeKind::Capsule,
                                             .radius = 0.5,
                                             .vertices = {{0, 1}, {0, -1}},
                                             .surface_speed = 2}));
}

TEST_F(Meaning, AnUnknownObjectThatIsLeftOutNamesTheOptionThatKeepsIt) {
  const std::string layers =
      tiles("Collision", {"..", "11"}) +
      objects("Things", "<object type='Stand' x='0' y='0' width='16' height='16'/>");
  EXPECT_THAT(picture(layers), ElementsAre("..", "##"));
  EXPECT_THAT(scene.notes, Contains(AllOf(HasSubstr("block nothing"), HasSubstr("--solid NAME"))));
  EXPECT_THAT(picture(layers, {.solid = {"Collision", "Stand"}, .test_bodies = 0}),
              ElementsAre("#.", "##"));
  EXPECT_THAT(scene.notes, Not(Contains(HasSubstr("block nothing"))));
}

TEST_F(Meaning, ALevelThatIsAllSolidIsDoubtedAndTheOptionHelps) {
  const std::string layers = tiles("Tile Layer 1", {"1111", "1511", "6677"});
  picture(layers);
  EXPECT_THAT(scene.notes, Contains(AllOf(HasSubstr("doubtful: 100% of the level is solid"),
                                          HasSubstr("--solid-tiles"))));
  EXPECT_THAT(scene.notes, Contains(HasSubstr("are 1 (58%), 6 (16%)")));
  EXPECT_THAT(picture(layers, options_for("", {{"solid-tiles", {"6-7"}}, {"test-bodies", {"0"}}})),
              ElementsAre("....", "....", "####"));
  EXPECT_THAT(scene.notes, Not(Contains(HasSubstr("is solid;"))));
}

TEST_F(Meaning, SeenFromAboveBodiesRoamTheFloor) {
  EXPECT_THAT(picture(room_from_above()),
              ElementsAre("######..", "#....#..", "#....#..", "#....#..", "######.."));
  picture(room_from_above(), {});
  EXPECT_EQ(scene.world.gravity, Vec2{});
  EXPECT_EQ(scene.world.bounds, (Bounds{0, -5, 8, 0}));
  int count = 0;
  for (const Body& body : scene.world.bodies) {
    if (body.type != BodyType::Dynamic) continue;
    ++count;
    EXPECT_THAT(
        body.position,
        AllOf(is_at(3, -2.5, 1.75), ::testing::Field(&Vec2::y, ::testing::DoubleNear(-2.5, 1.25))));
    EXPECT_NEAR(length(body.velocity), 6, 1e-3);
  }
  EXPECT_GE(count, 3);
  picture(room_from_above(), {.gravity = 20});
  EXPECT_EQ(scene.world.gravity, (Vec2{0, -20}));
}

TEST_F(Meaning, SeenFromTheSideGroundIsSolidAndNothingDropsOnTheRoof) {
  const std::string layers =
      tiles("Ground", {"........", "........", "........", "........", "........", ".111111."}) +
      tiles("Walls", {"........", "........", "11111111", "1......1", "1......1", "1......1"}) +
      objects("Spawns", cell(2, 4));
  picture(layers, {});
  EXPECT_EQ(scene.world.gravity, (Vec2{0, -9.8}));
  const std::vector<std::string> rows = picture_of(scene.world, 8, 6);
  EXPECT_EQ(rows[5], "########");
  EXPECT_EQ(scene.world.bodies.back().type, BodyType::Dynamic);
  for (const Body& body : scene.world.bodies) EXPECT_LT(body.position.y, -2);
}

TEST_F(Meaning, RefusalsNameTheOptionThatHelps) {
  EXPECT_THAT(
      refusal([&] { picture(objects("Enemies", cell(0, 0))); }),
      AllOf(HasSubstr("nothing solid"), HasSubstr("layer 'Enemies'"), HasSubstr("--solid NAME")));
  const std::string lost = "<tileset firstgid='9' source='gone.tsx'/>" + tiles("a", {"9."});
  EXPECT_THAT(refusal([&] { picture(lost); }), HasSubstr("--solid LAYER"));
  EXPECT_THAT(picture(lost, {.solid = {"a"}, .test_bodies = 0}), ElementsAre("#."));
}

TEST_F(Meaning, NullIsNoNumber) {
  for (
      const char* text :
      {R"({"type": "map", "tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "objects": [{"x": null, "width": 8, "height": 8}]}]})",
       R"({"allowSleep": true, "body": [{"position": {"x": null}}]})",
       R"([{"bodies": [{"position": {"x": null}}]}])"}) {
    EXPECT_THAT(refusal([&] { import_scene(folder.write("level.json", text)); }),
                HasSubstr("level.json:1: x: expected a number, not null"));
  }
}

TEST_F(Meaning, OtherToolsFilesAreNamed) {
  const std::tuple<const char*, const char*, const char*> files[] = {
      {"a.tscn", "[gd_scene load_steps=2 format=3]\n", "a Godot scene"},
      {"a.xml", "<bodydef version='1.0'><bodies/></bodydef>", "a PhysicsEditor file"},
      {"a.json", R"({"generator_info": "", "crate": {"fixtures": []}})", "a PhysicsEditor file"},
      {"b.json", R"({"crate": [{"density": 2, "shape": [0, 0, 1, 0, 0, 1]}]})",
       "a PhysicsEditor file"},
      {"a.lua", "return {\n luaversion = \"5.1\" }", "exported as Lua"}};
  for (const auto& [name, text, kind] : files) {
    const std::string path = folder.write(name, text);
    const auto says =
        AllOf(HasSubstr(kind), HasSubstr("does not read"), HasSubstr("LDtk projects"));
    EXPECT_THAT(refusal([&] { import_scene(path); }), says);
    EXPECT_THAT(refusal([&] { find_scenes({path}); }), says);
  }
}

TEST_F(Meaning, MapsOfOneNameShareARun) {
  const std::string floor = tiles("Ground", {"..", "11"});
  const auto names = [](const std::vector<std::string>& selectors) {
    std::vector<std::string> found;
    for (const SceneFile& file : find_scenes(selectors))
      found.push_back(file.instantiate({}).about.name);
    return found;
  };
  const std::string first = write(floor, "ice/level1.tmx");
  EXPECT_THAT(names({first, write(floor, "fire/level1.tmx"), first}),
              ElementsAre("ice.level1", "fire.level1"));
  EXPECT_THAT(names({first, write(floor, "ice/level1.xml")}),
              ElementsAre("level1.tmx", "level1.xml"));
}

TEST_F(Meaning, KeptOptionsReachEveryCommandAndTheSourceHash) {
  const std::string map =
      write(tiles("Ground", {"..", "11"}) + "<tileset firstgid='9' source='more.tsx'/>");
  folder.write("more.tsx", "<tileset tilewidth='8' tileheight='8'/>\n");
  const auto load = [&] { return find_scenes({folder.path()}).at(0).instantiate({}); };
  const std::string plain = load().source_hash;
  folder.write("more.tsx", "<tileset tilewidth='8' tileheight='8'/>\r\n");
  EXPECT_EQ(load().source_hash, plain);
  folder.write("more.tsx", "<tileset tilewidth='9' tileheight='8'/>\n");
  const std::string edited = load().source_hash;
  EXPECT_NE(edited, plain);

  keep_options(map, {{"gravity", {"3"}}, {"seed", {"18446744073709551615"}}});
  keep_options(map, {{"solid", {"ground"}}});
  EXPECT_EQ(load().world.gravity, (Vec2{0, -3}));
  EXPECT_NE(load().source_hash, edited);
  EXPECT_EQ(load().hash, import_scene(map, options_for(map)).scene.hash);
  EXPECT_EQ(options_for(map, {{"gravity", {"0"}}}).gravity, 0);
  folder.write("map.tmx.physbench.toml", "\ngravty = 0");
  EXPECT_THAT(refusal(load),
              AllOf(HasSubstr("physbench.toml:2"), HasSubstr("did you mean 'gravity'")));
}

TEST_F(Meaning, ThePreviewTellsKindsApartAndKeepsNamesAsText) {
  const std::string map =
      write(tiles("Ground", {"....", "....", "1111"}) +
            objects("Things", cell(0, 1, "name='&lt;exit&gt;'") + cell(1, 1, "type='Enemy'")));
  const ImportedScene imported = import_scene(map, {.test_bodies = 2});
  pugi::xml_document svg;
  ASSERT_TRUE(svg.load_string(preview_svg(imported).c_str()));
  const auto group = [&](const char* name) {
    return svg.child("svg").find_child_by_attribute("class", name);
  };
  EXPECT_STREQ(group("solid").first_child().child_value("title"), "Ground");
  EXPECT_STREQ(group("sensor").first_child().child_value("title"), "<exit>");
  EXPECT_STREQ(group("test body").first_child().child_value("title"), "test_0");
  EXPECT_TRUE(group("left out").first_child());
  EXPECT_FALSE(group("moving").first_child());
}

TEST(Ldtk, ValuesTagsAndEntitiesKeepTheirMeaning) {
  const Scene scene = import_scene(fixture("ldtk/world.ldtk")).scene;
  EXPECT_EQ(scene.about.name, "world.Cave");
  EXPECT_THAT(picture_of(scene.world, 6, 4), ElementsAre("......", "==.s..", "==.sss", "######"));
  const Body& barrel = body_named(scene, "Barrel_2");
  EXPECT_EQ(std::tuple(barrel.type, barrel.position, barrel.mass),
            std::tuple(BodyType::Dynamic, Vec2{2, -2.75}, 3));
  EXPECT_THAT(barrel.shapes, ElementsAre(Shape{.radius = 0.25}));
  EXPECT_EQ(body_named(scene, "Art").position, (Vec2{5.75, -0.25}));
  EXPECT_FALSE(body_named(scene, "Statue_4").shapes.at(0).sensor);
  // The floor is one box, though it has two values.
  EXPECT_THAT(scene.world.bodies, Contains(::testing::Field(&Body::position, Vec2{3, -3.5})));
}

TEST(Ldtk, EachLevelIsASceneThatCanBeNamed) {
  const std::string project = fixture("ldtk/world.ldtk");
  const std::vector<SceneFile> all = find_scenes({project});
  ASSERT_THAT(all, SizeIs(2));
  EXPECT_THAT(all[0].instantiate({}).notes, Contains(HasSubstr("nothing solid: 'Title'")));
  EXPECT_EQ(all[1].about().origin, project + "#Attic");
  const Scene attic = find_scenes({all[1].about().origin}).at(0).instantiate({});
  EXPECT_EQ(attic.hash, all[1].instantiate({}).hash);
  EXPECT_EQ(picture_of(attic.world, 2, 2)[1], "##");
  EXPECT_EQ(import_scene(project + "#attic").scene.hash, attic.hash);
  EXPECT_THAT(refusal([&] { import_scene(project + "#Atic"); }), HasSubstr("did you mean 'Attic'"));
  EXPECT_THAT(refusal([&] { import_scene(fixture("ldtk/world/Attic.ldtkl")); }),
              HasSubstr(".ldtk#Attic"));
}

TEST(Ldtk, ValuesWithNoNamesAreDoubtedAndChosenByNumber) {
  const testing::ScratchDir folder;
  std::string text = testing::read_file(fixture("ldtk/world.ldtk"));
  for (const std::string name : {"\"dirt\"", "\"stone\""})
    text.replace(text.find(name), name.size(), "null");
  const std::string path = folder.write("world.ldtk", text);
  EXPECT_THAT(import_scene(path).scene.notes,
              Contains(AllOf(StartsWith("doubtful"), HasSubstr("--solid N"))));
  EXPECT_EQ(picture_of(import_scene(path, {.solid = {"3"}}).scene.world, 6, 4)[3], "...###");
}

TEST(Ldtk, BadProjectsAreRefusedWithTheCause) {
  const testing::ScratchDir folder;
  const std::string text = testing::read_file(fixture("ldtk/world.ldtk"));
  const std::tuple<std::string, std::string, const char*> edits[] = {
      {"1,1,1,3,3,3", "1,1", "holds 20 values"},
      {"\"__cWid\": 6", "\"__cWid\": 6000000", "over the limit"},
      {"[8, 48]", "[8, null]", "world.ldtk:20: px: expected a number, not null"},
      {"\"defUid\": 4", "\"defUid\": 44", "defines nothing"},
      {"[8, 48]", std::string(99, '['), "nesting"},
      {"Cave", "Cave", "Attic.ldtkl is missing"}};
  for (const auto& [from, to, cause] : edits) {
    const std::string path =
        folder.write("world.ldtk", std::string(text).replace(text.find(from), from.size(), to));
    EXPECT_THAT(refusal([&] { find_scenes({path}); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace physbench
