#include "benchmarks/solver/search.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <stdexcept>

namespace physbench {
namespace {

/// A made-up level: each target falls to any shot that its test accepts.
using Targets = std::vector<std::function<bool(Shot)>>;

class MadeUpPlayer final : public Player {
 public:
  explicit MadeUpPlayer(Targets targets) : targets_(std::move(targets)) {}

  ShotOutcome play(const std::vector<Shot>& earlier, Shot shot) override {
    ShotOutcome outcome;
    for (const auto& falls : targets_) {
      const bool down = falls(shot) || std::any_of(earlier.begin(), earlier.end(), falls);
      outcome.standing += down ? 0 : 1;
      outcome.state += down ? '_' : '|';
    }
    return outcome;
  }

 private:
  Targets targets_;
};

/// Over the whole numbers from 1 to 10.
SearchResult search(const Targets& targets, SearchLimits limits = {}) {
  limits.angles = limits.powers = 10;
  return search_shots({{1, 1}, {10, 10}}, limits,
                      [&] { return std::make_unique<MadeUpPlayer>(targets); });
}

std::function<bool(Shot)> near(Shot center, double reach = 0) {
  return [=](Shot shot) {
    return std::abs(shot.angle - center.angle) <= reach &&
           std::abs(shot.power - center.power) <= reach;
  };
}

TEST(ShotGrid, SpansTheRangeInShortNumbers) {
  const ShotGrid grid({{0, 7}, {1, 7}}, 4, 20);
  EXPECT_EQ(grid.angles, (std::vector{0.0, 0.333, 0.667, 1.0}));
  EXPECT_EQ(grid.powers, std::vector{7.0});
}

TEST(Search, PrefersTheMiddleOfAWideWinToALuckyOne) {
  const SearchResult result = search({[](Shot shot) {
    return near({1, 1})(shot) || near({7, 5}, 1)(shot);
  }});
  EXPECT_EQ(result.shots, (std::vector<Shot>{{7, 5}}));
  EXPECT_EQ(result.simulated, 100);
}

TEST(Search, TakesAsFewShotsAsItCanOnAnyNumberOfThreads) {
  const Targets targets = {near({2, 2}, 1), near({4, 4}, 1), near({9, 9})};
  for (const int jobs : {1, 3}) {
    const SearchResult result = search(targets, {.jobs = jobs});
    EXPECT_TRUE(result.solved());
    EXPECT_EQ(result.shots, (std::vector<Shot>{{3, 3}, {9, 9}}));
  }
}

TEST(Search, StopsAtItsLimitsWithTheBestAttempt) {
  const Targets targets = {near({2, 2}), near({9, 9})};
  const SearchResult short_of_shots = search(targets, {.max_shots = 1});
  EXPECT_FALSE(short_of_shots.solved());
  EXPECT_EQ(short_of_shots.outcome.standing, 1);
  const SearchResult short_of_budget = search(targets, {.budget = 130});
  EXPECT_FALSE(short_of_budget.solved());
  EXPECT_EQ(short_of_budget.simulated, 130);
}

TEST(Search, PassesOnAPlayersFailure) {
  const Targets broken = {[](Shot) -> bool { throw std::runtime_error("crashed"); }};
  EXPECT_THROW(search(broken, {.jobs = 2}), std::runtime_error);
}

}  // namespace
}  // namespace physbench
