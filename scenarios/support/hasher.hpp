#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "physbench/world.hpp"

namespace physbench {

/// An xxHash of a sequence of values, the same on every platform. It takes −0 for 0.
class Hasher {
 public:
  Hasher& integer(std::uint64_t value);
  Hasher& number(double value);
  Hasher& vector(Vec2 value) { return number(value.x).number(value.y); }
  Hasher& text(std::string_view value);

  std::uint64_t digest() const;
  /// The digest as 16 hexadecimal digits.
  std::string hex() const;

 private:
  std::string bytes_;
};

/// A seed that depends on every bit of both arguments.
std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t branch);
std::uint64_t derive_seed(std::uint64_t seed, std::string_view branch);

}  // namespace physbench
