#pragma once

#include <cstdint>
#include <random>

namespace physbench {

/// The same numbers on every platform: the standard fixes this generator, but no distribution.
class Random {
 public:
  explicit Random(std::uint64_t seed) : generator_(seed) {}

  /// In [0, 1), from the top 53 bits.
  double uniform() { return static_cast<double>(generator_() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// In [0, count).
  int below(int count) { return static_cast<int>(uniform() * count); }

 private:
  std::mt19937_64 generator_;
};

}  // namespace physbench
