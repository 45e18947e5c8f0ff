#include "hasher.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <array>
#include <bit>

namespace physbench {
namespace {

std::array<char, 8> little_endian(std::uint64_t value) {
  std::array<char, 8> bytes{};
  for (char& byte : bytes) {
    byte = static_cast<char>(value & 0xFF);
    value >>= 8;
  }
  return bytes;
}

}  // namespace

Hasher& Hasher::integer(std::uint64_t value) {
  const auto bytes = little_endian(value);
  bytes_.append(bytes.data(), bytes.size());
  return *this;
}

Hasher& Hasher::number(double value) { return integer(std::bit_cast<std::uint64_t>(value + 0.0)); }

Hasher& Hasher::text(std::string_view value) {
  integer(value.size());
  bytes_ += value;
  return *this;
}

std::uint64_t Hasher::digest() const { return XXH64(bytes_.data(), bytes_.size(), 0); }

std::string Hasher::hex() const { return fmt::format("{:016x}", digest()); }

std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t branch) {
  const auto bytes = little_endian(branch);
  return XXH64(bytes.data(), bytes.size(), seed);
}

std::uint64_t derive_seed(std::uint64_t seed, std::string_view branch) {
  return XXH64(branch.data(), branch.size(), seed);
}

}  // namespace physbench
