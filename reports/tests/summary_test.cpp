#include "reports/summary/summary.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "reports/record/results_json.hpp"
#include "reports/summary/scorecard.hpp"
#include "reports/summary/studies.hpp"
#include "reports/summary/units.hpp"
#include "sample_results.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

Row with_status(Row row, Status status) {
  row.status = status;
  row.verdict = broke_down(status) ? Verdict::Fail : Verdict::None;
  return row;
}

std::string sentence(std::vector<Row> rows) {
  const Results results = results_of(std::move(rows));
  return scene_sentence(results, scenes_of(results).at(0));
}

std::vector<std::string> ranks(const Results& results) {
  const SceneRows scene = scenes_of(results).at(0);
  std::vector<std::string> order;
  for (const Standing& entry : standings(scene.about, scene.contests[0])) {
    order.push_back(entry.row->engine + std::to_string(entry.rank) + (entry.tied ? "=" : ""));
  }
  return order;
}

std::vector<StudyFigure> figures_of(Results results, const Study& study) {
  results.scenes[0].studies = {study};
  return study_figures(results, scenes_of(results).at(0));
}

TEST(Units, HaveThreeDigitsAndAFittingScale) {
  EXPECT_EQ(format_quantity(0.2713, "m"), "271 mm");
  EXPECT_EQ(format_quantity(-5.7, "m"), "-5.7 m");
  EXPECT_EQ(format_quantity(0, "m"), "0 m");
  EXPECT_EQ(format_quantity(0.7, "share"), "70%");
  EXPECT_EQ(format_quantity(10000, ""), "10,000");
  EXPECT_EQ(format_seconds(52.14e-6), "52.1 µs");
  EXPECT_EQ(format_seconds(999.96e-6), "1 ms");
  EXPECT_EQ(format_number(333, 2), "333");
  EXPECT_EQ(format_bytes(4.2e6), "4.2 MB");
  EXPECT_EQ(format_count(436e6), "436 M");
  EXPECT_EQ(format_margin({100, 99, 103}), "±3.0%");
}

TEST(Outcome, GivesTheCauseAndTellsANearMissFromItsLimit) {
  const Results results = results_of({judged_row("a", 0.271), judged_row("b", 0.050004)});
  EXPECT_EQ(outcome_of(results, results.rows[0]), "fails: overlap 271 mm, limit 50 mm");
  EXPECT_EQ(outcome_of(results, results.rows[1]), "fails: overlap 50.004 mm, limit 50 mm");
  EXPECT_EQ(check_cause(results, {"end_overlap", {}, {}, 0.05}), "overlap not measured");
}

TEST(Outcome, PutsCountsFlagsAndMissingEventsIntoWords) {
  EXPECT_EQ(check_cause({}, {"snags", 2, {}, 0}), "2 snags, limit 0");
  EXPECT_EQ(check_value({}, {"snags", 1, {}, 0}), "1 snag");
  EXPECT_EQ(check_cause({}, {"rollback_identical", 0, 1}), "rollback differs");
  EXPECT_EQ(check_cause({}, {"settle_step", {}, {}, 60}), "never rests");
}

TEST(Outcome, GivesNoBodyCountForAWorldThatStartsEmpty) {
  Row row = judged_row("a", 0);
  row.steps = 600;
  row.bodies = 1000;
  EXPECT_EQ(bodies_and_steps(row), "1,000 bodies, 600 steps");
  row.bodies = 0;
  EXPECT_EQ(bodies_and_steps(row), "600 steps");
}

TEST(Ranking, TakesOnlyPassingRowsAndSharesRanksWithinTheNoise) {
  Row liar = timed(judged_row("liar", 0), 1e-9);
  liar.warnings = {"its clock disagrees"};
  Results results =
      results_of({timed(judged_row("wrong", 1), 1e-6), timed(judged_row("slow", 0), 9e-6),
                  timed(judged_row("b", 0), 5.05e-6), timed(judged_row("a", 0), 5e-6), liar});
  EXPECT_THAT(ranks(results), ElementsAre("a1=", "b1=", "slow3", "wrong0", "liar0"));
  results.scenes[0].ranked = false;
  EXPECT_THAT(ranks(results), ElementsAre("wrong0", "slow0", "b0", "a0", "liar0"));
}

TEST(Sentence, FollowsFromTheRows) {
  const Row wrong = timed(judged_row("wrong", 1), 1e-6);
  const Row a = timed(judged_row("a", 0), 4e-6);
  EXPECT_EQ(sentence({wrong, timed(judged_row("b", 0), 6e-6), a}),
            "a is the fastest of the 2 that pass, 1.50× as fast as b; wrong fails (overlap).");
  EXPECT_EQ(sentence({a, timed(judged_row("b", 0), 4.01e-6)}), "a and b pass and tie for speed.");
  EXPECT_EQ(sentence({judged_row("a", 0), judged_row("b", 0)}), "a and b pass.");
  EXPECT_EQ(sentence({wrong, with_status(a, Status::Crashed)}),
            "No engine passes; wrong fails (overlap); a fails (crashed).");
  EXPECT_EQ(sentence({a, with_status(wrong, Status::Unsupported)}),
            "Only a passes; wrong cannot run it.");
  EXPECT_EQ(sentence({judged_row("a", 0, {{"n", 1.0}}), judged_row("a", 1, {{"n", 2.0}})}),
            "No engine passes throughout; a fails with n=2 (overlap).");
}

TEST(Scorecard, GivesEachCapabilityItsWorstRow) {
  std::vector<Row> rows;
  for (const double n : {1.0, 2.0}) {
    for (const char* engine : {"good", "bad", "rough", "none", "half"})
      rows.push_back(judged_row(engine, 0, {{"n", n}}));
  }
  rows[6] = judged_row("bad", 0.271, {{"n", 2.0}});
  rows[7].approximations = {"shape: a circle"};
  for (const std::size_t i : {3U, 8U, 9U}) rows[i] = with_status(rows[i], Status::Unsupported);
  Results results = results_of(rows);
  results.scenes[0].capability = "piles";

  const Scorecard card = scorecard_of(results);
  ASSERT_EQ(card.lines.size(), 1U);
  EXPECT_EQ(card.lines[0].capability, "piles");
  std::vector<Grade> grades;
  for (const ScoreCell& cell : card.lines[0].cells) grades.push_back(cell.grade);
  EXPECT_THAT(grades, ElementsAre(Grade::Pass, Grade::Fail, Grade::Pass, Grade::Unsupported,
                                  Grade::Partial));
  EXPECT_EQ(card.lines[0].cells[2].evidence, &results.rows[7]);
  EXPECT_EQ(card.lines[0].cells[1].evidence, &results.rows[6]);
}

// 1e-9 n² meets 5e-7 n at n = 500; a frame holds 4,082 bodies of the one and 33,333 of the other.
TEST(Studies, FindExponentsTheCrossoverAndWhatFitsAFrame) {
  std::vector<Row> rows;
  for (const double n : {30.0, 100.0, 300.0, 1000.0, 3000.0, 10000.0}) {
    rows.push_back(timed(judged_row("pairs", n < 1000 ? 0 : 1, {{"count", n}}), 1e-9 * n * n));
    rows.push_back(timed(judged_row("tree", 0, {{"count", n}}), 5e-7 * n));
  }
  Results results = results_of(rows);
  results.context.engines = {{.label = "pairs", .all_pairs = true}, {.label = "tree"}};
  const std::vector<StudyFigure> figures = figures_of(results, {"scaling", "count"});
  ASSERT_EQ(figures.size(), 5U);
  EXPECT_NEAR(*figures[0].value, 2, 1e-9);
  EXPECT_TRUE(figures[0].from_failing_rows);
  EXPECT_EQ(figures[1].text, "simulates 300 correctly at 60 Hz (fails at 1,000)");
  EXPECT_NEAR(*figures[2].value, 500, 1e-6);
  EXPECT_EQ(figures[2].rival, "tree");
  EXPECT_TRUE(figures[2].from_failing_rows);
  EXPECT_NEAR(*figures[3].value, 1, 1e-9);
  EXPECT_FALSE(figures[3].from_failing_rows);
  EXPECT_EQ(figures[4].value, 10000);

  results.scenes[0].studies = {{"scaling", "count"}};
  EXPECT_THAT(to_json(results), HasSubstr("\"figure\": \"crossover\""));
}

TEST(Studies, FindTheOrderAlongStepLengthOrRate) {
  std::vector<Row> by_length;
  std::vector<Row> by_rate;
  for (const double hz : {30.0, 60.0, 120.0}) {
    by_length.push_back(judged_row("a", -4.9 / hz, {{"dt", 1 / hz}}));
    by_rate.push_back(judged_row("a", 100 / (hz * hz), {{"hz", hz}}));
  }
  EXPECT_NEAR(*figures_of(results_of(by_length), {"convergence", "dt", "end_overlap"}).at(0).value,
              1, 1e-9);
  EXPECT_NEAR(*figures_of(results_of(by_rate), {"convergence", "hz", "end_overlap"}).at(0).value, 2,
              1e-9);
  for (Row& row : by_rate) *row.checks[0].value *= 1e-6;
  EXPECT_FALSE(figures_of(results_of(by_rate), {"convergence", "hz", "end_overlap"}).at(0).value);
}

TEST(Studies, FindThresholdsAndTimeRatios) {
  std::vector<Row> rows;
  for (const double speed : {10.0, 30.0, 70.0}) {
    rows.push_back(timed(judged_row("leaks", speed > 20 ? 0.01 : 0, {{"speed", speed}}), speed));
    rows.push_back(judged_row("holds", 0, {{"speed", speed}}));
  }
  const std::vector<StudyFigure> thresholds =
      figures_of(results_of(rows), {"threshold", "speed", "end_overlap"});
  EXPECT_EQ(thresholds.at(0).value, 30);
  EXPECT_EQ(thresholds.at(1).text, "overlap stays 0 up to speed=70");
  rows[5].metrics["speed_cap"] = 50;
  EXPECT_EQ(
      figures_of(results_of(rows), {"threshold", "speed", "end_overlap"}).at(1).text,
      "overlap stays 0 up to speed=30, and from speed=70 the engine caps the speed at 50 m/s");
  const std::vector<StudyFigure> ratios = figures_of(results_of(rows), {"time_ratio", "speed"});
  ASSERT_EQ(ratios.size(), 2U);
  EXPECT_EQ(ratios[1].value, 7);
}

}  // namespace
}  // namespace physbench
