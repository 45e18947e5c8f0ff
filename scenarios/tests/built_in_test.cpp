#include <set>

#include "helpers.hpp"
#include "scenarios/format/keys.hpp"
#include "scenarios/format/starter.hpp"
#include "scenarios/import/importers.hpp"

namespace physbench {
namespace {

std::vector<std::string> names_of(const std::vector<SceneFile>& scenes) {
  std::vector<std::string> names;
  for (const SceneFile& scene : scenes) names.push_back(scene.about().name);
  return names;
}

TEST(BuiltIn, TheCoreSuiteIsTheDefaultAndKeepsItsOrder) {
  EXPECT_THAT(names_of(find_scenes({})),
              ElementsAre("falling_circles", "stress_1000", "tunneling", "stacking_tower"));
}

TEST(BuiltIn, EverySceneLoadsUnderItsOwnName) {
  std::set<std::string> names;
  for (const SceneFile& file : built_in_scenes()) {
    const SceneAbout& about = file.about();
    SCOPED_TRACE(about.name);
    EXPECT_TRUE(names.insert(about.name).second);
    EXPECT_THAT(names_of(find_scenes({about.name})), ElementsAre(about.name));
    EXPECT_FALSE(about.purpose.empty());
    const SceneFile copy = SceneFile::parse(starter_scene(about.name, "my \"copy\""), "copy.toml");
    EXPECT_EQ(copy.about().name, "my \"copy\"");
    for (const Values& variant : file.variants()) {
      EXPECT_EQ(file.instantiate(variant).hash, copy.instantiate(variant).hash);
      // The parameters of a row select that row and no other.
      EXPECT_THAT(file.variants(variant), ElementsAre(variant));
    }
  }
}

TEST(BuiltIn, FallingCirclesStartWhereTheFormulaSays) {
  const Scene scene = find_scenes({"falling_circles"})[0].instantiate({});
  ASSERT_EQ(scene.world.bodies.size(), 104U);
  for (int i = 0; i < 100; ++i) {
    const Vec2 position = scene.world.bodies[static_cast<std::size_t>(i)].position;
    const int row = i / 10;
    EXPECT_EQ(position.x, 0.6 * (i % 10 + 1) + 0.008 * (7 * i % 11 - 5));
    EXPECT_EQ(position.y, 2 + 0.6 * row);
  }
}

TEST(BuiltIn, TunnelingSpreadsItsStartsOverOneStep) {
  const SceneFile file = find_scenes({"tunneling"})[0];
  const Values variant = file.variants({{"target", std::string("bullet")}, {"speed", 70.0}}).at(0);
  for (int k = 0; k < 20; ++k) {
    const Scene scene = file.instantiate(variant, 0, k);
    EXPECT_DOUBLE_EQ(scene.world.bodies[1].position.x, -5 - 70.0 / 60 * (1 + (k + 0.5) / 20));
    EXPECT_TRUE(scene.world.bodies[1].bullet);
    EXPECT_EQ(scene.world.bodies[0].type, BodyType::Dynamic);
    EXPECT_EQ(scene.expectations.size(), 2U);
  }
}

TEST(BuiltIn, AllLeavesOutTheTimingSuitesAndRepeatsNothing) {
  const std::vector<std::string> names = names_of(find_scenes({"tunneling", "all", "core"}));
  EXPECT_THAT(names, Contains("tunneling").Times(1));
  EXPECT_THAT(names, Not(Contains("circle_count")));
  EXPECT_THAT(names, Not(Contains("box2d_rain")));
  EXPECT_THAT(names_of(find_scenes({"scaling"})), ElementsAre("circle_count"));
  EXPECT_THAT(refusal([] { find_scenes({"tuneling"}); }), HasSubstr("did you mean 'tunneling'"));
}

TEST(FindScenes, AFolderGivesItsScenesAndLevelsAndPassesOverTheRest) {
  const testing::ScratchDir folder;
  folder.write("b scène.TOML", "[[body]]\ncircle = 1");
  folder.write("a.Json", R"({"body": [{"circle": 1}]})");
  folder.write("c.TMX", testing::read_file(fixture("tiled/level.tmx")));
  folder.write("results.json", R"({"format": 1, "results": []})");
  folder.write("tiles.json", R"({"type": "tileset", "tilewidth": 8})");
  EXPECT_THAT(names_of(find_scenes({folder.path(), folder / "./a.Json"})),
              ElementsAre("a", "b scène", "c"));
  folder.write("d.toml", "\nname = 'a'\n[[body]]\ncircle = 1");
  EXPECT_THAT(refusal([&] { find_scenes({folder.path()}); }),
              HasSubstr("d.toml:2: name: duplicate scene name 'a'"));
  EXPECT_THAT(refusal([&] { find_scenes({folder.write("e.toml", "")}); }),
              HasSubstr("no [[body]]"));
  EXPECT_THAT(refusal([&] { find_scenes({folder / "none.toml"}); }), HasSubstr("No such file"));
}

TEST(Schema, ListsTheKeysThatTheLoaderTakes) {
  const std::string path = testing::source_dir() / "scenarios/format/scene.schema.json";
  const Document document = parse_document(testing::read_file(path), path);
  const Field schema(document.root, path);
  const auto expect_keys = [](const Field& table, const keys::List& wanted) {
    keys::List listed;
    for (const Field& property : table["properties"].items()) listed.emplace_back(property.key());
    EXPECT_THAT(listed, ::testing::UnorderedElementsAreArray(wanted));
  };
  const keys::List generator = {"count", "columns", "rows", "let", "when"};
  const Field top = schema["properties"];
  expect_keys(schema, keys::kScene);
  expect_keys(top["world"], keys::kWorld);
  expect_keys(schema["definitions"]["material"], keys::kMaterial);
  expect_keys(top["body"]["items"], keys::joined({keys::kBody, generator}));
  expect_keys(top["body"]["items"]["properties"]["shape"]["items"],
              keys::joined({keys::kShape, generator}));
  expect_keys(top["joint"]["items"], keys::joined({keys::kJoint, generator}));
  expect_keys(top["waive"]["items"], keys::joined({keys::kWaive, {"let", "when"}}));
  expect_keys(top["query"]["items"], keys::joined({keys::kQuery, generator}));
  expect_keys(top["expect"]["items"], keys::joined({keys::kExpect, generator}));
}

}  // namespace
}  // namespace physbench
