// `new`, `import` and the core scenes, as a user meets them.
#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "reports/record/results_json.hpp"
#include "scenarios/support/text.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;

class SceneCommands : public ::testing::Test {
 protected:
  Outcome call(const std::vector<std::string>& arguments) const {
    return run_physbench(arguments, folder.path());
  }

  std::vector<Row> rows_of(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"run", "--no-timing"});
    const Outcome outcome = call(arguments);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return read_results(folder / "physbench-out/results.json").rows;
  }

  ScratchDir folder;
  std::string fixtures = source_dir() / "scenarios/tests/fixtures/";
};

TEST_F(SceneCommands, NewWritesACommentedSceneThatRunsAsTheBuiltInOneDoes) {
  ASSERT_EQ(call({"new", "stacking_tower", "--out", "ma tour é.toml"}).exit_code, 0);
  EXPECT_THAT(read_file(folder / "ma tour é.toml"),
              HasSubstr("box = [1, 1]  # Full width and height."));
  const std::vector<Row> rows =
      rows_of({"ma tour é.toml", "stacking_tower", "--engine", "box2d", "--param", "shift=0"});
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].scenario, "ma tour é");
  EXPECT_EQ(rows[0].state_hash, rows[1].state_hash);
  EXPECT_THAT(call({"new", "stacking_towr"}).err, HasSubstr("did you mean 'stacking_tower'"));
}

TEST_F(SceneCommands, ImportListsItsLossesAndOverwritesOnlyByForce) {
  std::vector<std::string> command = {"import", fixtures + "rube/cart.json", "--out", "cart.toml"};
  folder.write("cart.toml", "mine");
  EXPECT_EQ(call(command).exit_code, 2);
  EXPECT_EQ(read_file(folder / "cart.toml"), "mine");
  command.emplace_back("--force");
  const Outcome outcome = call(command);
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("left out: inactive body (1: 'ghost')"));
  const Outcome trace = call({"trace", "cart.toml", "--engine", "box2d"});
  EXPECT_EQ(trace.exit_code, 0) << trace.err;
  EXPECT_EQ(trace.out, call({"trace", command[1], "--engine", "box2d"}).out);
}

TEST_F(SceneCommands, AnImportedLevelPassesOnARealEngineAndFailsOnAFrozenOne) {
  const std::vector<Row> rows =
      rows_of({fixtures + "tiled/level.tmx", "--engine", "box2d", "--engine-cmd",
               "frozen=" + shell_join({tool_path("faulty_worker"), "frozen"})});
  ASSERT_EQ(rows.size(), 2U);
  for (const Row& row : rows)
    EXPECT_EQ(row.verdict, row.engine == "box2d" ? Verdict::Pass : Verdict::Fail);
}

TEST_F(SceneCommands, TheStoredSceneOfFormat1Runs) {
  for (const Row& row : rows_of({fixtures + "scenes/format_1.toml", "--engine", "box2d"})) {
    EXPECT_EQ(row.verdict, Verdict::Pass) << row.reason;
  }
}

TEST_F(SceneCommands, AWorkerThatMovesNothingFailsEveryCoreScene) {
  std::map<std::string, int> failures;
  for (const Row& row : rows_of({"core", "--param", "speed=70", "--engine-cmd",
                                 "frozen=" + shell_join({tool_path("faulty_worker"), "frozen"})})) {
    EXPECT_NE(row.verdict, Verdict::Pass) << row.scenario;
    if (row.status == Status::Ok && row.verdict == Verdict::Fail) ++failures[row.scenario];
  }
  EXPECT_EQ(failures.size(), 4U);
}

// Saves a world with the real planck, then prints where planck itself takes its bodies in one
// second. That covers the first impacts; later ones can turn the last bit of a number into
// millimeters.
constexpr const char* kPlanckGame = R"(
const planck = require('planck');
const world = new planck.World({ x: 0, y: -10 });
const ground = world.createBody();
ground.createFixture(new planck.Edge({ x: -20, y: 1 }, { x: 20, y: -1 }), { friction: 0.4 });
const add = (x, y, shape, fixture) => {
  const body = world.createDynamicBody({ position: { x, y }, angle: 0.2, angularVelocity: 1 });
  body.createFixture(shape, fixture);
  return body;
};
add(-8, 3, new planck.Circle({ x: 0.1, y: 0 }, 0.5), { density: 2, restitution: 0.5 });
add(-4, 2, new planck.Box(0.6, 0.3), { density: 1 }).createFixture(new planck.Circle({ x: 1, y: 0 }, 0.3), 3);
const arm = add(4, 6, new planck.Box(1, 0.1), { density: 1 });
const bob = add(7, 6, new planck.Circle(0.3), { density: 1 });
const hinge = { enableLimit: true, lowerAngle: -1, upperAngle: 1 };
world.createJoint(new planck.RevoluteJoint(hinge, ground, arm, { x: 3, y: 6 }));
world.createJoint(new planck.DistanceJoint({ frequencyHz: 2, dampingRatio: 0.3 }, ground, bob,
                                           { x: 9, y: 8 }, bob.getPosition()));
const disc = (x, y) => add(x, y, new planck.Circle(0.4), { density: 1 });
const [car, tire, cog, pinion, load, weight] = [disc(20, 20), disc(21, 19), disc(30, 20), disc(32, 20), disc(40, 20), disc(42, 20)];
world.createJoint(new planck.WeldJoint({ frequencyHz: 3, dampingRatio: 0.4 }, ground, car, { x: 19, y: 20 }));
world.createJoint(new planck.WheelJoint({ frequencyHz: 2, dampingRatio: 0.3 }, ground, tire, tire.getPosition(), { x: 0.6, y: 0.8 }));
const pins = [cog, pinion].map((body) => world.createJoint(
  new planck.RevoluteJoint({}, ground, body, { x: body.getPosition().x + 0.3, y: 20 })));
world.createJoint(new planck.GearJoint({}, cog, pinion, pins[0], pins[1], 2));
world.createJoint(new planck.PulleyJoint({}, load, weight, { x: 40, y: 30 }, { x: 42, y: 30 },
                                         load.getPosition(), weight.getPosition(), 1.5));
require('fs').writeFileSync(process.argv[1], JSON.stringify(planck.Serializer.toJson(world)));
for (let step = 0; step < 60; ++step) world.step(1 / 60, 8, 3);
for (let body = world.getBodyList(); body; body = body.getNext()) {
  console.log(body.getPosition().x, body.getPosition().y);
}
)";

TEST_F(SceneCommands, AWorldSavedByPlanckFollowsPlancksOwnTrajectory) {
  const Outcome game = run_program({"node", "-e", kPlanckGame, folder / "world.json"},
                                   source_dir() / "adapters/engines/web");
  ASSERT_EQ(game.exit_code, 0) << game.err;
  Outcome trace = call({"trace", "world.json", "--engine", "planck", "--every", "60"});
  ASSERT_EQ(trace.exit_code, 0) << trace.err;
  std::replace(trace.out.begin(), trace.out.end(), ',', ' ');
  std::istringstream own(game.out);
  for (int id = 10; id >= 0; --id) {
    const std::size_t at = trace.out.find(" body_" + std::to_string(id), trace.out.find("\n60 "));
    ASSERT_NE(at, std::string::npos);
    std::istringstream row(trace.out.substr(at));
    std::string name;
    Vec2 imported;
    Vec2 wanted;
    ASSERT_TRUE(row >> name >> imported.x >> imported.y && own >> wanted.x >> wanted.y);
    EXPECT_NEAR(imported.x, wanted.x, 1e-6) << name;
    EXPECT_NEAR(imported.y, wanted.y, 1e-6) << name;
  }
}

}  // namespace
}  // namespace physbench
