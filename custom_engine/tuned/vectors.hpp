// Single-precision geometry. Only operations that IEEE 754 rounds exactly are used, so every
// compiler and CPU gives the same bits.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "physbench/tuned.hpp"

namespace physbench::tuned::detail {

inline constexpr float kHuge = std::numeric_limits<float>::max();
/// Farther than anything, yet still finite when divided by the shortest substep.
inline constexpr float kFar = 1e20F;

/// Contacts and joints are solved in batches of this many, each field of which is one array.
inline constexpr int kLanes = 8;
using Lanes = float[kLanes];

struct Vec {
  float x = 0;
  float y = 0;
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
inline Vec operator-(Vec a) { return {-a.x, -a.y}; }
inline Vec operator*(float k, Vec a) { return {k * a.x, k * a.y}; }
inline float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline float cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
inline Vec left(Vec a) { return {-a.y, a.x}; }
inline float length(Vec a) { return std::sqrt(dot(a, a)); }
/// A cheap upper bound of the length.
inline float taxicab(Vec a) { return std::abs(a.x) + std::abs(a.y); }
/// `a` divided by its length `size`, or straight up if it has none.
inline Vec direction(Vec a, float size) { return size > 1e-12F ? (1 / size) * a : Vec{0, 1}; }
inline float inverse_or_zero(float k) { return k > 0 ? 1 / k : 0; }

inline Vec narrow(Vec2 a) { return {static_cast<float>(a.x), static_cast<float>(a.y)}; }
inline Vec2 operator+(Vec2 a, Vec b) { return {a.x + b.x, a.y + b.y}; }
/// Positions are doubles and only their differences are floats, so precision is the same anywhere.
inline Vec between(Vec2 from, Vec2 to) { return narrow({to.x - from.x, to.y - from.y}); }

struct Rotation {
  float cos = 1;
  float sin = 0;
};

inline Vec rotate(Rotation q, Vec a) {
  return {q.cos * a.x - q.sin * a.y, q.sin * a.x + q.cos * a.y};
}
inline Vec unrotate(Rotation q, Vec a) {
  return {q.cos * a.x + q.sin * a.y, q.cos * a.y - q.sin * a.x};
}
/// The rotation b as seen from a frame turned by a.
inline Rotation unrotate(Rotation a, Rotation b) {
  const Vec axis = unrotate(a, Vec{b.cos, b.sin});
  return {axis.x, axis.y};
}

/// Sine and cosine by Taylor series around the nearest quarter turn, right to the float's last bit.
inline Rotation rotation(double angle) {
  constexpr double kQuarterTurn = 1.5707963267948966;
  if (!(std::abs(angle) < 1e15)) return {};
  const auto quarters = static_cast<std::int64_t>(angle / kQuarterTurn + (angle < 0 ? -0.5 : 0.5));
  const double x = angle - static_cast<double>(quarters) * kQuarterTurn;
  const double z = x * x;
  const auto sin = static_cast<float>(
      x * (1 + z * (-1. / 6 + z * (1. / 120 + z * (-1. / 5040 + z * (1. / 362880))))));
  const auto cos = static_cast<float>(
      1 + z * (-1. / 2 + z * (1. / 24 + z * (-1. / 720 + z * (1. / 40320 - z * (1. / 3628800))))));
  const float cycle[] = {sin, cos, -sin, -cos, sin};
  return {cycle[(quarters & 3) + 1], cycle[quarters & 3]};
}

/// A velocity, a displacement or an inverse mass, padded to one 16-byte load.
struct alignas(16) Motion {
  float x = 0;
  float y = 0;
  float angle = 0;
  float padding = 0;

  Vec linear() const { return {x, y}; }
};

inline Motion operator+(const Motion& a, const Motion& b) {
  return {a.x + b.x, a.y + b.y, a.angle + b.angle, a.padding + b.padding};
}
inline Motion operator-(const Motion& a, const Motion& b) {
  return {a.x - b.x, a.y - b.y, a.angle - b.angle, a.padding - b.padding};
}
inline Motion operator*(const Motion& a, const Motion& b) {
  return {a.x * b.x, a.y * b.y, a.angle * b.angle, a.padding * b.padding};
}
inline Motion operator*(float k, const Motion& a) { return Motion{k, k, k, k} * a; }

inline float dot(const Motion& a, const Motion& b) {
  return a.x * b.x + a.y * b.y + a.angle * b.angle;
}

/// One direction in which two bodies can push on each other: a row of the Jacobian.
struct Row {
  Vec axis;
  float lever_a = 0;  ///< Torque on a for a unit force along the axis, m.
  float lever_b = 0;

  /// How fast b moves away from a, given velocities; or how far, given displacements.
  float along(const Motion& a, const Motion& b) const {
    return dot(axis, b.linear() - a.linear()) + (lever_b * b.angle - lever_a * a.angle);
  }
  Motion on_a() const { return {-axis.x, -axis.y, -lever_a}; }
  Motion on_b() const { return {axis.x, axis.y, lever_b}; }
  /// The change of speed along this row that a unit impulse along `other` makes.
  float response(const Row& other, const Motion& inverse_a, const Motion& inverse_b) const {
    return along(inverse_a * other.on_a(), inverse_b * other.on_b());
  }
};

/// A constraint that gives like a damped spring, integrated implicitly over a substep (Catto,
/// "Soft Constraints", GDC 2011).
struct Softness {
  float rate = 0;  ///< Speed of correction for each meter of error, 1/s.
  float keep = 1;  ///< The share of the rigid impulse that is applied.
};

inline Softness softness(float hertz, float damping_ratio, float substep) {
  const float omega = 6.2831853F * hertz;
  const float drag = 2 * damping_ratio + substep * omega;
  const float stiffness = substep * omega * drag;
  return {omega / drag, stiffness / (1 + stiffness)};
}

/// Axis-aligned. The default one is empty and overlaps nothing.
struct Box {
  Vec low{kHuge, kHuge};
  Vec high{-kHuge, -kHuge};
};

inline Box merged(const Box& a, const Box& b) {
  return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
          {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
}
inline Box moved(const Box& a, Vec by) { return {a.low + by, a.high + by}; }
inline Box grown(const Box& a, float by) { return {a.low - Vec{by, by}, a.high + Vec{by, by}}; }
inline Box swept(const Box& a, Vec by) { return merged(a, moved(a, by)); }
inline bool overlap(const Box& a, const Box& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}
/// A box given relative to `origin`, in the world, grown by what rounding to floats may lose.
inline Box placed(const Box& a, Vec2 origin) {
  const Vec at = narrow(origin);
  return grown(moved(a, at), 2.4e-7F * taxicab(at));
}

}  // namespace physbench::tuned::detail
