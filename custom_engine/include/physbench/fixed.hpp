// A fixed-point number for the minimal engine. It computes in integers, so every compiler and CPU
// gets the same bits, as lockstep and rollback games need. Needs GCC or Clang on a 64-bit target.
#pragma once

#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>
#include <stdexcept>

namespace physbench::minimal {

/// Within ±2³¹, in steps of 2⁻³². Results are rounded to the nearest step, and halves away from 0.
/// One that does not fit throws std::overflow_error: nothing wraps and nothing saturates.
class Fixed {
 public:
  constexpr Fixed() = default;
  template <std::integral Integer>
  constexpr explicit Fixed(Integer value) : raw_(checked(Wide{value} * kOne).raw_) {}
  explicit Fixed(double value) {
    if (!(std::abs(value) < 0x1p31)) overflow();
    raw_ = std::llround(value * 0x1p32);
  }

  static constexpr Fixed from_raw(std::int64_t raw) { return checked(raw); }
  /// The value times 2³².
  constexpr std::int64_t raw() const { return raw_; }
  constexpr explicit operator double() const { return static_cast<double>(raw_) * 0x1p-32; }

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 in the generated code for a pointer.
  friend constexpr auto operator<=>(const Fixed&, const Fixed&) = default;
  friend constexpr Fixed operator-(Fixed a) { return checked(-Wide{a.raw_}); }
  friend constexpr Fixed operator+(Fixed a, Fixed b) { return checked(Wide{a.raw_} + b.raw_); }
  friend constexpr Fixed operator-(Fixed a, Fixed b) { return checked(Wide{a.raw_} - b.raw_); }

  friend constexpr Fixed operator*(Fixed a, Fixed b) {
    const Wide product = Wide{a.raw_} * b.raw_;
    return checked((product + kOne / 2 - (product < 0 ? 1 : 0)) >> 32);
  }

  /// Division by 0 is an overflow too.
  friend constexpr Fixed operator/(Fixed a, Fixed b) {
    if (b.raw_ == 0) overflow();
    const Wide half = (a.raw_ < 0) == (b.raw_ < 0) ? b.raw_ / 2 : -(b.raw_ / 2);
    return checked((Wide{a.raw_} * kOne + half) / b.raw_);
  }

  /// Throws std::domain_error for a negative number.
  friend Fixed sqrt(Fixed a) {
    if (a.raw_ < 0) throw std::domain_error("square root of a negative fixed-point number");
    // Floating point only makes the first guess. The nearest root r of n is the one for which
    // r² − r < n ≤ r² + r.
    const Wide square = Wide{a.raw_} * kOne;
    Wide root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(a.raw_)) * 0x1p16);
    while (root > 0 && root * root - root >= square) --root;
    while (root * root + root < square) ++root;
    return checked(root);
  }

 private:
  __extension__ using Wide = __int128;
  static constexpr Wide kOne = Wide{1} << 32;

  [[noreturn]] static void overflow() {
    throw std::overflow_error("fixed-point overflow: a number left the range of ±2^31");
  }

  static constexpr Fixed checked(Wide raw) {
    Fixed result;
    result.raw_ = static_cast<std::int64_t>(raw);
    if (result.raw_ != raw) overflow();
    return result;
  }

  std::int64_t raw_ = 0;
};

}  // namespace physbench::minimal
