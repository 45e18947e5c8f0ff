#include "varint.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "scenarios/support/error.hpp"

namespace physbench {
namespace {

// A channel stores how far each value lies from a guess. A body at rest is best guessed to stay,
// and one in flight to go on as it went.
enum Guess : std::uint8_t { kConstant, kStays, kGoesOn };

std::int64_t guess(Guess kind, const std::vector<std::int64_t>& values, std::size_t i) {
  if (i == 0) return 0;
  return kind == kGoesOn && i > 1 ? 2 * values[i - 1] - values[i - 2] : values[i - 1];
}

std::uint64_t zigzag(std::int64_t value) {
  return (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
}

std::uint64_t bits_needed(Guess kind, const std::vector<std::int64_t>& values) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    bits += std::bit_width(zigzag(values[i] - guess(kind, values, i)));
  }
  return bits;
}

}  // namespace

std::int64_t quantize(double value, double unit) {
  constexpr auto kLimit = static_cast<double>(kLargestStored);
  return std::isnan(value) ? 0 : std::llround(std::clamp(value / unit, -kLimit, kLimit));
}

void VarintWriter::count(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes_ += static_cast<char>(value | 0x80);
  bytes_ += static_cast<char>(value);
}

void VarintWriter::integer(std::int64_t value) { count(zigzag(value)); }

void VarintWriter::real(float value) { count(std::bit_cast<std::uint32_t>(value)); }

void VarintWriter::text(std::string_view value) {
  count(value.size());
  bytes_ += value;
}

void VarintWriter::channel(const Channel& channel) {
  const std::vector<std::int64_t>& values = channel.values();
  Guess kind = kConstant;
  if (values.size() > 1) {
    kind = bits_needed(kGoesOn, values) < bits_needed(kStays, values) ? kGoesOn : kStays;
  }
  count(kind);
  for (std::size_t i = 0; i < values.size(); ++i) integer(values[i] - guess(kind, values, i));
}

void VarintReader::require(bool condition) {
  if (!condition) throw InputError("the recording is damaged");
}

std::uint64_t VarintReader::count(std::uint64_t highest) {
  std::uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    require(!rest_.empty() && shift < 56);
    const auto byte = static_cast<std::uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    value |= static_cast<std::uint64_t>(byte & 0x7F) << shift;
    if (byte < 0x80) break;
  }
  require(value <= highest);
  return value;
}

std::int64_t VarintReader::integer(std::int64_t largest) {
  const std::uint64_t value = count(zigzag(largest));
  return static_cast<std::int64_t>(value >> 1) ^ -static_cast<std::int64_t>(value & 1);
}

float VarintReader::real() {
  const auto value = std::bit_cast<float>(
      static_cast<std::uint32_t>(count(std::numeric_limits<std::uint32_t>::max())));
  require(std::isfinite(value));
  return value;
}

std::string VarintReader::text() {
  const std::size_t size = length(1);
  require(size <= rest_.size());
  std::string value(rest_.substr(0, size));
  rest_.remove_prefix(size);
  return value;
}

Channel VarintReader::channel(std::size_t frames) {
  const auto kind = static_cast<Guess>(count(kGoesOn));
  const std::size_t size = kind == kConstant ? 1 : frames;
  require(size <= rest_.size());
  std::vector<std::int64_t> values(size);
  for (std::size_t i = 0; i < size; ++i) {
    values[i] = guess(kind, values, i) + integer(4 * kLargestStored);
    require(std::abs(values[i]) <= kLargestStored);
  }
  return Channel(std::move(values));
}

}  // namespace physbench
