// Checks what users define, and turns it into the engine's own form.
#pragma once

#include <span>

#include "state.hpp"

namespace physbench::tuned::detail {

/// Throws std::invalid_argument with the message.
[[noreturn]] void refuse(const char* message);
inline void require(bool condition, const char* message) {
  if (!condition) refuse(message);
}

/// No more than 10¹² in size, which also rules out NaN. Squares of such numbers fit in a float.
inline bool usable(double value) { return std::abs(value) <= 1e12; }
inline bool usable(Vec2 value) { return usable(value.x) && usable(value.y); }

void check(const Settings& settings);
void check(const BodyDef& def);
void check(const ShapeDef& def, BodyType type);
void check(const JointDef& def);
void check(const Motor& motor);
void check(const Mass& mass);
/// Of 1 to kMaxVertices points and a radius.
void check_convex(std::span<const Vec2> points, double radius);

/// The mass of checked shapes. If they weigh nothing, it is 1 kg.
Mass mass_of(std::span<const ShapeDef> shapes);

/// Checked points with a radius, measured from `origin`.
Hull make_hull(std::span<const Vec2> points, double radius, Vec2 origin = {});

inline Index find(const State& state, BodyId id) {
  require(lives(state.bodies, id), "the body handle is stale: no such body is in this world");
  return id.index;
}

}  // namespace physbench::tuned::detail
