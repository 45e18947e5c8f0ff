// Imported levels on real engines.
#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "reports/record/results_json.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;

class Levels : public ::testing::Test {
 protected:
  // Thin ledges over a pit, one of them a trampoline.
  Levels() {
    folder.write("ledges.tmx", R"(<map width="30" height="12" tilewidth="16" tileheight="16">
<objectgroup name="ground">
<object x="0" y="160" width="160" height="16"/><object x="0" y="0" width="16" height="160"/>
<object x="200" y="120" width="120" height="8"/><object x="60" y="40"><polyline points="0,0 90,30"/></object>
<object x="360" y="160" width="96" height="16"><properties><property name="bounce" value="0.9"/></properties></object>
</objectgroup></map>)");
  }

  Outcome call(const std::vector<std::string>& arguments) const {
    Outcome outcome = run_physbench(arguments, folder.path());
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return outcome;
  }

  Row row_of(const std::string& scene, const std::string& engine) const {
    call({"run", scene, "--no-timing", "--engine", engine});
    return read_results(folder / "physbench-out/results.json").rows.at(0);
  }

  // The number of frames in which some body is awake on Box2D.
  std::size_t awake_frames(const std::string& scene) const {
    std::istringstream lines(call({"trace", scene, "--engine", "box2d"}).out);
    std::set<int> steps;
    for (std::string line; std::getline(lines, line);) {
      if (line.ends_with(",1")) steps.insert(std::stoi(line));
    }
    return steps.size();
  }

  ScratchDir folder;
};

TEST_F(Levels, WavesKeepALevelAwakeUnlessItIsImportedStill) {
  EXPECT_EQ(awake_frames("ledges.tmx"), 601U);
  folder.write("flat.tmx", R"(<map tilewidth="16" tileheight="16"><objectgroup>
<object x="0" y="160" width="320" height="16"/></objectgroup></map>)");
  EXPECT_EQ(awake_frames("flat.tmx"), 601U);
  call({"import", "flat.tmx", "--still", "--out", "still.toml"});
  EXPECT_LT(awake_frames("still.toml"), 100U);
}

TEST_F(Levels, OnlyEnginesWithContinuousCollisionStopTheShots) {
  for (const char* seed : {"0", "1", "2"}) {
    call({"import", "ledges.tmx", "--seed", seed, "--force", "--out", "waves.toml"});
    for (const char* engine : {"box2d", "tuned"}) {
      const Row row = row_of("waves.toml", engine);
      EXPECT_EQ(row.verdict, Verdict::Pass) << engine << " with seed " << seed;
    }
  }
  EXPECT_EQ(row_of("ledges.tmx", "chipmunk").verdict, Verdict::Fail);
}

TEST_F(Levels, KeptOptionsMakeBodiesRoamInEveryRun) {
  const Outcome outcome =
      call({"import", "ledges.tmx", "--gravity", "0", "--keep", "--preview", "ledges.svg"});
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(read_file(folder / "ledges.svg"), ::testing::HasSubstr("no gravity"));
  EXPECT_THAT(call({"trace", "ledges.tmx", "--engine", "box2d"}).err,
              ::testing::HasSubstr("that roam"));
  EXPECT_EQ(awake_frames("ledges.tmx"), 601U);
  for (const char* engine : {"box2d", "tuned"})
    EXPECT_EQ(row_of("ledges.tmx", engine).verdict, Verdict::Pass) << engine;
}

}  // namespace
}  // namespace physbench
