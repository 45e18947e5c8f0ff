// The numbers, texts and channels that a recording's file is made of.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "recording.hpp"

namespace physbench {

/// No stored number is larger, so that a browser's doubles hold second differences exactly.
constexpr std::int64_t kLargestStored = std::int64_t{1} << 48;

/// The nearest whole number of units, within ±kLargestStored.
std::int64_t quantize(double value, double unit);

class VarintWriter {
 public:
  void count(std::uint64_t value);
  void integer(std::int64_t value);
  void real(float value);
  void text(std::string_view value);
  void channel(const Channel& values);

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// Every call throws InputError if the bytes end early or hold a value out of range.
class VarintReader {
 public:
  explicit VarintReader(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t count(std::uint64_t highest);
  /// The length of a list whose items take at least `item_bytes` each.
  std::size_t length(std::size_t item_bytes) { return count(rest_.size() / item_bytes); }
  std::int64_t integer(std::int64_t largest = kLargestStored);
  float real();
  std::string text();
  Channel channel(std::size_t frames);

  static void require(bool condition);

 private:
  std::string_view rest_;
};

}  // namespace physbench
