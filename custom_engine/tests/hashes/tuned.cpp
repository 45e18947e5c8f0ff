// Prints the state hash of a few random worlds, for comparing builds. Fails unless every
// instruction set that this build and CPU have gives the same, and three threads as one.
#include <hwy/targets.h>

#include <cinttypes>
#include <cstdio>

#include "custom_engine/tests/tuned/random_world.hpp"

namespace {

std::uint64_t hash_of(std::uint64_t seed) {
  physbench::tuned::World world(physbench::tuned::reporting());
  physbench::tuned::Player player(world, seed, 80);
  player.play(world, 200);
  return player.hash;
}

}  // namespace

int main() {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const std::uint64_t hash = hash_of(seed);
    std::printf("%016" PRIx64 "\n", hash);
#ifndef HWY_COMPILE_ONLY_STATIC
    for (const std::int64_t disabled : {HWY_AVX2, HWY_AVX2 | HWY_SSE4}) {
      hwy::DisableTargets(disabled);
      if (hash_of(seed) != hash) return 1;
    }
    hwy::DisableTargets(0);
#endif
  }
  const std::uint64_t crowd = physbench::tuned::crowd_hash(1);
  std::printf("%016" PRIx64 "\n", crowd);
  return physbench::tuned::crowd_hash(3) == crowd ? 0 : 1;
}
