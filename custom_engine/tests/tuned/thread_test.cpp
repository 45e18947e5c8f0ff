// Any number of threads gives the same state.
#include <stdexcept>
#include <thread>

#include "fixtures.hpp"
#include "random_world.hpp"

namespace physbench::tuned {
namespace {

TEST(Threads, GiveTheSameHashInAnyNumberAndFromAnyTaskSystem) {
  const std::uint64_t expected = crowd_hash(1);
  EXPECT_EQ(crowd_hash(2), expected);
  EXPECT_EQ(crowd_hash(5), expected);
  int calls = 0;
  const auto one_by_one = [&](int count, const std::function<void(int)>& task) {
    ++calls;
    while (count > 0) task(--count);
  };
  EXPECT_EQ(crowd_hash(3, one_by_one), expected);
  EXPECT_EQ(calls, 15);
  const auto all_at_once = [](int count, const std::function<void(int)>& task) {
    std::vector<std::jthread> threads;
    for (int i = 0; i < count; ++i) threads.emplace_back(task, i);
  };
  EXPECT_EQ(crowd_hash(2, all_at_once), expected);
  EXPECT_THROW(World().set_threads(0), std::invalid_argument);
}

}  // namespace
}  // namespace physbench::tuned
