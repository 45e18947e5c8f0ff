#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>

#include "benchmarks/compare/leniency.hpp"
#include "benchmarks/compare/spread.hpp"
#include "sample_rows.hpp"
#include "scenarios/support/error.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Rules : public ::testing::Test {
 protected:
  Comparison comparison() const { return compared({before}, {after}, tolerances, sides); }
  Severity severity() const { return severity_of(comparison()); }
  Change worst() const { return comparison().rows.at(0).changes.at(0); }

  OneRow before = sample_row();
  OneRow after = sample_row();
  Tolerances tolerances;
  Sides sides = Sides::Baseline;
};

TEST_F(Rules, NothingChanged) {
  after.row.cost->instructions += 11;
  EXPECT_EQ(severity(), Severity::Unchanged);
  EXPECT_EQ(hash_agreement(comparison().engines.at(0)), "state hashes agree in 1 row");
}

TEST_F(Rules, AnImprovementNamesNoLimit) {
  after.row.cost->instructions = before.row.cost->instructions * 3 / 4;
  EXPECT_EQ(severity(), Severity::Improvement);
  EXPECT_THAT(worst().message, ::testing::MatchesRegex("instructions fell by 25%, from [^;]*"));
}

TEST_F(Rules, CostlierQueriesAreARegressionThoughTheStepsAreNot) {
  before.row.cost->parts["queries"] = {1000};
  after.row.cost->parts["queries"] = {1200};
  EXPECT_EQ(severity(), Severity::Regression);
  EXPECT_THAT(worst().message, HasSubstr("instructions a query +20"));
}

TEST_F(Rules, AVerdictOrStatusMayOnlyImprove) {
  for (const Status status : {Status::Ok, Status::Unsupported, Status::Crashed, Status::Diverged}) {
    after.row.status = status;
    after.row.verdict = Verdict::Fail;
    EXPECT_EQ(severity(), Severity::Regression);
    EXPECT_EQ(severity_of(compared({after}, {before})), Severity::Improvement);
  }
}

TEST_F(Rules, AMetricMayMoveWithinItsResolutionOrForTheBetter) {
  after.row.metrics["end_overlap"] = 0.0079;
  EXPECT_EQ(severity(), Severity::Unchanged);
  after.row.metrics["end_overlap"] = 0.0081;
  EXPECT_EQ(severity(), Severity::Regression);
  EXPECT_EQ(worst().message, "overlap rose from 5 mm to 8.1 mm; tolerance 3 mm");
  after.row.metrics["end_overlap"] = 0;
  EXPECT_EQ(severity(), Severity::Improvement);
  EXPECT_TRUE(worst().message.starts_with("overlap improved from 5 mm to 0"));
  after.row.metrics["end_overlap"] = std::nan("");
  EXPECT_EQ(severity(), Severity::Regression);
}

TEST_F(Rules, ATwoSidedMetricImprovesOnlyTowardItsExpectedValue) {
  after.row.metrics["mean_height"] = 1.7;
  EXPECT_EQ(severity(), Severity::Regression);
  after.row.checks = {{"mean_height", 1.7, 1.5, 1.9, true}};
  EXPECT_EQ(severity(), Severity::Improvement);
}

TEST_F(Rules, WhatIsMissingFailsAndWhatIsNewDoesNot) {
  EXPECT_EQ(severity_of(compared({before}, {})), Severity::Regression);
  EXPECT_EQ(severity_of(compared({}, {after})), Severity::Notice);
  after.row.metrics.erase("mean_height");
  EXPECT_EQ(severity(), Severity::Regression);
  EXPECT_EQ(severity_of(compared({after}, {before})), Severity::Notice);
}

TEST_F(Rules, AnEditedSceneIsNeverTheEnginesFault) {
  after.row.scene_hash = "edited";
  after.row.verdict = Verdict::Fail;
  after.row.cost->instructions *= 2;
  EXPECT_EQ(severity(), Severity::Regression);
  EXPECT_EQ(comparison().rows[0].changes.size(), 1U);
  EXPECT_THAT(worst().message, HasSubstr("scene changed"));
}

TEST_F(Rules, AChangedHashNamesItsCheckpointAndFailsOnlyWhenExact) {
  after.row.state_hash = "xx";
  after.row.checkpoints = {{0, "aa"}, {64, "yy"}, {600, "xx"}};
  EXPECT_EQ(severity(), Severity::Notice);
  EXPECT_EQ(worst().message,
            "state hash changed, first at the checkpoint of step 64 (step 0 agrees)");
  tolerances.exact = true;
  EXPECT_EQ(severity(), Severity::Regression);
}

TEST_F(Rules, InstructionsMayGrowOnePercentAndTheCulpritIsNamed) {
  after.row.cost->instructions = 100'900'000;
  EXPECT_EQ(severity(), Severity::Unchanged);
  after.row.cost = {102'000'000, 600, {{"solve", 60'000'000}, {"collide", 42'000'000}}};
  EXPECT_EQ(severity(), Severity::Regression);
  EXPECT_THAT(worst().details, ElementsAre("+2 M in collide"));
  tolerances.instructions = 0.03;
  EXPECT_EQ(severity(), Severity::Unchanged);
}

TEST_F(Rules, OnlyAChangedTrajectoryIsAllowedForChaosAndTheSummarySaysHowMuch) {
  // Eight runs with a standard deviation of 1.07 M, and then the same in another order.
  const auto runs = [](std::uint64_t mean, std::uint64_t first_off) {
    const std::uint64_t a = mean + first_off;
    const std::uint64_t b = mean - first_off;
    return Cost{a, 600, {}, {b, a, b, a, b, a, b}};
  };
  before.row.cost = runs(100'000'000, -1'000'000);
  after.row.cost = runs(103'000'000, 1'000'000);
  EXPECT_EQ(severity(), Severity::Regression);
  after.row.state_hash = "xx";
  EXPECT_EQ(severity(), Severity::Notice);
  // From a table of Student's t: 5.363 at 14 degrees of freedom, times 1.07 M × √(2/8), is 2.87 M.
  EXPECT_THAT(comparison_markdown(comparison()), HasSubstr("could have caught is 3.9%"));
  EXPECT_THAT(comparison_markdown(comparison()), HasSubstr("| 100 M | 103 M | +3.00% |"));
  after.row.cost = runs(105'000'000, 1'000'000);
  EXPECT_EQ(severity(), Severity::Regression);
  EXPECT_THAT(worst().message, HasSubstr("+5.00%, 100 M to 105 M; limit 3.9%, of which 2.9%"));
}

TEST_F(Rules, OneStretchOfTheRunOrBuildingTheWorldCanFailAlone) {
  before.row.cost->parts = {
      {"building", {1000}}, {"early", {5000}}, {"middle", {5000}}, {"late", {5000}}};
  after.row.cost->parts = before.row.cost->parts;
  after.row.cost->parts["building"] = {1090};
  EXPECT_EQ(severity(), Severity::Unchanged);
  after.row.cost->parts["late"] = {5100};
  EXPECT_THAT(worst().message, HasSubstr("instructions of the late steps +2.00%"));
  EXPECT_EQ(worst().harm, Harm::Small);
  after.row.cost->parts["building"] = {200'000};
  EXPECT_EQ(worst().subject, Subject::Building);
  EXPECT_EQ(worst().harm, Harm::Large);
}

TEST_F(Rules, MemoryMayWanderButNotLeak) {
  before.build.runtime = after.build.runtime = "native";
  before.row.memory = {5'000'000, 100'000};
  after.row.memory = {7'000'000, 2'000'000};
  EXPECT_EQ(severity(), Severity::Unchanged);
  after.row.memory = {310'000'000, 305'000'000};
  EXPECT_EQ(severity(), Severity::Regression);
  EXPECT_EQ(comparison().rows[0].changes.size(), 2U);
  before.row.memory.reset();
  EXPECT_EQ(severity(), Severity::Notice);
  EXPECT_THAT(comparison_markdown(comparison()), HasSubstr("lacks its memory"));
}

TEST_F(Rules, WhatANudgeDoesAsWellIsNoRegression) {
  after.row.metrics["end_overlap"] = 0.02;
  before.row.sensitivity = {.runs = 2, .metrics = {{"end_overlap", {0.011, 0.018}}}};
  EXPECT_EQ(severity(), Severity::Unchanged);
  before.row.sensitivity = {.runs = 1};
  after.row.sensitivity = {.runs = 2, .metrics = {{"end_overlap", {0.021, 0.019}}}};
  EXPECT_EQ(severity(), Severity::Regression);
  after.row.sensitivity->metrics["end_overlap"][1] = 0.006;
  EXPECT_EQ(severity(), Severity::Unchanged);

  after.row.verdict = Verdict::Fail;
  after.row.sensitivity->failures = 1;
  EXPECT_EQ(severity(), Severity::Notice);
  after.row.sensitivity->failures = 2;
  EXPECT_EQ(severity(), Severity::Regression);
  before.row.sensitivity->failures = 1;
  EXPECT_EQ(severity(), Severity::Notice);
}

TEST_F(Rules, AFirmPassThatIsNowBorderlineInEveryRunIsARegression) {
  before.row.starts.resize(5);
  after.row.starts.resize(5);
  before.row.sensitivity = {.runs = 2};
  after.row.borderline = 3;
  EXPECT_EQ(severity(), Severity::Notice);
  after.row.sensitivity = {.runs = 4, .failures = 1, .borderline_passes = 3};
  EXPECT_EQ(severity(), Severity::Regression);
  EXPECT_EQ(worst().message, "passed, now borderline: 3 of 5 starts pass");
  after.row.verdict = Verdict::Fail;
  EXPECT_EQ(severity(), Severity::Regression);

  after.row.verdict = Verdict::Pass;
  before.row.sensitivity->borderline_passes = 1;
  EXPECT_EQ(severity(), Severity::Unchanged);
  before.row.sensitivity->borderline_passes = 0;
  after.row.sensitivity->borderline_passes = 2;
  EXPECT_EQ(severity(), Severity::Unchanged);
}

TEST_F(Rules, TheUserChoosesWhichGradesFail) {
  const auto least_that_passes = [&] {
    for (const Harm fail_on : {Harm::Small, Harm::Large, Harm::Broken}) {
      Comparison judged = comparison();
      let_pass(judged, {fail_on});
      if (severity_of(judged) != Severity::Regression) return std::optional(fail_on);
    }
    return std::optional<Harm>();
  };
  before.row.metrics["end_overlap"] = 0.186;
  after.row.metrics["end_overlap"] = 0.192;
  EXPECT_EQ(least_that_passes(), Harm::Large);
  after.row.metrics["end_overlap"] = 0.4;
  EXPECT_EQ(least_that_passes(), Harm::Broken);
  after.row.verdict = Verdict::Fail;
  EXPECT_EQ(least_that_passes(), std::nullopt);
}

TEST_F(Rules, AnAcceptedChangeIsANoticeAndSoIsAnEntryThatMatchesNone) {
  after.row.parameters = before.row.parameters = {{"n", 2.0}};
  after.row.cost->instructions = 108'000'000;
  const auto accepting = [&](const std::string& keys) {
    Comparison judged = comparison();
    let_pass(judged, {.accepted = parse_acceptances(
                          "[[accept]]\nreason = 'a {safer} solver'\n" + keys, "accept.toml")});
    return std::pair(severity_of(judged), comparison_text(judged, false));
  };
  for (const char* keys : {"scene = 'pile'", "what = 'instructions'\nup_to_percent = 10",
                           "scene = 'pile'\nparameters = { n = 2 }\nengine = 'box2d'"}) {
    EXPECT_EQ(accepting(keys).first, Severity::Notice) << keys;
    EXPECT_THAT(accepting(keys).second, HasSubstr("accepted: a {safer} solver")) << keys;
  }
  for (const char* keys : {"scene = 'rope'", "what = 'end_overlap'", "scene = 'pile'\nengine = 'x'",
                           "scene = 'pile'\nparameters = { n = 3 }"}) {
    EXPECT_EQ(accepting(keys).first, Severity::Regression) << keys;
    EXPECT_THAT(accepting(keys).second, HasSubstr("line 1 matches no regression")) << keys;
  }
  EXPECT_EQ(accepting("what = 'instructions'\nup_to_percent = 5").first, Severity::Regression);
}

TEST(Acceptances, AreRefusedWithTheirLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"[[accept]]\nscene = 'a'", "a.toml:1: reason: is missing"},
      {"[[accept]]\nreason = 'r'", "would accept every change"},
      {"[[accept]]\nreason = 'r'\nscen = 'a'", "a.toml:3: "},
      {"[[accept]]\nreason = 'r'\nscene = 3", "a.toml:3: scene: expected a text"},
      {"[[accept]]\nreason = 'r\n", "a.toml:2: "}};
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { parse_acceptances(bad.first, "a.toml"); },
                ::testing::ThrowsMessage<InputError>(HasSubstr(bad.second)));
  }
}

TEST(Chaos, AMeanOfFreshDrawsSeldomPassesItsMargin) {
  std::mt19937_64 random(1);
  std::normal_distribution<double> normal(100, 1);
  int alarms = 0;
  int caught = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<double> before(8);
    std::vector<double> after(8);
    double rise = 0;
    for (std::size_t i = 0; i < 8; ++i)
      rise += ((after[i] = normal(random)) - (before[i] = normal(random))) / 8;
    const double margin = chance_margin(before, after);
    alarms += rise > margin ? 1 : 0;
    caught += rise + 5 > margin ? 1 : 0;
  }
  EXPECT_LE(alarms, 2);
  EXPECT_GE(caught, 1980);
}

TEST_F(Rules, AnInstructionSetThatTheOldSideDidNotRecordIsNoOtherToolchain) {
  after.build.toolchain["instruction_set"] = "x86-64";
  after.row.cost->instructions *= 2;
  EXPECT_EQ(severity(), Severity::Regression);
  before.build.toolchain["instruction_set"] = "x86-64 AVX2";
  EXPECT_EQ(severity(), Severity::NotMeasured);
}

TEST_F(Rules, AnotherToolchainStopsOnlyTheCostCheck) {
  after.build.toolchain["compiler"] = "Clang 14";
  after.row.cost->instructions *= 2;
  EXPECT_EQ(severity(), Severity::NotMeasured);
  EXPECT_THAT(comparison_text(comparison(), false), HasSubstr("compiler: GNU 12, now Clang 14"));
  tolerances.behavior_only = true;
  EXPECT_EQ(severity(), Severity::Notice);
  tolerances.behavior_only = false;
  after.row.verdict = Verdict::Fail;
  EXPECT_EQ(severity(), Severity::Regression);
}

TEST_F(Rules, ANewVersionOfTheEngineIsJudged) {
  after.build.version = "2.4.2";
  EXPECT_EQ(severity(), Severity::Notice);
  after.row.cost->instructions *= 2;
  EXPECT_EQ(severity(), Severity::Regression);
}

TEST_F(Rules, TheCostGateNeverLapsesSilently) {
  after.row.cost.reset();
  EXPECT_EQ(severity(), Severity::NotMeasured);
  EXPECT_EQ(severity_of(compared({after}, {before})), Severity::NotMeasured);
  after.build.countable = false;
  EXPECT_EQ(severity(), Severity::NotMeasured);
  before = after;
  EXPECT_EQ(severity(), Severity::Notice);
  EXPECT_THAT(comparison_markdown(comparison()), HasSubstr("cannot be counted"));
}

TEST_F(Rules, WallTimeFailsOnlyWhenItsWholeIntervalIsBeyondTheThreshold) {
  sides = Sides::Builds;
  tolerances.time = 0.05;
  EXPECT_EQ(severity(), Severity::NotMeasured);
  before.row.timing.emplace();
  after.row.timing = {.ratios = {{"box2d", {1.3, 1.04, 1.6}}}};
  EXPECT_EQ(severity(), Severity::Unchanged);
  after.row.timing->ratios[0].ratio = {1.07, 1.06, 1.08};
  EXPECT_EQ(severity(), Severity::Regression);
}

TEST(Chaos, FreshDrawsStayGreenAndAShiftDoesNot) {
  std::mt19937_64 random(1);
  const auto ensemble = [&](double mean) {
    const auto uniform = [&] { return (static_cast<double>(random() >> 11) + 0.5) * 0x1p-53; };
    std::vector<double> values(5);
    for (double& value : values) {
      const double radius = std::sqrt(-2 * std::log(uniform()));
      value = mean + radius * std::cos(2 * std::numbers::pi * uniform());
    }
    return sample_row(values);
  };
  int false_alarms = 0;
  int caught = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    const OneRow before = ensemble(50);
    false_alarms += severity_of(compared({before}, {ensemble(50)})) == Severity::Regression ? 1 : 0;
    caught += severity_of(compared({before}, {ensemble(58)})) == Severity::Regression ? 1 : 0;
  }
  EXPECT_LE(false_alarms, 4);
  EXPECT_GE(caught, 3920);
}

TEST(Chaos, AGridsSpreadAndAFaultsOwnScatterExcuseNothing) {
  const auto grid = [](std::size_t ones) {
    std::vector<double> values(20);
    std::fill_n(values.begin(), ones, 1);
    OneRow sample = sample_row(values);
    sample.row.metrics["end_overlap"] = static_cast<double>(ones) / 20;
    return sample;
  };
  EXPECT_EQ(severity_of(compared({grid(14)}, {grid(16)})), Severity::Regression);
  EXPECT_EQ(
      severity_of(compared({sample_row({0.004, 0.005, 0.006})}, {sample_row({0.005, 0.04, 9})})),
      Severity::Regression);
}

TEST(Chaos, DebrisMayScatterAndAMetricMayComeAndGo) {
  OneRow before = sample_row({0.733, 0.733, 0.734});
  OneRow after = sample_row({0.733, 0.952, 1.1});
  before.row.verdict = after.row.verdict = Verdict::Fail;
  EXPECT_EQ(severity_of(compared({before}, {after})), Severity::Unchanged);
  after.row.metrics.erase("end_overlap");
  EXPECT_EQ(severity_of(compared({before}, {after})), Severity::Regression);
  after.row.starts[0].metrics.clear();
  EXPECT_EQ(severity_of(compared({before}, {after})), Severity::Notice);
}

TEST(Reports, PutTheWorstFirstWithItsCommand) {
  std::vector<OneRow> before;
  for (const char* scene : {"same", "slower", "crashes"}) {
    before.push_back(sample_row());
    before.back().row.scenario = scene;
    before.back().row.command = std::string("physbench run ") + scene;
  }
  std::vector<OneRow> after = before;
  after[1].row.cost->instructions *= 2;
  after[2].row.status = Status::Crashed;
  const Comparison comparison = compared(before, after);
  EXPECT_EQ(headline(comparison), "2 regressions; 3 rows compared");
  const std::string junit = comparison_junit(comparison);
  EXPECT_THAT(junit, HasSubstr(R"(tests="4" failures="2" errors="0")"));
  for (const std::string& text :
       {comparison_text(comparison, false), comparison_markdown(comparison), junit}) {
    EXPECT_THAT(text, HasSubstr("physbench run slower"));
    EXPECT_LT(text.find("physbench run crashes"), text.find("physbench run slower"));
    EXPECT_THAT(text, Not(HasSubstr("physbench run same")));
  }
}

TEST(ResultFiles, FormTimeRatiosOnOneMachineOnlyAndFailOnThemOnlyIfAsked) {
  Results before{.complete = true, .context = {.cpu = "one"}, .rows = {sample_row().row}};
  before.rows[0].timing = Timing{.step_seconds = {1, 0.99, 1.01}};
  Results after = before;
  after.rows[0].timing = Timing{.step_seconds = {2, 1.99, 2.01}};
  EXPECT_EQ(compare_results(before, "a", after, "b", {}).rows[0].time_ratio->value, 2);
  EXPECT_EQ(severity_of(compare_results(before, "a", after, "b", {})), Severity::Notice);
  EXPECT_EQ(severity_of(compare_results(before, "a", after, "b", {.time = 0.5})),
            Severity::Regression);
  after.context.cpu = "another";
  const Comparison apart = compare_results(before, "a", after, "b", {});
  EXPECT_FALSE(apart.rows[0].time_ratio);
  EXPECT_THAT(comparison_markdown(apart), HasSubstr("different machines"));
  EXPECT_THAT(comparison_markdown(apart), HasSubstr("**box2d** state hashes agree"));
}

TEST(ResultFiles, NeverPassWhenIncompleteEmptyOrUnrelated) {
  const Results whole{.complete = true, .rows = {sample_row().row}};
  std::vector<Results> bad(3, whole);
  bad[0].complete = false;
  bad[1].rows.clear();
  bad[2].rows[0].scenario = "other";
  for (const Results& results : bad) {
    EXPECT_THROW(compare_results(whole, "a", results, "b", {}), InputError);
    EXPECT_THROW(compare_results(results, "a", whole, "b", {}), InputError);
  }
}

}  // namespace
}  // namespace physbench
