#include "benchmarks/compare/baseline.hpp"

#include <gmock/gmock.h>

#include "benchmarks/compare/selection.hpp"
#include "reports/record/results_json.hpp"
#include "sample_entries.hpp"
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

TEST(Baseline, ReadsBackAsTheSameFileInAnyOrderOfRows) {
  Entry chaotic = sample_entry({0.0123456789, 0.02, 0.03});
  chaotic.row.starts[1].metrics.clear();
  Entry other = sample_entry();
  other.row.scenario = "a first one";
  other.build.toolchain["compiler"] = "Clang 14";
  const std::string json = baseline_json({chaotic, other});
  EXPECT_EQ(baseline_json({other, chaotic}), json);
  EXPECT_THAT(json, HasSubstr(R"([0.0123457, "nan", 0.03])"));

  const std::vector<Entry> read = parse_baseline(json, "b.json");
  EXPECT_EQ(baseline_json(read), json);
  EXPECT_EQ(read.at(0).build, other.build);
  EXPECT_EQ(severity_of(compared(read, {chaotic, other}, {.exact = true})), Severity::Unchanged);
}

TEST(Baseline, IsRefusedWithItsCause) {
  const std::string good = baseline_json({sample_entry()});
  const auto edited = [&](std::string_view from, std::string_view to) {
    return std::string(good).replace(good.find(from), from.size(), to);
  };
  EXPECT_EQ(refusal(good), "accepted");
  EXPECT_THAT(refusal(""), HasSubstr("b.json: is empty"));
  EXPECT_THAT(refusal(good.substr(0, good.size() / 2)), HasSubstr("truncated"));
  EXPECT_THAT(refusal(baseline_json({})), HasSubstr("rows: is empty"));
  EXPECT_THAT(refusal(baseline_json({sample_entry(), sample_entry()})), HasSubstr("twice"));
  EXPECT_THAT(refusal(edited("\"format\": 1", "\"format\": 2")), HasSubstr("newer"));
  EXPECT_THAT(refusal(edited("\"metrics\"", "\"metric\"")),
              HasSubstr("rows[0]: lacks the key 'metrics'"));
  EXPECT_THAT(refusal(edited("\"build\": \"box2d\"", "\"build\": \"x\"")), HasSubstr("lacks 'x'"));
  EXPECT_THAT(refusal(edited("64:bb", "64")), HasSubstr("STEP:HASH"));
  EXPECT_THAT(refusal(to_json({.complete = true})), HasSubstr("not a baseline"));
}

TEST(Baseline, KeepsACountThroughNoiseAndThroughAnUpdateOfBehaviorOnly) {
  const Entry before = sample_entry();
  Entry after = before;
  after.row.cost->instructions += 11;
  EXPECT_EQ(carried_over({before}, {after})[0].row.cost->instructions, 100'000'000U);
  after.row.cost->instructions = 100'100'000;
  EXPECT_EQ(carried_over({before}, {after})[0].row.cost->instructions, 100'100'000U);
  after.row.cost.reset();
  after.build.toolchain.clear();
  EXPECT_EQ(baseline_json(carried_over({before}, {after})), baseline_json({before}));
  after.row.state_hash = "xx";
  EXPECT_FALSE(carried_over({before}, {after})[0].row.cost);
}

// Every later version must read this file. Never edit it.
TEST(Baseline, ReadsTheFirstReleasesFormat) {
  const std::vector<Entry> entries =
      read_baseline(source_dir() / "benchmarks/tests/fixtures/released/baseline-format-1.json");
  ASSERT_EQ(entries.size(), 2U);
  const Entry& entry = entries[0];
  EXPECT_EQ(entry.row.scenario, "falling_circles");
  EXPECT_EQ(entry.suite, "core");
  EXPECT_EQ(entry.build.version, "2.4.1");
  EXPECT_TRUE(entry.build.toolchain.contains("compiler"));
  EXPECT_EQ(entry.row.verdict, Verdict::Pass);
  EXPECT_EQ(entry.row.starts.size(), 5U);
  EXPECT_EQ(entry.row.checkpoints.back().step, 600);
  EXPECT_EQ(entry.row.cost->start_instructions.size(), 4U);
}

TEST(Selection, AnswersForASceneThatLeftItsSuiteOrFolder) {
  Selection selection{.selectors = {"core"}, .labels = {"box2d"}, .profile = "matched"};
  Entry entry = sample_entry();
  EXPECT_TRUE(selection.covers(entry));
  selection.selectors = {"tunneling", "./levels/"};
  EXPECT_FALSE(selection.covers(entry));
  entry.suite = "";
  entry.origin = "levels/one.toml";
  EXPECT_TRUE(selection.covers(entry));
  entry.origin = "levels2/one.toml";
  EXPECT_FALSE(selection.covers(entry));
}

TEST(Selection, LeavesOtherEnginesProfilesAndParametersAlone) {
  Selection selection{.scenes = {{"pile", {}}}, .labels = {"minimal"}, .profile = "matched"};
  Entry entry = sample_entry();
  entry.row.parameters = {{"n", 1.0}};
  EXPECT_FALSE(selection.covers(entry));
  selection.default_engines = true;
  EXPECT_TRUE(selection.covers(entry));

  Entry pinned = entry;
  pinned.pinned = true;
  EXPECT_FALSE(selection.covers(pinned));
  Entry as_shipped = entry;
  as_shipped.row.profile = "default";
  EXPECT_FALSE(selection.covers(as_shipped));
  selection.scenes["pile"] = {{"n", 2.0}};
  EXPECT_FALSE(selection.covers(entry));
}

}  // namespace
}  // namespace physbench
