#include "portable_math.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace physbench::portable {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
// Constants in parts, whose leading ones multiply a whole number without rounding.
constexpr double kHalfPiParts[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
constexpr double kLn2Parts[] = {0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

// sin(x + quarters·π/2), by Taylor series on [−π/4, π/4].
double shifted_sine(double x, int quarters) {
  if (!std::isfinite(x)) return kNan;
  if (std::abs(x) > 1e6) x = std::fmod(x, 2 * kPi);
  const double turns = std::round(x / (kPi / 2));
  for (const double part : kHalfPiParts) x -= turns * part;
  const int quadrant = (static_cast<int>(turns) + quarters) & 3;
  const bool cosine = quadrant % 2 == 1;
  double sum = 1;
  for (int n = cosine ? 20 : 21; n >= 2; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
  if (!cosine) sum *= x;
  return quadrant < 2 ? sum : -sum;
}

// x·(1 + y/3 + y²/5 + ...): atanh x for y = x², and atan x for y = −x².
double odd_series(double x, double y) {
  double sum = 0;
  for (int n = 47; n >= 1; n -= 2) sum = 1.0 / n + y * sum;
  return x * sum;
}

// For x in [0, 1].
double small_atan(double x) {
  if (x <= std::numbers::sqrt2 - 1) return odd_series(x, -x * x);
  return kPi / 4 - small_atan((1 - x) / (1 + x));
}

}  // namespace

double sin(double x) { return shifted_sine(x, 0); }
double cos(double x) { return shifted_sine(x, 1); }

double atan2(double y, double x) {
  if (!std::isfinite(x) || !std::isfinite(y)) return kNan;
  if (x == 0 && y == 0) return 0;
  const double rise = std::abs(y);
  const double run = std::abs(x);
  double angle = rise <= run ? small_atan(rise / run) : kPi / 2 - small_atan(run / rise);
  if (x < 0) angle = kPi - angle;
  return y < 0 ? -angle : angle;
}

double exp(double x) {
  if (std::isnan(x)) return x;
  if (std::abs(x) > 800) return x < 0 ? 0 : std::numeric_limits<double>::infinity();
  const double twos = std::round(x / std::numbers::ln2);
  for (const double part : kLn2Parts) x -= twos * part;
  double sum = 1;
  for (int n = 16; n >= 1; --n) sum = 1 + sum * x / n;
  return std::ldexp(sum, static_cast<int>(twos));
}

double log(double x) {
  if (!(x > 0) || !std::isfinite(x)) return kNan;
  int twos = 0;
  double mantissa = std::frexp(x, &twos);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --twos;
  }
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return twos * kLn2Parts[0] + (twos * kLn2Parts[1] + 2 * odd_series(ratio, ratio * ratio));
}

double pow(double base, double exponent) {
  if (exponent == 0.5) return std::sqrt(base);
  if (exponent != std::round(exponent) || std::abs(exponent) > 1e9) {
    return base == 0 && exponent > 0 ? 0 : exp(exponent * log(base));
  }
  double product = 1;
  for (int rest = static_cast<int>(std::abs(exponent)); rest > 0; rest /= 2) {
    if (rest % 2 == 1) product *= base;
    base *= base;
  }
  return exponent < 0 ? 1 / product : product;
}

Vec2 rotated(Vec2 point, double angle) {
  if (angle == 0) return point;
  const double c = cos(angle);
  const double s = sin(angle);
  return {c * point.x - s * point.y, s * point.x + c * point.y};
}

}  // namespace physbench::portable
