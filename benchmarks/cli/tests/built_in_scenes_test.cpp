// What holds for the built-in scenes as a whole.
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "reports/results_json.hpp"
#include "scenarios/loader.hpp"
#include "scenarios/text.hpp"
#include "testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;

const std::vector<std::string> kBehaviorSuites = {"arcade", "accuracy", "structures", "pitfalls"};

Results run_untimed(std::vector<std::string> arguments) {
  const ScratchDir folder;
  arguments.insert(arguments.begin(), {"run", "--no-timing", "--out", folder / "out"});
  const Outcome outcome = run_physbench(arguments);
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  return read_results(folder / "out/results.json");
}

TEST(BuiltInScenes, AnEngineThatMovesNothingPassesNoCoreOrBehaviorScene) {
  std::vector<std::string> arguments = kBehaviorSuites;
  arguments.insert(
      arguments.end(),
      {"core", "--engine-cmd", "frozen=" + shell_join({tool_path("faulty_worker"), "frozen"})});
  const Results results = run_untimed(arguments);
  int failed = 0;
  for (const Row& row : results.rows) {
    EXPECT_NE(row.verdict, Verdict::Pass) << row.scenario << ' ' << to_text(row.parameters);
    EXPECT_EQ(row.status, Status::Ok) << row.scenario << ": " << row.reason;
    failed += row.verdict == Verdict::Fail ? 1 : 0;
  }
  EXPECT_GT(failed, 80);
}

TEST(BuiltInScenes, EachBehaviorSceneExplainsItselfAndItsLimits) {
  const std::vector<SceneFile> files = find_scenes(kBehaviorSuites);
  EXPECT_GE(files.size(), 40U);
  for (const SceneFile& file : files) {
    const SceneAbout& about = file.about();
    EXPECT_TRUE(about.purpose.ends_with('.') && !about.capability.empty()) << about.name;
    for (const Expectation& expectation : file.instantiate(file.variants().front()).expectations) {
      EXPECT_TRUE(expectation.reason.ends_with('.')) << about.name << ' ' << expectation.metric;
    }
  }
}

TEST(BuiltInScenes, ExplicitEulerGainsEnergyAndSymplecticEulerDoesNot) {
  const Results results = run_untimed({"integrators", "--engine", "minimal"});
  ASSERT_EQ(results.rows.size(), 2U);
  EXPECT_LT(results.rows[0].metrics.at("energy_gain"), 0.01);
  EXPECT_GT(results.rows[1].metrics.at("energy_gain"), 0.5);
}

/// The first text in backquotes; empty if there is none.
std::string first_code(const std::string& text) {
  const std::size_t open = text.find('`');
  return open == std::string::npos ? ""
                                   : text.substr(open + 1, text.find('`', open + 1) - open - 1);
}

TEST(BuiltInScenes, EachCureOnTheScorecardPageTurnsAFailureIntoAPass) {
  std::istringstream page(read_file(source_dir() / "docs/scorecard.md"));
  std::string engine;
  int cures = 0;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with('#')) engine = line.starts_with("### ") ? line.substr(4) : "";
    if (engine.empty() || !line.starts_with("| `")) continue;
    const std::string cure = first_code(line.substr(line.rfind(" | ")));
    if (cure.empty()) continue;
    const Results results = run_untimed({first_code(line), "--engine", "plain=" + engine,
                                         "--engine", "cured=" + engine, "--set", "cured." + cure});
    const auto count = [&](std::string_view label, Verdict verdict) {
      return std::count_if(results.rows.begin(), results.rows.end(), [&](const Row& row) {
        return row.engine == label && row.verdict == verdict;
      });
    };
    EXPECT_GT(count("plain", Verdict::Fail), 0) << engine << line;
    EXPECT_EQ(count("cured", Verdict::Pass),
              count("plain", Verdict::Pass) + count("plain", Verdict::Fail))
        << engine << line;
    ++cures;
  }
  EXPECT_GT(cures, 15);
}

}  // namespace
}  // namespace physbench
