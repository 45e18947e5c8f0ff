#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

#include "benchmarks/timing/callgrind_profile.hpp"
#include "benchmarks/timing/replay.hpp"
#include "benchmarks/timing/statistics.hpp"
#include "scenarios/support/random.hpp"

namespace physbench {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

std::vector<double> one_to(int count) {
  std::vector<double> samples(static_cast<std::size_t>(count));
  std::iota(samples.rbegin(), samples.rend(), 1);
  return samples;
}

TEST(Statistics, IntervalRanksAreThoseOfTheSignTest) {
  struct Ranks {
    int count, low, high;
  };
  for (const Ranks ranks : {Ranks{1, 1, 1}, {6, 1, 6}, {9, 2, 8}, {20, 6, 15}, {100, 40, 61}}) {
    const Interval interval = median_interval(one_to(ranks.count));
    EXPECT_EQ(interval.value, (ranks.count + 1) / 2.0);
    EXPECT_EQ(interval.low, ranks.low) << ranks.count;
    EXPECT_EQ(interval.high, ranks.high) << ranks.count;
  }
}

TEST(Statistics, IntervalCoversTheMedianOfSkewedNoise) {
  Random random(1);
  int covered = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<double> samples(30);
    for (double& sample : samples) sample = -std::log(1 - random.uniform());
    const Interval interval = median_interval(samples);
    covered += interval.low <= std::log(2) && std::log(2) <= interval.high ? 1 : 0;
  }
  EXPECT_NEAR(covered / 2000.0, 0.957, 0.015);  // 1 − 2·P(Binomial(30, ½) ≤ 9)
}

TEST(Statistics, PairingCancelsDrift) {
  const Interval ratio = paired_ratio({2, 4, 8, 16, 32, 64}, {1, 2, 4, 8, 16, 32});
  EXPECT_EQ(ratio.low, 2);
  EXPECT_EQ(ratio.high, 2);
}

TEST(Statistics, PercentileIsTheNearestRank) {
  EXPECT_EQ(percentile(one_to(600), 0.99), 594);
  EXPECT_EQ(percentile(one_to(600), 1), 600);
  EXPECT_EQ(percentile({7}, 0.99), 7);
}

TEST(SplitScript, KeepsEveryStepAndGivesEachCommandOnce) {
  const Command push{CommandKind::Impulse, 3};
  const auto parts = split_script({{{}, 0.01, 25}, {{push}, 0.02, 30}}, {0, 20, 40, 60});
  ASSERT_EQ(parts.size(), 4U);
  EXPECT_TRUE(parts[0].empty());
  EXPECT_EQ(step_count(parts[1]), 20);
  ASSERT_EQ(parts[2].size(), 2U);
  EXPECT_EQ(parts[2][0].count, 5);
  EXPECT_EQ(parts[2][1].dt, 0.02);
  EXPECT_THAT(parts[2][1].commands, ElementsAre(push));
  ASSERT_EQ(parts[3].size(), 1U);
  EXPECT_EQ(parts[3][0].count, 15);
  EXPECT_TRUE(parts[3][0].commands.empty());
}

TEST(CallgrindProfile, AFunctionIsChargedWithoutItsCallees) {
  std::istringstream profile(
      "events: Ir\n"
      "fn=World::step(float)\n0 10\ncfn=solve\ncalls=2 0\n0 900\n+1 5\n"
      "fn=void ns::(anonymous namespace)::solve<float, 4>(Body&)\n7 600\n"
      "fn=void ns::(anonymous namespace)::solve<float, 4>(Body&)'2\n* 300\n"
      "totals: 915\n");
  const Cost cost = read_callgrind_profile(profile);
  EXPECT_EQ(cost.instructions, 915U);
  EXPECT_THAT(cost.functions, ElementsAre(Pair("World::step", 15), Pair("ns::solve", 900)));
}

TEST(CallgrindProfile, OneCutShortIsNoCount) {
  std::istringstream profile("fn=step\n0 10\n");
  EXPECT_THROW(read_callgrind_profile(profile), MeasurementError);
}

}  // namespace
}  // namespace physbench
