#include <gmock/gmock.h>

#include <set>

#include "scenarios/loader.hpp"

namespace physbench {
namespace {

using ::testing::ElementsAre;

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
    for (const Values& variant : file.variants()) {
      EXPECT_EQ(file.instantiate(variant).hash.size(), 16U);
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

TEST(BuiltIn, TunnelingSpreadsItsMembersOverOneStep) {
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

}  // namespace
}  // namespace physbench
