#include "benchmarks/reference/consensus.hpp"

#include <gmock/gmock.h>

#include <functional>

namespace physbench {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Two runs of balls of 1 m, sampled at steps 0, 10 ... 50. `place` gets the run, body and sample.
Consensus of_two_runs(int bodies, const std::function<Vec2(int, int, int)>& place,
                      double speed = 0) {
  std::vector<Track> tracks(2);
  for (int run = 0; run < 2; ++run) {
    for (int sample = 0; sample <= 5; ++sample) {
      tracks[run].push_back({10 * sample});
      for (int id = 0; id < bodies; ++id) {
        tracks[run].back().bodies.push_back({.id = static_cast<BodyId>(id),
                                             .name = "ball_" + std::to_string(id),
                                             .position = place(run, id, sample),
                                             .speed = speed,
                                             .size = 1,
                                             .reach = 0.5,
                                             .round = true});
      }
    }
  }
  return consensus_of(tracks, 0.01);
}

std::vector<int> judged_steps(const Consensus& consensus, BodyId body) {
  std::vector<int> steps;
  for (const Waypoint& waypoint : consensus.waypoints) {
    if (waypoint.body == body) steps.push_back(waypoint.step);
  }
  return steps;
}

TEST(Consensus, IsTheMeanWithHalfABodyAndThriceTheSpreadToSpare) {
  const Consensus agreed = of_two_runs(1, [](int run, int, int) { return Vec2{0.1 * run, 7}; });
  EXPECT_THAT(judged_steps(agreed, 0), ElementsAre(10, 20, 30, 40, 50));
  EXPECT_NEAR(agreed.waypoints.back().position.x, 0.05, 1e-12);
  EXPECT_NEAR(agreed.waypoints.back().tolerance, 0.5 + 3 * 0.05, 1e-12);
  EXPECT_FALSE(agreed.parted_step);
}

TEST(Consensus, EndsBeforeTheRunsPartForThatBodyAndItsNeighborsOnly) {
  const Consensus parted = of_two_runs(3, [](int run, int id, int sample) {
    return id == 0 ? Vec2{0, sample >= 4 ? 1.0 * run : 0} : Vec2{id == 1 ? 0.9 : 9, 0};
  });
  EXPECT_EQ(parted.parted_step, 40);
  EXPECT_EQ(parted.parted_body, "ball_0");
  EXPECT_THAT(judged_steps(parted, 0), ElementsAre(10, 20));
  EXPECT_THAT(judged_steps(parted, 1), ElementsAre(10, 20));
  EXPECT_EQ(judged_steps(parted, 2).size(), 5U);
}

TEST(Consensus, JudgesARestingPlaceThatWasReachedByDifferentWays) {
  const auto place = [](int run, int, int sample) { return Vec2{sample < 5 ? 3.0 * run : 1, 0}; };
  EXPECT_THAT(judged_steps(of_two_runs(1, place), 0), ElementsAre(50));
  EXPECT_THAT(of_two_runs(1, place, 2).waypoints, IsEmpty());
}

}  // namespace
}  // namespace physbench
