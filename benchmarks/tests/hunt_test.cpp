// The random scenes, and `physbench hunt` on engines whose faults are known.
#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <set>

#include "benchmarks/hunt/random_scene.hpp"
#include "benchmarks/judges/overlap/overlap_finder.hpp"
#include "scenarios/geometry/geometry.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;
namespace fs = std::filesystem;

Moment start_of(const World& world) {
  Moment start;
  for (const Body& body : world.bodies) {
    start.frame.push_back({body.id, body.position, body.angle});
    start.bodies.push_back({body});
  }
  for (const Joint& joint : world.joints) start.joints.push_back({joint});
  start.previous = start.frame;
  return start;
}

void expect_fair(const World& world) {
  const Moment start = start_of(world);
  OverlapFinder finder;
  for (const Overlap& overlap : finder.find(start, 0)) EXPECT_LT(overlap.depth, 1e-3);
  double lightest = 1e30;
  double heaviest = 0;
  for (const Body& body : world.bodies) {
    if (body.type != BodyType::Dynamic) continue;
    lightest = std::min(lightest, body.mass);
    heaviest = std::max(heaviest, body.mass);
    EXPECT_LT(length(body.velocity), 100);
  }
  EXPECT_LE(heaviest, 10 * lightest);
  for (const Joint& joint : world.joints) {
    const double span = length(to_world(start.frame[joint.b], joint.anchor_b) -
                               to_world(start.frame[joint.a], joint.anchor_a));
    EXPECT_NEAR(span, joint.length, 1e-3);
  }
}

TEST(RandomScene, StartsApartWithClosedJointsAndModestMasses) {
  std::set<JointKind> kinds;
  for (int number = 0; number < 400; ++number) {
    SCOPED_TRACE(number);
    const Scene scene = parse_scene(to_toml(random_scene(7, number)));
    EXPECT_TRUE(scene.laws_bind);
    expect_fair(scene.world);
    for (const Joint& joint : scene.world.joints) kinds.insert(joint.kind);
  }
  EXPECT_EQ(kinds.size(), 6);
}

TEST(RandomScene, HasAboutTheBodiesAskedFor) {
  const World world = parse_scene(to_toml(random_scene(1, 0, 1000))).world;
  const auto moving = std::ranges::count(world.bodies, BodyType::Dynamic, &Body::type);
  EXPECT_GE(moving, 1000);
  EXPECT_LE(moving, 1150);
  expect_fair(world);
}

TEST(RandomScene, DependsOnSeedAndNumber) {
  const auto world = [](std::uint64_t seed, int number) {
    return parse_scene(to_toml(random_scene(seed, number))).world;
  };
  EXPECT_TRUE(world(1, 2) == world(1, 2));
  EXPECT_FALSE(world(1, 2) == world(2, 1));
}

class HuntCommand : public ::testing::Test {
 protected:
  Outcome hunt(const std::string& out, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"hunt", "--out", out});
    return run_physbench(arguments, folder.path());
  }

  // By path within the folder.
  std::map<std::string, std::string> files(const std::string& out,
                                           const std::string& name = "") const {
    std::map<std::string, std::string> all;
    for (const fs::path& path :
         std::vector<fs::path>(fs::recursive_directory_iterator(folder / out), {})) {
      if (fs::is_regular_file(path) && (name.empty() || path.filename() == name))
        all[fs::relative(path, folder / out)] = read_file(path);
    }
    return all;
  }

  ScratchDir folder;
  // Its bodies fall and never collide.
  const std::string ghost = "ghost=" + tool_path("faulty_worker") + " none";
};

TEST_F(HuntCommand, FindsTheSameWhateverTheJobs) {
  const Outcome one = hunt("one", {"--engine-cmd", ghost, "--count", "12", "--jobs", "1"});
  ASSERT_EQ(one.exit_code, 0) << one.err;
  EXPECT_EQ(hunt("three", {"--engine-cmd", ghost, "--count", "12", "--jobs", "3"}).out, one.out);
  const auto scenes = files("one", "scene.toml");
  ASSERT_FALSE(scenes.empty());
  EXPECT_EQ(files("three", "scene.toml"), scenes);
  for (const auto& [path, text] : scenes) EXPECT_LE(parse_scene(text).labels.size(), 3) << text;
  EXPECT_EQ(files("one", "filmstrip.svg").size(), scenes.size());
  EXPECT_THAT(files("one", "report.md").begin()->second, HasSubstr("knows no API"));
}

TEST_F(HuntCommand, BlamesNobodyWhenTheOtherEngineFailsToo) {
  const Outcome outcome = hunt("out", {"--engine-cmd", ghost, "--engine-cmd", "other" + ghost,
                                       "--passes-on", "otherghost", "--count", "12"});
  EXPECT_THAT(outcome.out, HasSubstr("0 kinds"));
  EXPECT_THAT(outcome.out, ::testing::Not(HasSubstr("and 0 more")));
}

TEST_F(HuntCommand, WritesAProgramForAnEngineThatItKnows) {
  const Outcome outcome = hunt(
      "out", {"--engine", "tuned", "--set", "tuned.substeps=1", "--set", "tuned.contact_hertz=1",
              "--engine", "sound=tuned", "--passes-on", "sound", "--count", "24"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  ASSERT_FALSE(files("out", "program.cpp").empty());
  EXPECT_EQ(files("out", "program.cpp").size(), files("out", "scene.toml").size());
}

TEST_F(HuntCommand, ShardsShareOutTheScenes) {
  hunt("whole", {"--scenes-only", "--count", "5"});
  hunt("parts", {"--scenes-only", "--count", "5", "--shard", "1/2"});
  EXPECT_EQ(files("parts").size(), 3);
  hunt("parts", {"--scenes-only", "--count", "5", "--shard", "2/2", "--force"});
  EXPECT_EQ(files("parts"), files("whole"));
}

TEST_F(HuntCommand, ReplacesOnlyItsOwnFilesAndOnlyByForce) {
  folder.write("out/01-old/scene.toml", "old");
  folder.write("out/notes.txt", "mine");
  EXPECT_EQ(hunt("out", {"--engine", "tuned", "--budget", "0"}).exit_code, 2);
  EXPECT_EQ(hunt("out", {"--engine", "tuned", "--budget", "0", "--force", "--set", "tuned.x=1"})
                .exit_code,
            2);
  EXPECT_TRUE(fs::exists(folder / "out/01-old/scene.toml"));
  EXPECT_EQ(hunt("out", {"--engine", "tuned", "--budget", "0", "--force"}).exit_code, 0);
  EXPECT_FALSE(fs::exists(folder / "out/01-old"));
  EXPECT_EQ(read_file(folder / "out/notes.txt"), "mine");
}

}  // namespace
}  // namespace physbench
