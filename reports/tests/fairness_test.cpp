#include "reports/summary/fairness.hpp"

#include <gmock/gmock.h>

#include "reports/record/results_json.hpp"
#include "reports/summary/scorecard.hpp"
#include "reports/views/views.hpp"
#include "sample_results.hpp"

namespace physbench {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::judged_row;
using testing::results_of;

Row searched(const std::string& engine, double n, const Cure& cure) {
  Row row = judged_row(engine, 0.271, {{"n", n}});
  row.cure = cure;
  return row;
}

// The first line's, after a trip through the result file.
std::vector<std::string> score_cells(const Results& results) {
  const Results read = parse_results(to_json(results), "results.json");
  const Grid grid = scorecard_grid(read);
  std::vector<std::string> cells;
  for (const GridCell& cell : grid.rows.at(0)) cells.push_back(cell.text + " | " + cell.aside);
  return {cells.begin() + 1, cells.end()};
}

TEST(Fairness, ACellPassesOrNamesItsCostliestCureOrFailsAtEverySetting) {
  Row declined = judged_row("declines", 0, {{"n", 1.0}});
  declined.status = Status::Unsupported;
  const Results results = results_of({
      judged_row("good", 0, {{"n", 1.0}}),
      searched("cured", 1, {.settings = {{"substeps", 2.0}}, .cost = 1.9}),
      searched("cured", 2, {.settings = {{"substeps", 8.0}}, .cost = 7.42}),
      searched("rebuilt", 1, {.parameters = {{"floor", std::string("chain")}}}),
      searched("half", 1, {.settings = {{"substeps", 2.0}}}),
      searched("half", 2, {.tried = 30}),
      searched("slow", 1, {.tried = 2, .cut_short = true}),
      declined,
  });
  EXPECT_THAT(score_cells(results),
              ElementsAre("pass | ", "pass with substeps=8 | 7.4× the time; 1 other cure",
                          "pass with floor=chain | ", "overlap 271 mm | at every setting tried",
                          "overlap 271 mm | search cut short", "unsupported | "));
  EXPECT_THAT(outcome_of(results, results.rows[6]), HasSubstr("(2, until time ran out)"));
}

TEST(Fairness, ABorderlineVerdictShowsItsShareAndHidesNoFirmFailure) {
  const auto wavering = [](const std::string& engine, double overlap, int passing) {
    Row row = judged_row(engine, overlap, {{"n", 1.0}});
    row.starts.resize(5);
    row.borderline = passing;
    return row;
  };
  EXPECT_THAT(score_cells(results_of({wavering("a", 0.049, 3), wavering("b", 0.051, 2),
                                      wavering("c", 0.051, 2), judged_row("c", 1, {{"n", 2.0}})})),
              ElementsAre("borderline | 3 of 5 starts pass",
                          "borderline | 2 of 5 starts pass; overlap 51 mm", "overlap 1 m | "));
}

TEST(Fairness, AFailureOfAnApproximatedSceneSaysSoInEveryView) {
  Results results = results_of({judged_row("rough", 0.271), judged_row("exact", 0)});
  results.rows[0].approximations = {"chains: made two-sided", "chains: no ghosts"};
  const std::string caveat = "may rest on an approximation (chains)";
  EXPECT_THAT(outcome_of(results, results.rows[0]), HasSubstr(caveat));
  EXPECT_THAT(terminal_text(run_document(results, Depth::Brief), false), HasSubstr(caveat));
  EXPECT_THAT(scene_sentence(results, scenes_of(results)[0]), HasSubstr("(overlap, approx.)"));
  EXPECT_THAT(totals_list(results).items.at(1).details.at(0), HasSubstr("271 mm, approx."));
  EXPECT_EQ(score_cells(results)[0], "overlap 271 mm | approx.");
}

TEST(Fairness, ARangeEndsAtTheFirstValueThatGoesWrong) {
  std::vector<Row> rows;
  for (const double km : {100.0, 1.0, 50.0, 20.0}) {
    rows.push_back(judged_row("floats", 0, {{"km", km}}));
    rows.back().checks.clear();
    rows.back().metrics["end_overlap"] = km == 50 ? 0.6 : 0.1;
    rows.push_back(judged_row("doubles", 0, {{"km", km}}));
  }
  Results results = results_of(rows);
  results.scenes[0].studies = {{"range", "km", "end_overlap", 0.5, "km"}};
  EXPECT_THAT(score_cells(results), ElementsAre("pass | holds to 20 km, not at 50", "pass | "));
}

TEST(Fairness, ASceneThatIsNotScoredIsNoLineButIsNamed) {
  Results results = results_of({judged_row("any", 0.271)});
  results.scenes[0].scored = false;
  EXPECT_TRUE(scorecard_of(results).lines.empty());
  EXPECT_EQ(scorecard_footnote(results), "Run but not scored: pile.");
}

TEST(Fairness, TablesNameTheBuildAndMarkOurOwnEngines) {
  Results results = results_of({judged_row("mine", 0), judged_row("web", 0)});
  results.context.engines = {
      {.label = "mine", .runtime = "native", .float_bits = 32, .ours = true, .position_bits = 64},
      {.label = "web", .version = "0.21.0", .runtime = "Wasm on Node", .instruction_set = "Wasm"}};
  EXPECT_EQ(engine_cell(results, "mine").aside, "ours");
  EXPECT_EQ(engine_cell(results, "web").aside, "0.21.0, Wasm, no SIMD");
  EXPECT_THAT(scorecard_footnote(results), HasSubstr("mine keeps positions in 64-bit floats"));
}

}  // namespace
}  // namespace physbench
