// Any number of threads gives the same state.
#include <stdexcept>
#include <thread>

#include "fixtures.hpp"
#include "random_world.hpp"

namespace physbench::tuned {
namespace {

/// Large enough that every loop is split: a random world, and beside it a pile, chains and a net.
std::uint64_t hash_with(int threads, const TaskRunner& runner = {}) {
  World world(reporting());
  world.set_threads(threads, runner);
  Player player(world, 1, 60);
  Dice dice{2};
  add_static(world, {box(200, 2)}, {120, -1});
  for (int i = 0; i < 2400; ++i) {
    BodyDef def = random_body(dice, 0);
    const int row = i / 120;
    def.position = {30 + 0.7 * (i % 120), 0.5 + 0.7 * row};
    player.bodies.push_back(world.add_body(def));
    const auto tie = [&](int back) {
      world.add_joint({.kind = JointKind::Distance,
                       .a = player.bodies.end()[-1 - back],
                       .b = player.bodies.back(),
                       .length = 0.7});
    };
    if (i % 120 % 6 != 0 || (row >= 10 && i % 120 != 0)) tie(1);
    if (row > 10) tie(120);
  }
  player.play(world, 15);
  return player.hash;
}

TEST(Threads, GiveTheSameHashInAnyNumberAndFromAnyTaskSystem) {
  const std::uint64_t expected = hash_with(1);
  EXPECT_EQ(hash_with(2), expected);
  EXPECT_EQ(hash_with(5), expected);
  int calls = 0;
  const auto one_by_one = [&](int count, const std::function<void(int)>& task) {
    ++calls;
    while (count > 0) task(--count);
  };
  EXPECT_EQ(hash_with(3, one_by_one), expected);
  EXPECT_EQ(calls, 15);
  const auto all_at_once = [](int count, const std::function<void(int)>& task) {
    std::vector<std::jthread> threads;
    for (int i = 0; i < count; ++i) threads.emplace_back(task, i);
  };
  EXPECT_EQ(hash_with(2, all_at_once), expected);
  EXPECT_THROW(World().set_threads(0), std::invalid_argument);
}

}  // namespace
}  // namespace physbench::tuned
