// Replaces this test program's operator new with one that counts.
#include <cstdlib>
#include <new>

#include "fixtures.hpp"
#include "random_world.hpp"

namespace {

std::size_t allocations = 0;

void* counted(std::size_t size, std::size_t alignment) {
  ++allocations;
  void* memory = std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

void* operator new(std::size_t size) { return counted(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return operator new(size); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return counted(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }

namespace physbench::tuned {
namespace {

TEST(Allocation, NoneInTheStepsOfAStirredPile) {
  World world(reporting());
  Player player(world, 1, 100);
  const std::size_t at_start = allocations;
  run(world, 600);
  ASSERT_GT(allocations, at_start);
  const std::size_t warmed_up = allocations;
  run(world, 600);
  EXPECT_EQ(allocations, warmed_up);
}

TEST(Allocation, NoneInARollbackThatHasBeenDoneBefore) {
  World world(reporting());
  Player player(world, 2, 100);
  run(world, 60);
  Snapshot snapshot;
  std::size_t before = 0;
  for (int round = 0; round < 2; ++round) {
    before = allocations;
    world.save(snapshot);
    run(world, 8);
    world.restore(snapshot);
  }
  EXPECT_EQ(allocations, before);
}

}  // namespace
}  // namespace physbench::tuned
