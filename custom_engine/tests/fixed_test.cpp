#include "physbench/fixed.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>

#include "physbench/minimal.hpp"

namespace physbench::minimal {
namespace {

constexpr Fixed kStep = Fixed::from_raw(1);
constexpr Fixed kLargest = Fixed::from_raw(std::numeric_limits<std::int64_t>::max());
constexpr Fixed kSmallest = Fixed::from_raw(std::numeric_limits<std::int64_t>::min());

TEST(Fixed, ResultsAreWithinHalfAStepOfTheTruthAndIgnoreSign) {
  std::mt19937_64 random(1);
  const auto draw = [&random] {
    const auto raw = static_cast<std::int64_t>(random());
    return Fixed::from_raw(raw >> (28 + random() % 30));
  };
  const auto expect_nearest = [](Fixed got, double truth) {
    EXPECT_NEAR(static_cast<double>(got), truth, 0x1p-33 + 0x1p-51 * std::abs(truth));
  };
  for (int i = 0; i < 20000 && !HasFailure(); ++i) {
    const Fixed a = draw();
    const Fixed b = draw();
    const auto x = static_cast<double>(a);
    const auto y = static_cast<double>(b);
    expect_nearest(a + b, x + y);
    expect_nearest(a - b, x - y);
    expect_nearest(a * b, x * y);
    expect_nearest(sqrt(x < 0 ? -a : a), std::sqrt(std::abs(x)));
    EXPECT_EQ(-a * b, -(a * b));
    if (!(std::abs(x / y) < 0x1p30)) continue;
    expect_nearest(a / b, x / y);
    EXPECT_EQ(a / -b, -(a / b));
  }
}

TEST(Fixed, HalvesRoundAwayFromZero) {
  EXPECT_EQ(kStep * Fixed(0.5), kStep);
  EXPECT_EQ(-kStep * Fixed(0.5), -kStep);
  EXPECT_EQ(-kStep / Fixed(2), -kStep);
  EXPECT_EQ(Fixed(-0x1p-33), -kStep);
}

TEST(Fixed, TheWholeRangeIsUsable) {
  EXPECT_EQ(kLargest * Fixed(1) - kLargest, Fixed(0));
  EXPECT_EQ(kSmallest / Fixed(1), kSmallest);
  EXPECT_EQ(Fixed(46340) * Fixed(46340), Fixed(2147395600));
  EXPECT_EQ(sqrt(Fixed(2147395600)), Fixed(46340));
  EXPECT_EQ(sqrt(Fixed(0)), Fixed(0));
}

TEST(Fixed, EveryOverflowIsReported) {
  EXPECT_THROW(kLargest + kStep, std::overflow_error);
  EXPECT_THROW(kSmallest - kStep, std::overflow_error);
  EXPECT_THROW(-kSmallest, std::overflow_error);
  EXPECT_THROW(Fixed(46341) * Fixed(46341), std::overflow_error);
  EXPECT_THROW(kSmallest * kSmallest, std::overflow_error);
  EXPECT_THROW(Fixed(1) / kStep, std::overflow_error);
  EXPECT_THROW(kSmallest / Fixed(-1), std::overflow_error);
  EXPECT_THROW(Fixed(1) / Fixed(0), std::overflow_error);
  EXPECT_THROW(Fixed{std::int64_t{1} << 31}, std::overflow_error);
  EXPECT_THROW(Fixed{0x1p31}, std::overflow_error);
  EXPECT_THROW(Fixed{std::nan("")}, std::overflow_error);
  EXPECT_THROW(sqrt(-kStep), std::domain_error);
}

TEST(Fixed, ABodyThatFliesOutOfRangeStopsTheStep) {
  World<Fixed> world;
  create_body(world, {Fixed(2147483000), Fixed(0)}).velocity.x = Fixed(1000);
  EXPECT_THROW(step(world, Fixed(1)), std::overflow_error);
}

}  // namespace
}  // namespace physbench::minimal
