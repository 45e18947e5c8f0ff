#include "benchmarks/runner/ensemble.hpp"

#include <gtest/gtest.h>

namespace physbench {
namespace {

std::vector<StartOutcome> starts_of(const std::vector<std::optional<double>>& values) {
  std::vector<StartOutcome> starts;
  for (const std::optional<double>& value : values) {
    starts.emplace_back();
    if (value) starts.back().measurements["m"] = {*value};
  }
  return starts;
}

DecidedCheck check(const std::vector<std::optional<double>>& values, Combine how,
                   std::optional<double> min, std::optional<double> max) {
  return check_expectation({"m", {}, min, max, how}, starts_of(values), {"m"});
}

TEST(Ensemble, TheMedianForgivesTwoBadStartsOfFive) {
  const DecidedCheck decided = check({9, 1, 3, 8, 2}, Combine::Usual, {}, 5);
  EXPECT_TRUE(decided.check.passed);
  EXPECT_EQ(decided.check.value, 3);
  EXPECT_EQ(decided.start, 2);
  EXPECT_FALSE(check({9, 1, 7, 8, 2}, Combine::Usual, {}, 5).check.passed);
}

TEST(Ensemble, TheWorstIsTheFarthestOutsideEitherLimit) {
  const DecidedCheck decided = check({4, 5.5, 1, 4}, Combine::Worst, 3, 5);
  EXPECT_FALSE(decided.check.passed);
  EXPECT_EQ(decided.check.value, 1);
  EXPECT_EQ(decided.start, 2);
}

TEST(Ensemble, AMeanShowsItsWorstStart) {
  const DecidedCheck decided = check({0, 0, 1, 0}, Combine::Mean, {}, 0);
  EXPECT_EQ(decided.check.value, 0.25);
  EXPECT_EQ(decided.start, 2);
}

TEST(Ensemble, TheSceneAsWrittenDecidesATie) {
  EXPECT_EQ(check({1, 1, 1, 1, 1}, Combine::Median, {}, 0).start, 0);
  EXPECT_EQ(check({1, 1, 1, 1, 1}, Combine::Worst, {}, 0).start, 0);
}

TEST(Ensemble, WhatWasNotMeasuredNeverPasses) {
  EXPECT_FALSE(check({{}}, Combine::Usual, {}, 5).check.passed);
  EXPECT_FALSE(check({1, {}, 1}, Combine::Worst, {}, 5).check.passed);
  EXPECT_FALSE(check({1, {}, 1}, Combine::Mean, {}, 5).check.passed);
  EXPECT_FALSE(check({1, {}, {}}, Combine::Median, {}, 5).check.passed);
  EXPECT_EQ(check({1, {}, 2}, Combine::Median, {}, 5).check.value, 2);
  EXPECT_TRUE(combine_metrics(starts_of({1, {}, {}}), {{"m", {"m"}}}).empty());
}

std::optional<int> borderline(const std::vector<std::optional<double>>& values, Combine how) {
  const std::vector<StartOutcome> starts = starts_of(values);
  StartTally tally(starts);
  tally.add({"m", {}, {}, 5, how}, {"m"}, check(values, how, {}, 5).check.passed);
  return tally.borderline();
}

// With one bad start in five, three or more come up in 5.8% of draws; with one in nine, five or
// more in 0.14%.
TEST(Ensemble, AMedianIsBorderlineWhileAnotherDrawCouldTurnIt) {
  EXPECT_EQ(borderline({1, 1, 1, 1, 1}, Combine::Median), std::nullopt);
  EXPECT_EQ(borderline({1, 9, 1, 1, 1}, Combine::Median), 4);
  EXPECT_EQ(borderline({9, 9, 1, {}, 1}, Combine::Median), 2);
  EXPECT_EQ(borderline({9, 9, 9, 9, 9}, Combine::Median), std::nullopt);
  EXPECT_EQ(borderline({9, 1, 1, 1, 1, 1, 1, 1, 1}, Combine::Median), std::nullopt);
  EXPECT_EQ(borderline({9}, Combine::Median), std::nullopt);
}

// No bad start comes up in 0.6⁵ = 7.8% of draws, or in 0.4⁵ = 1%.
TEST(Ensemble, AFailureOfTheWorstStartIsBorderlineOnlyIfItIsRare) {
  EXPECT_EQ(borderline({1, 9, 1, 9, 1}, Combine::Worst), 3);
  EXPECT_EQ(borderline({9, 9, 1, 9, 1}, Combine::Worst), std::nullopt);
}

}  // namespace
}  // namespace physbench
