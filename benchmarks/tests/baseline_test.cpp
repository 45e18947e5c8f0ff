#include "benchmarks/compare/baseline.hpp"

#include <gmock/gmock.h>

#include "benchmarks/compare/selection.hpp"
#include "reports/record/results_json.hpp"
#include "sample_rows.hpp"
#include "scenarios/support/error.hpp"
#include "scenarios/testing/support.hpp"

namespace physbench {
namespace {

using namespace physbench::testing;
using ::testing::HasSubstr;

std::string refusal(const std::string& json) {
  try {
    parse_baseline(json, "b.json");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

Results replaced(const OneRow& before, const OneRow& after) {
  const Results old = before.results();
  const Results measured = after.results();
  Results baseline;
  replace_in_baseline(baseline, {old, old.rows[0]}, {measured, measured.rows[0]});
  return baseline;
}

bool covers(const Selection& selection, const OneRow& sample) {
  const Results results = sample.results();
  return selection.covers({results, results.rows[0]});
}

TEST(Baseline, ReadsBackAsTheSameFileInAnyOrderOfRows) {
  OneRow chaotic = sample_row({0.0123456789, 0.02, 0.03});
  chaotic.row.starts[1].metrics.clear();
  chaotic.row.sensitivity = {2, 1, 0, {{"end_overlap", {0.021, 0.0223456789}}}};
  chaotic.row.memory = {5'000'000, 4096};
  chaotic.row.cost->parts["late"] = {7};
  OneRow other = sample_row();
  other.row.scenario = "a first one";
  other.build.toolchain["compiler"] = "Clang 14";
  const std::string json = baseline_json(joined({chaotic, other}));
  EXPECT_EQ(baseline_json(joined({other, chaotic})), json);
  EXPECT_THAT(json, HasSubstr(R"([0.0123457, "nan", 0.03])"));

  const Results read = parse_baseline(json, "b.json");
  EXPECT_EQ(baseline_json(read), json);
  EXPECT_EQ(RowView(read, read.rows.at(0)).build.toolchain, other.build.toolchain);
  EXPECT_EQ(severity_of(
                compared_results(read, joined({chaotic, other}), {.exact = true}, Sides::Baseline)),
            Severity::Unchanged);
}

TEST(Baseline, IsRefusedWithItsCause) {
  const std::string good = baseline_json(joined({sample_row()}));
  const auto edited = [&](std::string_view from, std::string_view to) {
    return std::string(good).replace(good.find(from), from.size(), to);
  };
  EXPECT_EQ(refusal(good), "accepted");
  EXPECT_THAT(refusal(""), HasSubstr("b.json: is empty"));
  EXPECT_THAT(refusal(good.substr(0, good.size() / 2)), HasSubstr("truncated"));
  EXPECT_THAT(refusal(baseline_json(joined({}))), HasSubstr("rows: is empty"));
  EXPECT_THAT(refusal(baseline_json(joined({sample_row(), sample_row()}))), HasSubstr("twice"));
  EXPECT_THAT(refusal(edited("\"format\": 1", "\"format\": 2")), HasSubstr("newer"));
  EXPECT_THAT(refusal(edited("\"metrics\"", "\"metric\"")),
              HasSubstr("rows[0]: lacks the key 'metrics'"));
  EXPECT_THAT(refusal(edited("\"build\": \"box2d\"", "\"build\": \"x\"")), HasSubstr("lacks 'x'"));
  EXPECT_THAT(refusal(edited("64:bb", "64")), HasSubstr("STEP:HASH"));
  EXPECT_THAT(refusal(to_json({.complete = true})), HasSubstr("not a baseline"));
}

TEST(Baseline, KeepsACountThroughNoiseAndThroughAnUpdateOfBehaviorOnly) {
  const OneRow before = sample_row();
  OneRow after = before;
  after.row.cost->instructions += 11;
  EXPECT_EQ(replaced(before, after).rows[0].cost->instructions, 100'000'000U);
  after.row.cost->instructions = 100'100'000;
  EXPECT_EQ(replaced(before, after).rows[0].cost->instructions, 100'100'000U);
  after.row.cost.reset();
  after.build.toolchain.clear();
  EXPECT_EQ(baseline_json(replaced(before, after)), baseline_json(joined({before})));
  after.row.state_hash = "xx";
  EXPECT_FALSE(replaced(before, after).rows[0].cost);
}

// Every later version must read this file. Never edit it.
TEST(Baseline, ReadsTheFirstReleasesFormat) {
  const Results baseline =
      read_baseline(source_dir() / "benchmarks/tests/fixtures/released/baseline-format-1.json");
  ASSERT_EQ(baseline.rows.size(), 2U);
  const RowView sample(baseline, baseline.rows[0]);
  EXPECT_EQ(sample.row.scenario, "falling_circles");
  EXPECT_EQ(sample.scene.suite, "core");
  EXPECT_EQ(sample.build.version, "2.4.1");
  EXPECT_TRUE(sample.build.toolchain.contains("compiler"));
  EXPECT_EQ(sample.row.verdict, Verdict::Pass);
  EXPECT_EQ(sample.row.starts.size(), 5U);
  EXPECT_EQ(sample.row.checkpoints.back().step, 600);
  EXPECT_EQ(sample.row.cost->start_instructions.size(), 4U);
}

TEST(Selection, AnswersForASceneThatLeftItsSuiteOrFolder) {
  Selection selection{.selectors = {"core"}, .labels = {"box2d"}, .profile = "matched"};
  OneRow sample = sample_row();
  EXPECT_TRUE(covers(selection, sample));
  selection.selectors = {"tunneling", "./levels/"};
  EXPECT_FALSE(covers(selection, sample));
  sample.scene.suite = "";
  sample.scene.origin = "levels/one.toml";
  EXPECT_TRUE(covers(selection, sample));
  sample.scene.origin = "levels2/one.toml";
  EXPECT_FALSE(covers(selection, sample));
}

TEST(Selection, LeavesOtherEnginesProfilesAndParametersAlone) {
  Selection selection{.scenes = {{"pile", {}}}, .labels = {"minimal"}, .profile = "matched"};
  OneRow sample = sample_row();
  sample.row.parameters = {{"n", 1.0}};
  EXPECT_FALSE(covers(selection, sample));
  selection.default_engines = true;
  EXPECT_TRUE(covers(selection, sample));

  OneRow pinned = sample;
  pinned.row.pinned = true;
  EXPECT_FALSE(covers(selection, pinned));
  OneRow as_shipped = sample;
  as_shipped.row.profile = "default";
  EXPECT_FALSE(covers(selection, as_shipped));
  selection.scenes["pile"] = {{"n", 2.0}};
  EXPECT_FALSE(covers(selection, sample));
}

}  // namespace
}  // namespace physbench
