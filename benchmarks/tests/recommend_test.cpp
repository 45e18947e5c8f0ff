#include <gmock/gmock.h>

#include "benchmarks/recommend/settings_search.hpp"
#include "benchmarks/recommend/verdict.hpp"

namespace physbench {
namespace {

using ::testing::HasSubstr;

TEST(ErrorOf, IsAMultipleOfTheLimitThatAgreesWithTheVerdict) {
  EXPECT_DOUBLE_EQ(error_of({"m", 0.271, {}, 0.05, false}), 5.42);
  EXPECT_DOUBLE_EQ(error_of({"m", 1.5, 1, 3, true}), 0.5);
  EXPECT_DOUBLE_EQ(error_of({"m", 0, {}, 0, true}), 0);
  EXPECT_DOUBLE_EQ(error_of({"m", 3, {}, 0, false}), 4);
  EXPECT_DOUBLE_EQ(error_of({"m", 0.5, 1, {}, false}), 1.5);
  EXPECT_GT(error_of({"m", {}, {}, 1, false}), 1);
}

SettingInfo setting(const std::string& key, const std::vector<SettingValue>& candidates) {
  SettingInfo info{key};
  info.candidates = candidates;
  return info;
}

TEST(SettingsSearch, FindsTheCheapPassBeyondARunOfFailures) {
  const std::map<double, double> overlap{{1, 250}, {2, 91}, {4, 30}, {8, 43}, {16, 47}, {32, 15}};
  SettingsSearch search(
      {setting("iterations", {1.0, 2.0, 4.0, 8.0, 16.0, 32.0}), setting("tree", {false, true})},
      {{"iterations", 32.0}, {"tree", true}});
  std::set<Values> seen;
  while (const auto changes = search.next()) {
    EXPECT_TRUE(seen.insert(*changes).second);
    const double n =
        changes->contains("iterations") ? std::get<double>(changes->at("iterations")) : 32;
    search.record({*changes, n, overlap.at(n) / 35, true});
  }
  EXPECT_EQ(seen.size(), 12U);
  // "tree" makes no difference, so it is left alone.
  EXPECT_EQ(search.trials().front().changes, (Values{{"iterations", 4.0}}));
}

Row final_row(const std::string& engine, double seconds, double overlap) {
  Row row{"pile", {}, engine};
  row.checks = {{"overlap", overlap, {}, 1, overlap <= 1}};
  row.verdict = overlap <= 1 ? Verdict::Pass : Verdict::Fail;
  row.timing = Timing{{seconds, seconds, seconds}};
  row.timing->ratios = {{"quick", {2, 1.9, 2.1}}};
  return row;
}

Recommendation decide_among_three(const Needs& needs) {
  Results finals;
  finals.rows = {final_row("wrong", 1e-4, 3), final_row("small", 2e-3, 0.5),
                 final_row("quick", 1e-3, 0.9)};
  return decide({{.engine = "wrong", .bytes = 1},
                 {.engine = "small", .bytes = 10},
                 {.engine = "quick", .bytes = 90}},
                finals, needs);
}

TEST(Decide, OnlyAPassingEngineWins) {
  const Recommendation fastest = decide_among_three({});
  EXPECT_THAT(fastest.answer, HasSubstr("Use quick"));
  EXPECT_EQ(fastest.engines[1].reason, "passes, in 2.00× the time");
  EXPECT_EQ(fastest.engines[2].placing, Placing::Out);
  EXPECT_THAT(fastest.engines[2].reason, HasSubstr("overlap 3, limit 1"));
  EXPECT_THAT(decide_among_three({.smallest = true}).answer, HasSubstr("Use small"));
}

TEST(Decide, EnginesThatTakeNextToNoneOfAFrameAreEqualForSpeed) {
  const Recommendation equal = decide_among_three({.frame_seconds = 1});
  EXPECT_THAT(equal.answer, HasSubstr("Use small"));
  EXPECT_THAT(equal.answer, HasSubstr("small and quick"));
  EXPECT_EQ(equal.engines[1].reason, "passes, and is equal for speed");
  EXPECT_THAT(decide_among_three({.slowdown = 15, .frame_seconds = 1}).answer,
              HasSubstr("Use quick"));
}

TEST(Decide, ASlowDeviceCanLeaveNothing) {
  EXPECT_EQ(decide_among_three({.step_seconds = 5e-3, .slowdown = 4}).engines[1].placing,
            Placing::Out);
  const Recommendation none = decide_among_three({.step_seconds = 5e-3, .slowdown = 6});
  EXPECT_THAT(none.answer, HasSubstr("Nothing passes. The closest is quick"));
  EXPECT_THAT(none.answer, HasSubstr("6 ms a step on the device, limit 5 ms"));
}

}  // namespace
}  // namespace physbench
