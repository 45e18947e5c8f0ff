// What must hold in any world, tried on seeded random ones.
#include <hwy/targets.h>

#include <bit>
#include <set>
#include <string>

#include "custom_engine/tuned/state.hpp"
#include "fixtures.hpp"
#include "random_world.hpp"

namespace physbench::tuned {
namespace {

class RandomWorlds : public testing::TestWithParam<int> {
 protected:
  std::uint64_t seed() const { return static_cast<std::uint64_t>(GetParam()); }
};
INSTANTIATE_TEST_SUITE_P(Seed, RandomWorlds, testing::Values(1, 2, 3, 4, 5, 6, 7, 42));

struct Totals {
  Vec2 momentum;
  double energy = 0;
};

Totals totals(const World& world, const std::vector<BodyId>& bodies) {
  Totals sum;
  for (const BodyId body : bodies) {
    const Mass mass = world.mass(body);
    const BodyState state = world.state(body);
    sum.momentum.x += mass.mass * state.velocity.x;
    sum.momentum.y += mass.mass * state.velocity.y;
    sum.energy += (mass.mass * std::pow(speed(world, body), 2) +
                   mass.inertia * std::pow(state.angular_velocity, 2)) /
                  2;
  }
  return sum;
}

TEST_P(RandomWorlds, CollisionsKeepMomentumAndAddNoEnergy) {
  World world(kSpace);
  Dice dice{seed()};
  std::vector<BodyId> bodies;
  for (int row = -4; row < 4; ++row) {
    for (int column = -4; column < 4; ++column) {
      BodyDef def = random_body(dice, 0);
      def.position = {2.0 * column, 2.0 * row};
      def.velocity = {def.velocity.x - def.position.x, def.velocity.y - def.position.y};
      bodies.push_back(world.add_body(def));
    }
  }
  const Totals before = totals(world, bodies);
  int hits = 0;
  for (int step = 0; step < 120; ++step) {
    world.step(kDt);
    hits += count_events(world, ContactPhase::Begin);
    ASSERT_LE(totals(world, bodies).energy, before.energy * (1 + 1e-5));
  }
  EXPECT_GT(hits, 50);
  EXPECT_NEAR(totals(world, bodies).momentum.x, before.momentum.x, 1e-3);
  EXPECT_NEAR(totals(world, bodies).momentum.y, before.momentum.y, 1e-3);
}

TEST_P(RandomWorlds, StateStaysFinite) {
  World world(reporting());
  Player player(world, seed(), 60);
  for (int round = 0; round < 40; ++round) {
    player.play(world, 10);
    for (const BodyId body : player.bodies) {
      const BodyState state = world.state(body);
      ASSERT_TRUE(std::isfinite(state.position.x + state.position.y + state.angle));
      ASSERT_LT(speed(world, body), 500);
    }
  }
}

TEST_P(RandomWorlds, RestoringEqualsNeverHavingStopped) {
  World straight(reporting());
  Player expected(straight, seed(), 60);
  expected.play(straight, 200);

  World world(reporting());
  Player player(world, seed(), 60);
  Snapshot snapshot;
  for (int leg = 0; leg < 10; ++leg) {
    world.save(snapshot);
    Player detour = player;
    detour.dice.state += 1;
    detour.play(world, 15);
    if (leg % 2 == 0) world = World();
    world.restore(snapshot);
    player.play(world, 20);
  }
  EXPECT_EQ(player.hash, expected.hash);
  EXPECT_GT(snapshot.bytes(), 60 * sizeof(detail::Body));
}

TEST_P(RandomWorlds, EveryInstructionSetGivesTheSameHash) {
  std::set<std::uint64_t> hashes;
  std::set<std::string> used;
  const std::int64_t supported = hwy::SupportedTargets();
  for (const std::int64_t disabled : {0LL, HWY_AVX2, HWY_AVX2 | HWY_SSE4}) {
    hwy::DisableTargets(disabled);
    World world(reporting());
    Player player(world, seed(), 60);
    player.play(world, 150);
    hashes.insert(player.hash);
    used.insert(instruction_set());
  }
  hwy::DisableTargets(0);
  EXPECT_EQ(hashes.size(), 1);
  EXPECT_EQ(used.size(), 1 + std::popcount(std::uint64_t{HWY_AVX2 | HWY_SSE4} & supported));
}

TEST_P(RandomWorlds, TreeFindsWhatCheckingEveryBoxFinds) {
  using namespace detail;
  Dice dice{seed()};
  const auto random_box = [&] {
    const Vec low = narrow(dice.point(dice.below(20) == 0 ? 1e5 : 20));
    const double size = dice.below(20) == 0 ? 1e3 : 3;
    return Box{low, low + narrow({dice(0, size), dice(0, size)})};
  };
  BoxTree tree;
  BoxTree::Workspace workspace;
  std::vector<std::optional<Box>> boxes(seed() * 12);
  for (int round = 0; round < 3000; ++round) {
    const auto item = static_cast<Index>(dice.below(static_cast<int>(boxes.size())));
    if (!boxes[item]) {
      tree.insert(item, boxes[item].emplace(random_box()), workspace);
    } else if (dice.below(4) == 0) {
      tree.erase(item);
      boxes[item].reset();
    } else {
      tree.move(item, boxes[item].emplace(random_box()));
    }
    if (round % 5 != 0) continue;
    const Box probe = random_box();
    std::multiset<Index> expected;
    for (Index i = 0; i < boxes.size(); ++i) {
      if (boxes[i] && overlap(*boxes[i], probe)) expected.insert(i);
    }
    tree.tidy(workspace);
    const std::span<Index> found = tree.query(probe, workspace);
    ASSERT_EQ(std::multiset<Index>(found.begin(), found.end()), expected);
  }
}

// Sensors push nothing, so their events show the broad phase alone.
TEST_P(RandomWorlds, BroadPhaseFindsWhatAllPairsFind) {
  World world(kSpace);
  Dice dice{seed()};
  std::vector<std::pair<BodyId, double>> circles;
  const auto create = [&](std::uint64_t tag) {
    const double radius = tag % 40 < 2 ? dice(3, 30) : dice(0.02, 0.8);
    const ShapeDef shape{.geometry = Circle{radius},
                         .sensor = tag % 2 == 0,
                         .filter = {static_cast<std::uint16_t>(1 + tag % 2),
                                    static_cast<std::uint16_t>(2 - tag % 2)}};
    const BodyType type = tag % 6 == 0 ? BodyType::Static : BodyType::Dynamic;
    return std::pair(world.add_body({.type = type,
                                     .position = dice.point(8),
                                     .velocity = dice.point(6),
                                     .shapes = {shape},
                                     .tag = tag}),
                     radius);
  };
  for (std::uint64_t tag = 0; tag < 100; ++tag) circles.push_back(create(tag));
  for (int step = 0; step < 60; ++step) {
    const auto chosen = static_cast<std::size_t>(dice.below(100));
    world.remove_body(circles[chosen].first);
    circles[chosen] = create(chosen);
    world.set_pose(circles[dice.below(100)].first, dice.point(8), 0);
    world.set_velocity(circles[dice.below(100)].first, dice.point(20), 0);
    world.step(kDt);
    std::set<std::pair<std::uint64_t, std::uint64_t>> found;
    for (const ContactEvent& event : world.contacts()) {
      if (event.phase == ContactPhase::End) continue;
      ASSERT_TRUE(found.insert(std::minmax(event.tag_a, event.tag_b)).second);
    }
    std::vector<Vec2> at;
    for (const auto& circle : circles) at.push_back(world.state(circle.first).position);
    for (std::uint64_t a = 0; a < 100; ++a) {
      for (std::uint64_t b = a + 1; b < 100; b += 2) {
        const double gap = std::hypot(at[a].x - at[b].x, at[a].y - at[b].y) - circles[a].second -
                           circles[b].second;
        if (gap < 0 || gap > 1) {
          ASSERT_EQ(found.contains({a, b}), gap < 0) << a << ' ' << b;
        }
      }
    }
  }
}

}  // namespace
}  // namespace physbench::tuned
